// What all reductions share: reading `(axis?, options?)`, running the kernel, and undoing the change of shape.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import type { ReduceOp } from "../../backends/kernels.js";
import { sumDType } from "../../core/rules/dtype-needs.js";
import { axisAndOptions, readFlag } from "../arguments.js";
import { reshapeTo } from "../view/reshape.js";
import { reducedAxes, reduceShape } from "./rules/reduce.js";

/** One axis, a list of axes, or `undefined` for all. */
export type Axes = number | readonly number[] | undefined;

/** The options of every reduction. */
export interface ReduceOptions {
  /** Leaves each reduced axis in place with size 1, so that the result broadcasts against the input. */
  readonly keepdim?: boolean | undefined;
}

/** A checked request to reduce: distinct axes in ascending order. */
export interface Reduction {
  readonly axes: readonly number[];
  readonly keepdim: boolean;
}

const KEEPDIM = ["keepdim"];

/** Checks the arguments of a reduction. */
export function readReduction<Options extends ReduceOptions>(
  operation: string,
  input: RawTensor,
  first: Axes | Options,
  second: Options | undefined,
  known: readonly string[] = KEEPDIM,
): Reduction & { readonly options: Options | undefined } {
  const [axis, options] = axisAndOptions<Axes, Options>(operation, first, second, known);
  const axes = reducedAxes(operation, input.layout.shape, axis);
  return { axes, keepdim: readFlag(operation, "keepdim", options?.keepdim), options };
}

/** Reduces with the kernel, outside the gradient graph. */
export function runReduction(op: ReduceOp, input: RawTensor, { axes, keepdim }: Reduction): RawTensor {
  const dtype = op === "sum" || op === "prod" ? sumDType(input.dtype) : input.dtype;
  const out = RawTensor.allocate(reduceShape(input.layout.shape, axes, keepdim), dtype);
  kernels.reduce(op, out, input, axes);
  return out;
}

/** The same reduction, with a result that broadcasts against its input. */
export function keepingAxes({ axes }: Reduction): Reduction {
  return { axes, keepdim: true };
}

/** A view of a reduction's result, or of its gradient, with the reduced axes back at size 1. */
export function restoreAxes(reduced: RawTensor, { axes, keepdim }: Reduction): RawTensor {
  if (keepdim) return reduced;
  return reshapeTo(
    [reduced],
    axes.reduce((shape, axis) => shape.toSpliced(axis, 0, 1), reduced.layout.shape),
  );
}

/** How many elements go into each result. */
export function reducedCount(input: RawTensor, { axes }: Reduction): number {
  return axes.reduce((count, axis) => count * input.layout.shape[axis], 1);
}
