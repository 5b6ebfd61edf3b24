import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { readNumber } from "../arguments.js";
import { div, mul, sub } from "../elementwise/arithmetic.js";
import { eq } from "../elementwise/compare.js";
import { to } from "../copy/copy.js";
import { zeroWhere } from "../elementwise/operands.js";
import { meanOver } from "./totals.js";
import {
  type Axes,
  keepingAxes,
  readReduction,
  reducedCount,
  type ReduceOptions,
  type Reduction,
  restoreAxes,
  runReduction,
} from "./request.js";
import { sqrt } from "../elementwise/unary.js";

/** The options of `var` and `std`. */
export interface SpreadOptions extends ReduceOptions {
  /** What to take from the count before dividing by it: 1 (the default) for a sample, 0 for a population. */
  readonly correction?: number | undefined;
}

interface Spread {
  readonly reduction: Reduction;
  /** What the sum of squares is divided by. */
  readonly freedom: number;
  readonly isRoot: boolean;
}

/** The squared distances from the mean, summed in float64 as in PyTorch. */
function sumOfSquares(input: RawTensor, reduction: Reduction): RawTensor {
  const work = RawTensor.allocate(input.layout.shape, "float64");
  kernels.copy(work, input);
  // The mean of float64 values is itself rounded. Centring twice leaves constant data at exactly 0.
  for (let passes = input.dtype === "float64" ? 2 : 1; passes > 0; passes--) {
    kernels.binary("sub", work, work, meanOver(work, keepingAxes(reduction)));
  }
  kernels.unary("square", work, work);
  return runReduction("sum", work, reduction);
}

const spread = primitive<[RawTensor], Spread>({
  name: "var",
  forward: ([input], { reduction, freedom, isRoot }) =>
    withTemporaries(() => {
      const meanSquare = div(sumOfSquares(input, reduction), freedom);
      return to(isRoot ? sqrt(meanSquare) : meanSquare, input.dtype);
    }),
  gradient: ({ inputs: [input], settings: { reduction, freedom, isRoot }, output, save }) => {
    const savedInput = save(input);
    const savedRoot = isRoot ? save(output) : undefined;
    return (grad) => {
      const root = savedRoot?.();
      const slope = root ? zeroWhere(eq(root, 0), div(grad, root)) : mul(grad, 2);
      const centred = sub(savedInput(), meanOver(savedInput(), keepingAxes(reduction)));
      return mul(centred, restoreAxes(div(slope, freedom), reduction));
    };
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
