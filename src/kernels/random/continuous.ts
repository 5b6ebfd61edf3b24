// Fills arrays with real numbers. Each function uses the stream in the order, and to the extent, that PyTorch does.
import { type RandomStream, tempered } from "./stream.js";

export type FloatArray = Float32Array | Float64Array;

/** The upper half of a number's digits, so that products of halves are exact. */
function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
}

/** `left * right + addend` with its rounding errors added back, as the fused instruction in PyTorch's builds has it. */
export function fusedMultiplyAdd(left: number, right: number, addend: number): number {
  const product = left * right;
  const leftHigh = upperHalf(left);
  const rightHigh = upperHalf(right);
  const leftLow = left - leftHigh;
  const rightLow = right - rightHigh;
  const productError =
    leftHigh * rightHigh - product + leftHigh * rightLow + leftLow * rightHigh + leftLow * rightLow;
  const sum = product + addend;
  const addendPart = sum - product;
  const error = product - (sum - addendPart) + (addend - addendPart) + productError;
  return Number.isFinite(error) ? sum + error : sum;
}

/** Reads the stream's words a block at a time, since this loop initialises most of a model's weights. */
function fillUniformFloat32(stream: RandomStream, out: Float32Array, low: number, width: number): void {
  const { words } = stream;
  const step = width * 2 ** -24;
  for (let index = 0; index < out.length;) {
    const end = Math.min(out.length, index + stream.available());
    let position = stream.position;
    while (index < end) out[index++] = (tempered(words[position++]) & 0xffffff) * step + low;
    stream.position = position;
  }
}

export function fillUniform(stream: RandomStream, out: FloatArray, low: number, high: number): void {
  if (out instanceof Float32Array) {
    fillUniformFloat32(stream, out, Math.fround(low), Math.fround(Math.fround(high) - Math.fround(low)));
  } else if (low === 0) {
    for (let index = 0; index < out.length; index++) out[index] = stream.nextFloat64() * high;
  } else {
    for (let index = 0; index < out.length; index++) {
      out[index] = fusedMultiplyAdd(stream.nextFloat64(), high - low, low);
    }
  }
}

/** Box-Muller, one pair after another, from doubles whatever the dtype. */
export function fillNormalInPairs(stream: RandomStream, out: FloatArray, mean: number, std: number): void {
  for (let index = 0; index < out.length; index++) {
    let standard = stream.spareNormal;
    stream.spareNormal = undefined;
    if (standard === undefined) {
      const angle = 2 * Math.PI * stream.nextFloat64();
      const radius = Math.sqrt(-2 * Math.log1p(-stream.nextFloat64()));
      standard = radius * Math.cos(angle);
      stream.spareNormal = radius * Math.sin(angle);
    }
    out[index] = standard * std + mean;
  }
}

export const NORMAL_BLOCK = 16;

/** Turns each whole block of uniform values into normal ones. Its first half gives radii, its second angles. */
function transformBlocks(values: FloatArray, mean: number, std: number): void {
  const isSingle = values instanceof Float32Array;
  const half = NORMAL_BLOCK / 2;
  for (let block = 0; block + NORMAL_BLOCK <= values.length; block += NORMAL_BLOCK) {
    for (let index = block; index < block + half; index++) {
      const radius = Math.sqrt(-2 * Math.log(1 - values[index])) * std;
      const turns = values[index + half];
      const angle = isSingle ? Math.fround(Math.fround(2 * Math.PI) * turns) : 2 * Math.PI * turns;
      values[index] = radius * Math.cos(angle) + mean;
      values[index + half] = radius * Math.sin(angle) + mean;
    }
  }
}

/** Box-Muller by blocks, for at least one block. A ragged end is covered by drawing the last block again. */
export function fillNormalInBlocks(stream: RandomStream, out: FloatArray, mean: number, std: number): void {
  fillUniform(stream, out, 0, 1);
  transformBlocks(out, mean, std);
  if (out.length % NORMAL_BLOCK !== 0) fillNormalInBlocks(stream, out.subarray(-NORMAL_BLOCK), mean, std);
}
