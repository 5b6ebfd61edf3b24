// Draws whose probabilities the caller gives. Every check comes before the first draw.
import { defineOp } from "../../autograd/define-op.js";
import { zeroGradients } from "../../autograd/derived-rules.js";
import { isTensor, RawTensor } from "../../autograd/raw-tensor.js";
import { dense } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { RandomStream } from "../../backends/js/random/stream.js";
import { Layout } from "../../core/layout.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { packedLike } from "../../core/view-layouts.js";
import { checkOptions, expectTensor, readFlag } from "../arguments.js";
import { lt } from "../elementwise/compare.js";
import { writeInPlace } from "../elementwise/write.js";
import { type GeneratorOption, streamOf } from "./generator.js";
import { multinomialShape } from "./rules/multinomial.js";
import { sample, sampleInto } from "./sample.js";

function improbable(operation: string, value: unknown): Error {
  return new RangeError(`${operation}: a probability is from 0 to 1; got ${showValue(value)}`);
}

interface Trials {
  readonly operation: string;
  readonly stream: RandomStream;
  /** The layout of the outcomes, to which the probabilities broadcast. */
  readonly layout: Layout;
}

const outcomes = defineOp<[RawTensor], Trials>({
  name: "bernoulli",
  forward([probabilities], { operation, stream, layout }) {
    kernels.checkRange(probabilities, 0, 1, (value) => improbable(operation, value));
    return withTemporaries(() => {
      const draws = sample(layout, probabilities.dtype, stream, { kind: "uniform", low: 0, high: 1 });
      kernels.copy(draws, lt(draws, probabilities));
      return draws;
    });
  },
  gradient: zeroGradients,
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
    if (typeof probability !== "number" || !(probability >= 0 && probability <= 1))
      throw improbable(operation, probability);
    return sampleInto(operation, target, stream, { kind: "bernoulli", probability });
  }
  const probabilities = expectTensor(operation, probability);
  needFloat(operation, probabilities.dtype);
  checkBroadcastsTo(operation, probabilities.layout.shape, target.layout.shape);
  return writeInPlace(operation, target, [probabilities], {
    compute: (_, inputs) => outcomes([inputs[0]], { operation, stream, layout: packedLike(target.layout) }),
  });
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
  return withTemporaries(() => {
    const picks = RawTensor.allocate(shape, "int64");
    kernels.multinomial(picks, dense(weights), stream, replacement, packedLike(layout));
    return picks;
  });
}
