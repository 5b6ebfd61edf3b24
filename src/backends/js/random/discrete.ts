// Fills arrays with whole numbers. Each function uses the stream in the order, and to the extent, that PyTorch does.
import type { TypedArray } from "../../../core/dtype.js";
import type { RandomStream } from "./stream.js";

/** From this many possible values up, one word would favour the low ones too much, so two are drawn. */
const WIDE_RANGE = 2n ** 28n;

/** Whole numbers from `low` up to, but not including, `high`. */
export function fillIntegers(stream: RandomStream, out: TypedArray, low: bigint, high: bigint): void {
  const range = high - low;
  if (range >= WIDE_RANGE) {
    const convert = out instanceof BigInt64Array ? BigInt : Number;
    for (let index = 0; index < out.length; index++) out[index] = convert(low + (stream.nextLong() % range));
    return;
  }
  const count = Number(range);
  if (out instanceof BigInt64Array) {
    for (let index = 0; index < out.length; index++) out[index] = low + BigInt(stream.nextWord() % count);
  } else {
    const first = Number(low);
    for (let index = 0; index < out.length; index++) out[index] = first + (stream.nextWord() % count);
  }
}

/** From this length up PyTorch shuffles with two words an element, for the same reason. */
const LONG_PERMUTATION = Math.floor(0xffffffff / 20);

/** The numbers below `length` in a random order. */
export function permutation(stream: RandomStream, length: number): Int32Array {
  const order = new Int32Array(length);
  if (length >= LONG_PERMUTATION) {
    for (let index = 0; index < length; index++) {
      const other = Number(stream.nextLong() % BigInt(index + 1));
      order[index] = order[other];
      order[other] = index;
    }
    return order;
  }
  for (let index = 0; index < length; index++) order[index] = index;
  for (let index = 0; index < length - 1; index++) {
    const other = index + (stream.nextWord() % (length - index));
    const held = order[index];
    order[index] = order[other];
    order[other] = held;
  }
  return order;
}

/** Ones with the same probability everywhere. */
export function fillBernoulli(stream: RandomStream, out: TypedArray, probability: number): void {
  if (out instanceof BigInt64Array) {
    for (let index = 0; index < out.length; index++)
      out[index] = stream.nextFloat64() < probability ? 1n : 0n;
  } else {
    for (let index = 0; index < out.length; index++) out[index] = Number(stream.nextFloat64() < probability);
  }
}
