import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import type { Spread } from "../../backends/kernels.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { readNumber } from "../arguments.js";
import { div, mul, sub } from "../elementwise/arithmetic.js";
import { zeroWhere } from "../elementwise/choose.js";
import { eq } from "../elementwise/compare.js";
import {
  type Axes,
  keepingAxes,
  readReduction,
  reducedCount,
  type ReduceOptions,
  type Reduction,
  restoreAxes,
} from "./request.js";
import { reduceShape } from "./rules/reduce.js";
import { meanOver } from "./totals.js";

/** The options of `var` and `std`. */
export interface SpreadOptions extends ReduceOptions {
  /** What to take from the count before dividing by it: 1 (the default) for a sample, 0 for a population. */
  readonly correction?: number | undefined;
}

const spread = defineOp<[RawTensor], Spread & { readonly reduction: Reduction }>({
  name: "var",
  forward([input], settings) {
    const { axes, keepdim } = settings.reduction;
    const out = RawTensor.allocate(reduceShape(input.layout.shape, axes, keepdim), input.dtype);
    kernels.variance(out, input, axes, settings);
    return out;
  },
  save: ({ inputs: [input], output, settings }) => [input, settings.isRoot && output],
  gradient(grad, { saved: [input, root], settings: { reduction, freedom, isRoot } }) {
    const slope = isRoot ? zeroWhere(eq(root, 0), div(grad, root)) : mul(grad, 2);
    const centred = sub(input, meanOver(input, keepingAxes(reduction)));
    return [mul(centred, restoreAxes(div(slope, freedom), reduction))];
  },
});

const SPREAD_OPTIONS = ["keepdim", "correction"];

function spreadOver(
  operation: "var" | "std",
  input: RawTensor,
  axis: Axes | SpreadOptions,
  options: SpreadOptions | undefined,
): RawTensor {
  needFloat(operation, input.dtype);
  const reduction = readReduction(operation, input, axis, options, SPREAD_OPTIONS);
  const correction = readNumber(operation, "correction", reduction.options?.correction, 1);
  const count = reducedCount(input, reduction);
  const freedom = count === 0 ? 0 : Math.max(count - correction, 0);
  return spread([input], { reduction, freedom, isRoot: operation === "std" });
}

/** The `var` method, whose name JavaScript reserves. */
export function variance(input: RawTensor, axis?: Axes | SpreadOptions, options?: SpreadOptions): RawTensor {
  return spreadOver("var", input, axis, options);
}

export function std(input: RawTensor, axis?: Axes | SpreadOptions, options?: SpreadOptions): RawTensor {
  return spreadOver("std", input, axis, options);
}
