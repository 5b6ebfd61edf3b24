import { defineOp } from "../../autograd/define-op.js";
import { zeroGradients } from "../../autograd/derived-rules.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { readNumber } from "../arguments.js";
import { to } from "../copy/copy.js";
import { div, mul } from "../elementwise/arithmetic.js";
import { zeroWhere } from "../elementwise/choose.js";
import { eq, ne } from "../elementwise/compare.js";
import { pow } from "../elementwise/power.js";
import { abs, sign, sqrt, square } from "../elementwise/unary.js";
import {
  type Axes,
  readReduction,
  type ReduceOptions,
  type Reduction,
  restoreAxes,
  runReduction,
} from "./request.js";
import { checkNotEmpty } from "./rules/reduce.js";
import { extremeOver, sumOver } from "./totals.js";

/** The options of `norm`. */
export interface NormOptions extends ReduceOptions {
  /** The order, 2 by default. 0 counts the elements that are not 0, and `Infinity` takes the largest magnitude. */
  readonly p?: number | undefined;
}

/** Not composed, because the root's own gradient is infinite at 0, where the norm's is taken to be 0. */
const powerNorm = defineOp<[RawTensor], { reduction: Reduction; order: number }>({
  name: "norm",
  forward: ([input], { reduction, order }) =>
    withTemporaries(() =>
      order === 2
        ? sqrt(runReduction("sum", square(input), reduction))
        : pow(runReduction("sum", pow(abs(input), order), reduction), 1 / order),
    ),
  save: ({ inputs: [input], output }) => [input, output],
  gradient(grad, { saved: [input, output], settings: { reduction, order } }) {
    const length = restoreAxes(output, reduction);
    const unit = zeroWhere(eq(length, 0), div(input, length));
    const slope = order === 2 ? unit : zeroWhere(eq(unit, 0), mul(sign(unit), pow(abs(unit), order - 1)));
    return [mul(restoreAxes(grad, reduction), slope)];
  },
});

const nonzeroCount = defineOp<[RawTensor], Reduction>({
  name: "norm",
  forward: ([input], reduction) =>
    withTemporaries(() => to(runReduction("sum", ne(input, 0), reduction), input.dtype)),
  gradient: zeroGradients,
});

const NORM_OPTIONS = ["keepdim", "p"];

export function norm(input: RawTensor, axis?: Axes | NormOptions, options?: NormOptions): RawTensor {
  needFloat("norm", input.dtype);
  const reduction = readReduction("norm", input, axis, options, NORM_OPTIONS);
  return normOver("norm", input, reduction, readNumber("norm", "p", reduction.options?.p, 2));
}

/** `norm` for arguments that are already checked. */
export function normOver(
  operation: string,
  input: RawTensor,
  reduction: Reduction,
  order: number,
): RawTensor {
  if (order < 0) checkNotEmpty(operation, input.layout.shape, reduction.axes);
  return withTemporaries(() => {
    if (order === 0) return nonzeroCount([input], reduction);
    if (order === 1) return sumOver([abs(input)], reduction);
    if (Number.isFinite(order)) return powerNorm([input], { reduction, order });
    return extremeOver(operation, abs(input), { op: order > 0 ? "max" : "min", reduction, nanTies: false });
  });
}
