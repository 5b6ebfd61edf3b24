import type { TypedArray } from "../../../core/dtype.js";
import type { Layout } from "../../../core/layout.js";
import type { Operand } from "../../kernels.js";
import { reshaped, withBuffer, withTemporary } from "../../operands.js";
import { copy } from "../copy.js";
import type { FloatArray } from "./continuous.js";
import { asFloats, draw, memoryOf } from "./draw.js";
import type { RandomStream } from "./stream.js";

/** Refuses a row that is no distribution, or that has fewer than `needed` categories that can be drawn. */
function checkWeights(weights: FloatArray, needed: number): void {
  let total = 0;
  let possible = 0;
  for (const weight of weights) {
    if (!(weight >= 0 && weight < Infinity)) {
      throw new RangeError(`multinomial: a weight must be finite and 0 or more; got ${weight}`);
    }
    total = weights instanceof Float32Array ? Math.fround(total + weight) : total + weight;
    if (weight > 0) possible++;
  }
  if (total === 0 || total === Infinity)
    throw new RangeError(`multinomial: a row of weights sums to ${total}`);
  if (possible < needed) {
    throw new RangeError(
      `multinomial: more samples than weights above 0 (${needed} and ${possible}). Pass { replacement: true }?`,
    );
  }
}

/** Picks categories independently, by searching the cumulative weights, which overwrite `weights`. */
function pickWithReplacement(stream: RandomStream, out: TypedArray, weights: FloatArray): void {
  const last = weights.length - 1;
  for (let index = 1; index <= last; index++) weights[index] += weights[index - 1];
  const total = weights[last];
  for (let index = 0; index <= last; index++) weights[index] /= total;
  for (let sample = 0; sample < out.length; sample++) {
    const point = stream.nextFloat64();
    let [left, right] = [0, last];
    while (left < right) {
      const middle = (left + right) >>> 1;
      if (weights[middle] < point) left = middle + 1;
      else right = middle;
    }
    out[sample] = BigInt(left);
  }
}

/** The positions of the largest scores, largest first. */
function pickLargest(out: TypedArray, scores: FloatArray): void {
  if (out.length === 1) {
    let best = 0;
    for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
    out[0] = BigInt(best);
    return;
  }
  const order = Int32Array.from(scores.keys()).sort((left, right) => scores[right] - scores[left] || 0);
  for (let sample = 0; sample < out.length; sample++) out[sample] = BigInt(order[sample]);
}

/** Divides each weight by an exponential draw. The largest results are then a sample without replacement. */
function raceWeights(stream: RandomStream, weights: FloatArray, like: Operand, order: Layout): void {
  withTemporary(like.storage.dtype, order, (drawn) =>
    withBuffer(like, order.shape, (rowMajor) => {
      draw(reshaped(drawn, [order.numel]), stream, { kind: "exponential" });
      copy(rowMajor, drawn);
      const waits = asFloats(memoryOf(rowMajor));
      // A weight of 0 must lose even to one so small that its quotient rounds to 0.
      for (let at = 0; at < waits.length; at++)
        weights[at] = weights[at] === 0 ? -1 : weights[at] / waits[at];
    }),
  );
}

export function multinomial(
  out: Operand,
  weights: Operand,
  stream: RandomStream,
  replacement: boolean,
  order: Layout,
): void {
  const [[categories], [samples]] = [weights.layout.shape.slice(-1), out.layout.shape.slice(-1)];
  const [picks, work] = [memoryOf(out), asFloats(memoryOf(weights)).slice()];
  const forEachDistribution = (visit: (row: FloatArray, chosen: TypedArray) => void): void => {
    for (let row = 0; row * samples < picks.length; row++) {
      visit(
        work.subarray(row * categories, (row + 1) * categories),
        picks.subarray(row * samples, (row + 1) * samples),
      );
    }
  };
  forEachDistribution((row) => checkWeights(row, replacement ? 1 : samples));
  if (replacement && samples > 1)
    return forEachDistribution((row, chosen) => pickWithReplacement(stream, chosen, row));
  raceWeights(stream, work, weights, order);
  forEachDistribution((row, chosen) => pickLargest(chosen, row));
}
