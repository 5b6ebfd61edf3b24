import { expandTo } from "../../autograd/basic-ops.js";
import { type Defined, defineOp, type Differentiable } from "../../autograd/define-op.js";
import { differentiating } from "../../autograd/derived-rules.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { to } from "../copy/copy.js";
import { add, div, mul } from "../elementwise/arithmetic.js";
import { zeroWhere } from "../elementwise/choose.js";
import { eq, gt, isnan, logicalNot, logicalOr, ne } from "../elementwise/compare.js";
import { narrow } from "../view/parts.js";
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
import { checkNotEmpty } from "./rules/reduce.js";

/** `sum` for a reduction that is already checked. */
export const sumOver: Defined<[RawTensor], Reduction> = defineOp({
  name: "sum",
  forward: ([input], reduction) => runReduction("sum", input, reduction),
  gradient: (grad, { shapes: [shape], settings: reduction }) => [
    expandTo([restoreAxes(grad, reduction)], shape),
  ],
  fusedGradient(grad, { shapes, settings: reduction }) {
    // Broadcasting puts leading axes back by itself.
    const areLeading = reduction.axes.at(-1) === reduction.axes.length - 1;
    const restored = areLeading ? grad : restoreAxes(grad, reduction);
    return [restored.withLayout(restored.layout.broadcastTo(shapes[0]))];
  },
});

export function sum(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  return sumOver([input], readReduction("sum", input, axis, options));
}

/** `mean` for a reduction that is already checked. The caller frees its temporaries. */
export function meanOver(input: RawTensor, reduction: Reduction): RawTensor {
  return div(sumOver([input], reduction), reducedCount(input, reduction));
}

export function mean(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  needFloat("mean", input.dtype);
  const reduction = readReduction("mean", input, axis, options);
  return withTemporaries(() => meanOver(input, reduction));
}

export function nansum(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  const reduction = readReduction("nansum", input, axis, options);
  return withTemporaries(() => sumOver([zeroWhere(isnan(input), input)], reduction));
}

export function countNonzero(
  input: RawTensor,
  axis?: Axes | ReduceOptions,
  options?: ReduceOptions,
): RawTensor {
  const reduction = readReduction("countNonzero", input, axis, options);
  return withTemporaries(() => runReduction("sum", ne(input, 0), reduction));
}

export function nanmean(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  needFloat("nanmean", input.dtype);
  const reduction = readReduction("nanmean", input, axis, options);
  return withTemporaries(() => {
    const missing = isnan(input);
    const count = runReduction("sum", logicalNot(missing), reduction);
    return div(sumOver([zeroWhere(missing, input)], reduction), count);
  });
}

/** The product as a tree of multiplications, whose derivatives of every order are right where there are zeros. */
function productByHalves([input]: readonly RawTensor[], reduction: Reduction): RawTensor {
  const multiplyAlong = (factors: RawTensor, axis: number): RawTensor => {
    const size = factors.layout.shape[axis];
    if (size <= 1) return factors;
    const half = size >> 1;
    const paired = multiplyAlong(
      mul(narrow(factors, axis, 0, half), narrow(factors, axis, half, half)),
      axis,
    );
    return size % 2 === 0 ? paired : mul(paired, narrow(factors, axis, size - 1, 1));
  };
  // Summing the one element that is left gives the result its shape.
  return sumOver([reduction.axes.reduce(multiplyAlong, input)], reduction);
}

const productOver = defineOp<[RawTensor], Reduction>({
  name: "prod",
  forward: ([input], reduction) => runReduction("prod", input, reduction),
  save: ({ inputs }) => inputs,
  gradient: differentiating(productByHalves),
  fusedGradient(grad, { saved: [input], settings: reduction }) {
    // Each element's gradient is the product of the others, which division finds once zeros are set aside.
    const isZero = eq(input, 0);
    const factors = add(input, isZero);
    const others = div(runReduction("prod", factors, keepingAxes(reduction)), factors);
    const anotherIsZero = gt(runReduction("sum", isZero, keepingAxes(reduction)), isZero);
    return [mul(restoreAxes(grad, reduction), zeroWhere(anotherIsZero, others))];
  },
});

export function prod(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  return productOver([input], readReduction("prod", input, axis, options));
}

interface Extreme {
  readonly op: "max" | "min";
  readonly reduction: Reduction;
  /** Whether NaNs share the gradient of a NaN result, as in PyTorch's `max()` but not its `amax()`. */
  readonly nanTies: boolean;
}

/** The gradient of a reduction that picks an element, which its equals share. */
export const SHARED_BY_TIES: Differentiable<[RawTensor], Omit<Extreme, "op">> = {
  save: ({ inputs: [input], output }) => [input, output],
  gradient(grad, { saved: [input, output], settings: { reduction, nanTies } }) {
    const matches = eq(input, restoreAxes(output, reduction));
    const ties = nanTies ? logicalOr(matches, isnan(input)) : matches;
    return [mul(div(restoreAxes(grad, reduction), runReduction("sum", ties, keepingAxes(reduction))), ties)];
  },
};

const extremeElements = defineOp<[RawTensor], Extreme>({
  ...SHARED_BY_TIES,
  name: "amax",
  forward: ([input], { op, reduction }) => runReduction(op, input, reduction),
});

/** The largest or smallest elements. Ties share the gradient equally. */
export function extremeOver(operation: string, input: RawTensor, settings: Extreme): RawTensor {
  checkNotEmpty(operation, input.layout.shape, settings.reduction.axes);
  return extremeElements([input], settings);
}

export function amax(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  const reduction = readReduction("amax", input, axis, options);
  return extremeOver("amax", input, { op: "max", reduction, nanTies: false });
}

export function amin(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  const reduction = readReduction("amin", input, axis, options);
  return extremeOver("amin", input, { op: "min", reduction, nanTies: false });
}

function truthOver(
  operation: "any" | "all",
  input: RawTensor,
  axis: Axes | ReduceOptions,
  options: ReduceOptions | undefined,
): RawTensor {
  const { axes, keepdim } = readReduction(operation, input, axis, options);
  // In PyTorch, these two alone take an empty list to mean no axes.
  const reduction = { axes: Array.isArray(axis) && axis.length === 0 ? [] : axes, keepdim };
  return withTemporaries(() => {
    const truths = input.dtype === "bool" ? input : to(input, "bool");
    const [op, opWithIdentity] = operation === "any" ? (["max", "sum"] as const) : (["min", "prod"] as const);
    const result = runReduction(reducedCount(input, reduction) > 0 ? op : opWithIdentity, truths, reduction);
    const dtype = input.dtype === "uint8" ? "uint8" : "bool";
    return result.dtype === dtype ? result : to(result, dtype);
  });
}

export function any(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  return truthOver("any", input, axis, options);
}

export function all(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  return truthOver("all", input, axis, options);
}
