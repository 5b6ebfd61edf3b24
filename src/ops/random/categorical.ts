// Draws whose probabilities the caller gives. Every check comes before the first draw.
import { primitive } from "../../autograd/primitive.js";
import { isTensor, RawTensor } from "../../autograd/raw-tensor.js";
import type { FloatArray } from "../../backends/js/random/continuous.js";
import {
  decideEach,
  fillBernoulli,
  pickLargest,
  pickWithReplacement,
  raceWeights,
} from "../../backends/js/random/discrete.js";
import type { RandomStream } from "../../backends/js/random/stream.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { multinomialShape } from "./rules/multinomial.js";
import { showValue } from "../../core/show.js";
import { elementCount } from "../../core/rules/sizes.js";
import { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectTensor, readFlag } from "../arguments.js";
import { zerosLike } from "../create/create.js";
import { type GeneratorOption, streamOf } from "./generator.js";
import { toTypedArray } from "../values/read.js";
import { asFloats, type Fill, packedLike, sample, sampleInto } from "./sample.js";
import { writeInPlace } from "../elementwise/write.js";

function checkProbability(operation: string, value: unknown): number {
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  throw new RangeError(`${operation}: a probability is from 0 to 1; got ${showValue(value)}`);
}

interface Trials {
  readonly operation: string;
  readonly stream: RandomStream;
  /** The layout of the outcomes, to which the probabilities broadcast. */
  readonly layout: Layout;
}

const outcomes = primitive<[RawTensor], Trials>({
  name: "bernoulli",
  forward([probabilities], { operation, stream, layout }) {
    const decide: Fill = (elements) => {
      for (let index = 0; index < elements.length; index++) checkProbability(operation, elements[index]);
      decideEach(stream, asFloats(elements));
    };
    return withTemporaries(() => sample(layout, probabilities.dtype, decide, probabilities));
  },
  gradient: () => (grad) => zerosLike(grad),
});

export function bernoulli(probabilities: RawTensor, options?: GeneratorOption): RawTensor {
  checkOptions("bernoulli", options, ["generator"]);
  needFloat("bernoulli", expectTensor("bernoulli", probabilities).dtype);
  const layout = Layout.rowMajor(probabilities.layout.shape);
  return outcomes([probabilities], {
    operation: "bernoulli",
    stream: streamOf("bernoulli", options),
    layout,
  });
}

export function bernoulli_(
  target: RawTensor,
  probability: unknown = 0.5,
  options?: GeneratorOption,
): RawTensor {
  const operation = "bernoulli_";
  checkOptions(operation, options, ["generator"]);
  const stream = streamOf(operation, options);
  if (!isTensor(probability)) {
    const chance = checkProbability(operation, probability);
    return sampleInto(operation, target, (elements) => fillBernoulli(stream, elements, chance));
  }
  const probabilities = expectTensor(operation, probability);
  needFloat(operation, probabilities.dtype);
  checkBroadcastsTo(operation, probabilities.layout.shape, target.layout.shape);
  return writeInPlace(operation, target, [probabilities], {
    compute: (_, inputs) => outcomes([inputs[0]], { operation, stream, layout: packedLike(target.layout) }),
  });
}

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

export function multinomial(
  weights: RawTensor,
  samples: number,
  options?: GeneratorOption & { readonly replacement?: boolean | undefined },
): RawTensor {
  checkOptions("multinomial", options, ["replacement", "generator"]);
  const replacement = readFlag("multinomial", "replacement", options?.replacement);
  const stream = streamOf("multinomial", options);
  const { layout, dtype } = expectTensor("multinomial", weights);
  needFloat("multinomial", dtype);
  const shape = multinomialShape(layout.shape, samples, replacement);
  const categories = layout.shape[layout.shape.length - 1];
  const picks = new BigInt64Array(elementCount(shape));
  const forEachRow = (values: FloatArray, visit: (row: FloatArray, out: BigInt64Array) => void): void => {
    for (let row = 0; row * samples < picks.length; row++) {
      visit(
        values.subarray(row * categories, (row + 1) * categories),
        picks.subarray(row * samples, (row + 1) * samples),
      );
    }
  };

  const rows = asFloats(toTypedArray(weights));
  forEachRow(rows, (row) => checkWeights(row, replacement ? 1 : samples));
  if (replacement && samples > 1) {
    forEachRow(rows, (row, out) => pickWithReplacement(stream, out, row));
  } else {
    const race: Fill = (elements) => raceWeights(stream, asFloats(elements));
    const scores = withTemporaries(() => toTypedArray(sample(packedLike(layout), dtype, race, weights)));
    forEachRow(asFloats(scores), (row, out) => pickLargest(out, row));
  }
  return RawTensor.adopt(picks, shape, "int64");
}
