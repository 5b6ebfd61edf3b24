// Fills arrays with whole numbers. Each function uses the stream in the order, and to the extent, that PyTorch does.
import type { TypedArray } from "../../../core/dtype.js";
import type { FloatArray } from "./continuous.js";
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

/** Replaces each probability with its outcome, which is drawn at the probabilities' own precision. */
export function decideEach(stream: RandomStream, probabilities: FloatArray): void {
  const isSingle = probabilities instanceof Float32Array;
  for (let index = 0; index < probabilities.length; index++) {
    const draw = isSingle ? stream.nextFloat32() : stream.nextFloat64();
    probabilities[index] = Number(draw < probabilities[index]);
  }
}

/** Picks categories independently, by searching the cumulative weights, which overwrite `weights`. */
export function pickWithReplacement(stream: RandomStream, out: BigInt64Array, weights: FloatArray): void {
  const last = weights.length - 1;
  for (let index = 1; index <= last; index++) weights[index] += weights[index - 1];
  const total = weights[last];
  for (let index = 0; index <= last; index++) weights[index] /= total;
  for (let sample = 0; sample < out.length; sample++) {
    const draw = stream.nextFloat64();
    let [left, right] = [0, last];
    while (left < right) {
      const middle = (left + right) >>> 1;
      if (weights[middle] < draw) left = middle + 1;
      else right = middle;
    }
    out[sample] = BigInt(left);
  }
}

/** Divides each weight by an exponential draw. The largest results are then a sample without replacement. */
export function raceWeights(stream: RandomStream, weights: FloatArray): void {
  const isSingle = weights instanceof Float32Array;
  for (let index = 0; index < weights.length; index++) {
    const wait = -Math.log1p(-stream.nextFloat64());
    // A weight of 0 must lose even to one so small that its quotient rounds to 0.
    weights[index] = weights[index] === 0 ? -1 : weights[index] / (isSingle ? Math.fround(wait) : wait);
  }
}

/** The positions of the largest scores, largest first. */
export function pickLargest(out: BigInt64Array, scores: FloatArray): void {
  if (out.length === 1) {
    let best = 0;
    for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
    out[0] = BigInt(best);
    return;
  }
  const order = Int32Array.from(scores.keys()).sort((left, right) => scores[right] - scores[left] || 0);
  for (let sample = 0; sample < out.length; sample++) out[sample] = BigInt(order[sample]);
}
