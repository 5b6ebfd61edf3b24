import { defaultDevice, init, lax, nn, numpy as np } from "@jax-js/jax";

await init("wasm");
defaultDevice("wasm");

export const isAsync = true;
export const load = (data, shape) => np.array(data, { shape });
export const read = (result) => result.ref.data();
export const free = (result) => result.dispose();

/** Operations are lazy, and consume their arguments unless given a new reference. */
const eager =
  (compute) =>
  (...inputs) =>
    compute(...inputs.map((input) => input.ref)).blockUntilReady();

export const operations = {
  matmul: eager(np.matmul),
  bmmTransposed: eager((left, right) => np.matmul(left, right.transpose([0, 2, 1]))),
  add: eager(np.add),
  exp: eager(np.exp),
  sum: eager((input) => input.sum()),
  sumAxis0: eager((input) => input.sum(0)),
  sumAxis1: eager((input) => input.sum(1)),
  softmax: eager((input) => nn.softmax(input, 1)),
  // A transpose is only a view, until some arithmetic writes it out.
  transposeCopy: eager((input) => input.transpose().add(0)),
  conv2d: eager((images, filters) => lax.conv(images, filters, [1, 1], "SAME")),
};
