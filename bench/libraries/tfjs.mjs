import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-backend-wasm";
import { networksIn } from "../networks.mjs";

await tf.setBackend("wasm");

const FILTER_ORDERS = { conv2d: [2, 3, 1, 0], depthwise: [2, 3, 0, 1] };

// Images get TensorFlow's own layout, channels last, outside the timed part.
export function load(data, shape, operation, index) {
  const input = tf.tensor(data, shape);
  if (!(operation in FILTER_ORDERS)) return input;
  return tf.transpose(input, index === 0 ? [0, 2, 3, 1] : FILTER_ORDERS[operation]);
}
export const read = (result, operation) =>
  (operation in FILTER_ORDERS ? tf.transpose(result, [0, 3, 1, 2]) : result).dataSync();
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
  depthwise: (images, filters) => tf.depthwiseConv2d(images, filters, 1, "same"),
  layerNorm: (input, weight) =>
    tf.tidy(() => {
      const { mean, variance } = tf.moments(input, 1, true);
      return tf.mul(tf.mul(tf.sub(input, mean), tf.rsqrt(tf.add(variance, 1e-5))), weight);
    }),
  gelu: (input) => tf.tidy(() => tf.mul(tf.mul(input, 0.5), tf.add(tf.erf(tf.mul(input, Math.SQRT1_2)), 1))),
  maskedAttention: (input, signs) =>
    tf.tidy(() => {
      const scores = tf.matMul(tf.mul(input, input.shape[3] ** -0.5), input, false, true);
      const bias = tf.mul(tf.cast(tf.lessEqual(signs, 0), "float32"), -1e9);
      return tf.matMul(tf.softmax(tf.add(scores, bias)), input);
    }),
  ...networksIn(new URL("tfjs-networks.mjs", import.meta.url)),
};
