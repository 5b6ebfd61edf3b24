// Fills arrays with real numbers. Each function uses the stream in the order, and to the extent, that PyTorch does.
import { fusedMultiplyAdd } from "../fused-multiply-add.js";
import { type RandomStream, tempered } from "./stream.js";

export type FloatArray = Float32Array | Float64Array;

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

const HALF_BLOCK = NORMAL_BLOCK / 2;

/** Turns each whole block of uniform values into normal ones. Its first half gives radii, its second angles. */
function transformFloat64(values: Float64Array, mean: number, std: number): void {
  for (let block = 0; block + NORMAL_BLOCK <= values.length; block += NORMAL_BLOCK) {
    for (let index = block; index < block + HALF_BLOCK; index++) {
      const radius = Math.sqrt(-2 * Math.log(1 - values[index])) * std;
      const angle = 2 * Math.PI * values[index + HALF_BLOCK];
      values[index] = radius * Math.cos(angle) + mean;
      values[index + HALF_BLOCK] = radius * Math.sin(angle) + mean;
    }
  }
}

const SPOKES = 256;
const SPOKE_ANGLE = (2 * Math.PI) / SPOKES;
const SPOKE_SINES = Float64Array.from({ length: SPOKES + 1 }, (_, spoke) => Math.sin(spoke * SPOKE_ANGLE));
const SPOKE_COSINES = SPOKE_SINES.map((_, spoke) => Math.cos(spoke * SPOKE_ANGLE));

/**
 * The same for float32, where `Math.sin` and `Math.cos` would take most of the time. Each angle is a tabulated
 * one plus a small rest, for which a short series is good to 1e-11.
 */
function transformFloat32(values: Float32Array, mean: number, std: number): void {
  const fullTurn = Math.fround(2 * Math.PI);
  for (let block = 0; block + NORMAL_BLOCK <= values.length; block += NORMAL_BLOCK) {
    for (let index = block; index < block + HALF_BLOCK; index++) {
      const radius = Math.sqrt(-2 * Math.log(1 - values[index])) * std;
      const turns = values[index + HALF_BLOCK];
      const spoke = (turns * SPOKES + 0.5) | 0;
      const rest = Math.fround(fullTurn * turns) - spoke * SPOKE_ANGLE;
      const square = rest * rest;
      const along = radius * (1 - square * (1 / 2 - square * (1 / 24)));
      const across = radius * rest * (1 - square * (1 / 6));
      values[index] = SPOKE_COSINES[spoke] * along - SPOKE_SINES[spoke] * across + mean;
      values[index + HALF_BLOCK] = SPOKE_SINES[spoke] * along + SPOKE_COSINES[spoke] * across + mean;
    }
  }
}

/** Box-Muller by blocks, for at least one block. A ragged end is covered by drawing the last block again. */
export function fillNormalInBlocks(stream: RandomStream, out: FloatArray, mean: number, std: number): void {
  fillUniform(stream, out, 0, 1);
  if (out instanceof Float32Array) transformFloat32(out, mean, std);
  else transformFloat64(out, mean, std);
  if (out.length % NORMAL_BLOCK !== 0) fillNormalInBlocks(stream, out.subarray(-NORMAL_BLOCK), mean, std);
}
