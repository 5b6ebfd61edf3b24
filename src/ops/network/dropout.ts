import { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { Storage } from "../../core/storage.js";
import { checkOptions, expectAmount, expectFloats, readFlag } from "../arguments.js";
import { to } from "../copy/copy.js";
import { div_, mul } from "../elementwise/arithmetic.js";
import { bernoulli_ } from "../random/categorical.js";
import type { GeneratorOption } from "../random/generator.js";
import { packedLike } from "../../core/view-layouts.js";

export interface DropoutOptions extends GeneratorOption {
  readonly training?: unknown;
}

export function dropout(given: unknown, probability: unknown = 0.5, options?: DropoutOptions): RawTensor {
  checkOptions("dropout", options, ["training", "generator"]);
  const input = expectFloats("dropout", given);
  const kept = 1 - expectAmount("dropout", "the probability", probability, 1);
  // As in PyTorch, a certain outcome draws no random numbers.
  if (!readFlag("dropout", "training", options?.training, true) || kept === 1) return to(input, input.dtype);
  if (kept === 0) return mul(input, 0);
  return withTemporaries(() => {
    const mask = new RawTensor(new Storage(input.dtype, input.numel), packedLike(input.layout));
    return mul(input, div_(bernoulli_(mask, kept, { generator: options?.generator }), kept));
  });
}
