import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-backend-wasm";
import { networksIn } from "../networks.mjs";

await tf.setBackend("wasm");

// Images get TensorFlow's own layout, channels last, outside the timed part.
export function load(data, shape, operation, index) {
  const input = tf.tensor(data, shape);
  return operation === "conv2d" ? tf.transpose(input, index === 0 ? [0, 2, 3, 1] : [2, 3, 1, 0]) : input;
}
export const read = (result, operation) =>
  (operation === "conv2d" ? tf.transpose(result, [0, 3, 1, 2]) : result).dataSync();
export const free = (result) => result.dispose();

export const operations = {
  matmul: (left, right) => tf.matMul(left, right),
  bmmTransposed: (left, right) => tf.matMul(left, right, false, true),
  add: (left, right) => tf.add(left, right),
  exp: (input) => tf.exp(input),
  sum: (input) => tf.sum(input),
  sumAxis0: (input) => tf.sum(input, 0),
  sumAxis1: (input) => tf.sum(input, 1),
  softmax: (input) => tf.softmax(input),
  transposeCopy: (input) => tf.transpose(input),
  conv2d: (images, filters) => tf.conv2d(images, filters, 1, "same"),
  ...networksIn(new URL("tfjs-networks.mjs", import.meta.url)),
};
