import type { Operand } from "../kernels.js";
import { type Numbers, numbersOf, rowLength } from "./numbers.js";

/** The mean of a row, and one over its deviation. */
function spreadOf(values: Numbers, start: number, length: number, eps: number): [number, number] {
  let total = 0;
  for (let at = start; at < start + length; at++) total += values[at];
  const mean = total / length;
  let squares = 0;
  for (let at = start; at < start + length; at++) squares += (values[at] - mean) ** 2;
  return [mean, 1 / Math.sqrt(squares / length + eps)];
}

export function layerNorm(out: Operand, input: Operand, weight: Operand, bias: Operand, eps: number): void {
  const [results, values, weights, biases] = [out, input, weight, bias].map(numbersOf);
  const length = rowLength(input);
  for (let start = 0; start < values.length; start += length) {
    const [mean, scale] = spreadOf(values, start, length, eps);
    for (let column = 0; column < length; column++) {
      results[start + column] = (values[start + column] - mean) * scale * weights[column] + biases[column];
    }
  }
}

export function layerNormGradient(
  out: Operand,
  input: Operand,
  weight: Operand,
  grad: Operand,
  eps: number,
): void {
  const [results, values, weights, grads] = [out, input, weight, grad].map(numbersOf);
  const length = rowLength(input);
  for (let start = 0; start < values.length; start += length) {
    const [mean, scale] = spreadOf(values, start, length, eps);
    // Normalizing discards any shift of the row and any stretch, so those two parts of the gradient go.
    let shift = 0;
    let stretch = 0;
    for (let column = 0, at = start; column < length; column++, at++) {
      shift += grads[at] * weights[column];
      stretch += grads[at] * weights[column] * (values[at] - mean) * scale;
    }
    for (let column = 0, at = start; column < length; column++, at++) {
      const discarded = (shift + stretch * (values[at] - mean) * scale) / length;
      results[at] = (grads[at] * weights[column] - discarded) * scale;
    }
  }
}

export function attentionWeights(out: Operand, scores: Operand, visible: number): void {
  const [results, values] = [out, scores].map(numbersOf);
  const [rows, length] = scores.layout.shape.slice(-2);
  results.fill(0);
  for (let start = 0, row = 0; start < values.length; start += length, row++) {
    const end = start + Math.min(visible + (row % rows), length);
    let largest = -Infinity;
    for (let at = start; at < end; at++) largest = Math.max(largest, values[at]);
    if (largest === -Infinity) continue;
    let total = 0;
    for (let at = start; at < end; at++) total += results[at] = Math.exp(values[at] - largest);
    for (let at = start; at < end; at++) results[at] /= total;
  }
}

export function softmaxGradient(out: Operand, result: Operand, grad: Operand): void {
  const [results, shares, grads] = [out, result, grad].map(numbersOf);
  const length = rowLength(out);
  for (let start = 0; start < results.length; start += length) {
    let expected = 0;
    for (let at = start; at < start + length; at++) expected += shares[at] * grads[at];
    for (let at = start; at < start + length; at++) results[at] = shares[at] * (grads[at] - expected);
  }
}
