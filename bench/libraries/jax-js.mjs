import { provideWebWorkers } from "./web-worker.mjs";

const { threads, usesJit } = JSON.parse(process.argv[2]);
if (threads > 1) provideWebWorkers(threads);
// It looks for workers as it loads.
const { defaultDevice, init, jit, lax, nn, numpy: np } = await import("@jax-js/jax");
await init("wasm");
defaultDevice("wasm");

export const isAsync = true;
export const load = (data, shape) => np.array(data, { shape });
export const read = (result) => result.ref.data();
export const free = (result) => result.dispose();

/** Operations are lazy, and consume their arguments unless given a new reference. */
function finished(compute) {
  const run = usesJit ? jit(compute) : compute;
  return (...inputs) => run(...inputs.map((input) => input.ref)).blockUntilReady();
}

export const operations = {
  matmul: finished(np.matmul),
  bmmTransposed: finished((left, right) => np.matmul(left, right.transpose([0, 2, 1]))),
  add: finished(np.add),
  exp: finished(np.exp),
  sum: finished((input) => input.sum()),
  sumAxis0: finished((input) => input.sum(0)),
  sumAxis1: finished((input) => input.sum(1)),
  softmax: finished((input) => nn.softmax(input, 1)),
  // A transpose is only a view, until some arithmetic writes it out.
  transposeCopy: finished((input) => input.transpose().add(0)),
  conv2d: finished((images, filters) => lax.conv(images, filters, [1, 1], "SAME")),
  depthwise: finished((images, filters) =>
    lax.convGeneralDilated(images, filters, [1, 1], "SAME", { featureGroupCount: filters.shape[0] }),
  ),
  layerNorm: finished((input, weight) => nn.standardize(input, 1, { epsilon: 1e-5 }).mul(weight)),
  gelu: finished((input) => nn.gelu(input, { approximate: false })),
  maskedAttention: finished((input, signs) => {
    const scores = np.matmul(input.ref, input.ref.transpose([0, 1, 3, 2])).mul(input.shape[3] ** -0.5);
    return np.matmul(nn.softmax(np.where(signs.greater(0), scores, -Infinity), 3), input);
  }),
};
