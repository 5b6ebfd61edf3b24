import * as shapewise from "../../dist/index.js";
import { networksIn } from "../networks.mjs";

const { backend, threads } = JSON.parse(process.argv[2]);
shapewise.setBackend(backend);
shapewise.setThreads(threads);

export async function buildModel(operation, settings) {
  const { models } = await import("./shapewise-models.mjs");
  shapewise.manualSeed(0);
  return models[operation](settings);
}

export const load = (data, shape) => shapewise.tensor(data, { shape });
export const read = (result) => result.toTypedArray();
export const free = (result) => result.dispose();

/** Applies `use` to a view, and ends the view's handle. */
function through(view, use) {
  const result = use(view);
  view.dispose();
  return result;
}

export const operations = {
  matmul: (left, right) => left.matmul(right),
  bmmTransposed: (left, right) => through(right.mT, (view) => left.bmm(view)),
  add: (left, right) => left.add(right),
  exp: (input) => input.exp(),
  sum: (input) => input.sum(),
  sumAxis0: (input) => input.sum(0),
  sumAxis1: (input) => input.sum(1),
  softmax: (input) => input.softmax(1),
  transposeCopy: (input) => through(input.T, (view) => view.contiguous()),
  conv2d: (images, filters) => shapewise.conv2d(images, filters, { padding: 1 }),
  depthwise: (images, filters) => shapewise.conv2d(images, filters, { padding: 1, groups: filters.shape[0] }),
  layerNorm: (input, weight) => shapewise.layerNorm(input, weight.shape, { weight }),
  gelu: (input) => shapewise.gelu(input),
  maskedAttention: (input, signs) =>
    through(signs.gt(0), (mask) => shapewise.scaledDotProductAttention(input, input, input, { mask })),
  ...networksIn(new URL("shapewise-networks.mjs", import.meta.url)),
};
