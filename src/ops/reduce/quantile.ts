// Operations that pick elements by their rank, which takes linear time.
import { expandTo } from "../../autograd/basic-ops.js";
import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { isFloat } from "../../core/dtype.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { needFloat, needNumeric } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { axisAndOptions, expectValue, readChoice } from "../arguments.js";
import { to } from "../copy/copy.js";
import { mul, sub } from "../elementwise/arithmetic.js";
import { lerp } from "../elementwise/blend.js";
import { gt, isnan } from "../elementwise/compare.js";
import { asTensor } from "../elementwise/operands.js";
import { ceil, floor, round } from "../elementwise/unary.js";
import { gather } from "../index/indexing.js";
import { where } from "../index/masks.js";
import { gatherAlong } from "../index/selection.js";
import { movedim } from "../view/axes.js";
import { flatten, reshapeTo } from "../view/reshape.js";
import { checkAtLeast } from "../view/rules/select.js";
import { withAnAxis } from "./along.js";
import { argsort, type OptionalAxis, pick, type Ranked, readSingleAxis } from "./order.js";
import { readReduction, type ReduceOptions, type Reduction } from "./request.js";
import { quantileShape } from "./rules/ranking.js";
import { reduceShape } from "./rules/reduce.js";
import { checkCountFits } from "./rules/topk.js";
import { SHARED_BY_TIES, sum } from "./totals.js";

/** From this many ranks on, one sort is quicker than a selection for each. */
const MANY_RANKS = 32;

/** Where the elements of these ranks lie along an axis. `ranks` broadcasts along the other axes. */
function indicesOfRanks(input: RawTensor, axis: number, ranks: RawTensor): RawTensor {
  const count = ranks.layout.shape[axis] ?? 1;
  const shape = input.layout.shape.map((size, other) => (other === axis ? count : size));
  const wanted = expandTo([to(ranks, "int32")], shape);
  if (count >= MANY_RANKS) return gatherAlong([argsort(input, axis), wanted], axis);
  const out = RawTensor.allocate(shape, "int64");
  kernels.findRanks(withAnAxis(out), withAnAxis(input), withAnAxis(wanted), axis);
  return out;
}

/** How many NaNs each line has, in a tensor of the same rank. */
function countNans(input: RawTensor, axis: number): RawTensor {
  return sum(isnan(input), axis, { keepdim: true });
}

function elementsOfRank(
  input: RawTensor,
  axis: number,
  rank: RawTensor,
  { axes, keepdim }: Reduction,
): Ranked {
  const indices = indicesOfRanks(input, axis, rank);
  const shape = reduceShape(input.layout.shape, axes, keepdim);
  return { values: reshapeTo([pick(input, axis, indices)], shape), indices: reshapeTo([indices], shape) };
}

/** The lower middle of each line, or its first NaN. */
function middleAlong(input: RawTensor, axis: number, reduction: Reduction): Ranked {
  const [size, nans] = [input.layout.shape[axis] ?? 1, countNans(input, axis)];
  return elementsOfRank(input, axis, where(gt(nans, 0), sub(size, nans), (size - 1) >> 1), reduction);
}

const middleOfAll = defineOp<[RawTensor], { reduction: Reduction; nanTies: true }>({
  ...SHARED_BY_TIES,
  name: "median",
  forward([input], { reduction: { axes, keepdim } }) {
    const shape = reduceShape(input.layout.shape, axes, keepdim);
    if (input.numel === 0) return filledWith(shape, input.dtype, NaN);
    return reshapeTo([middleAlong(flatten(input), 0, { axes: [0], keepdim }).values], shape);
  },
});

export function median(
  input: RawTensor,
  first?: OptionalAxis<ReduceOptions>,
  second?: ReduceOptions,
): RawTensor | Ranked {
  needNumeric("median", input.dtype);
  const { axis, reduction } = readSingleAxis("median", input, first, second, isFloat(input.dtype));
  return withTemporaries(() =>
    axis === undefined
      ? middleOfAll([input], { reduction, nanTies: true })
      : middleAlong(input, axis, reduction),
  );
}

export function kthvalue(
  input: RawTensor,
  k: number,
  first?: OptionalAxis<ReduceOptions>,
  second?: ReduceOptions,
): Ranked {
  needNumeric("kthvalue", input.dtype);
  const { shape } = input.layout;
  const [given = -1, options] = axisAndOptions<number, ReduceOptions>("kthvalue", first, second, ["keepdim"]);
  const axis = resolveAxis("kthvalue", shape, given);
  checkCountFits("kthvalue", shape, axis, checkAtLeast("kthvalue", "k", k, 1));
  const reduction = readReduction("kthvalue", input, axis, options);
  return withTemporaries(() => elementsOfRank(input, axis, filledWith([], "int32", k - 1), reduction));
}

/** The options of `quantile`. */
export interface QuantileOptions extends ReduceOptions {
  /** What to give for a level that falls between two elements. The default is `"linear"`. */
  readonly interpolation?: "linear" | "lower" | "higher" | "nearest" | "midpoint" | undefined;
}

const ROUNDINGS = { linear: floor, lower: floor, higher: ceil, nearest: round, midpoint: floor };

/** The quantiles of each row, in its place. */
function quantilesOfRows(
  rows: RawTensor,
  levels: RawTensor,
  interpolation: keyof typeof ROUNDINGS,
): RawTensor {
  const axis = rows.ndim - 1;
  const last = rows.layout.shape[axis] - 1;
  // PyTorch finds ranks in the input's dtype, which decides a level that is all but on an element.
  const exact = mul(to(levels, last < 2 ** 24 ? rows.dtype : "float64"), last);
  const ranks = where(gt(countNans(rows, axis), 0), last, exact);
  const valuesAt = (whole: RawTensor): RawTensor => gather(rows, axis, indicesOfRanks(rows, axis, whole));
  const rounded = ROUNDINGS[interpolation](ranks);
  if (interpolation !== "linear" && interpolation !== "midpoint") return valuesAt(rounded);
  const weight = interpolation === "linear" ? to(sub(ranks, rounded), rows.dtype) : 0.5;
  return lerp(valuesAt(rounded), valuesAt(ceil(ranks)), weight);
}

export function quantile(
  input: RawTensor,
  q: unknown,
  first?: OptionalAxis<QuantileOptions>,
  second?: QuantileOptions,
): RawTensor {
  const operation = "quantile";
  needFloat(operation, input.dtype);
  const [given, options] = axisAndOptions<number, QuantileOptions>(operation, first, second, [
    "keepdim",
    "interpolation",
  ]);
  const { axis, reduction } = readSingleAxis(operation, input, given, { keepdim: options?.keepdim });
  const interpolation = readChoice(operation, "interpolation", options?.interpolation, [
    "linear",
    "lower",
    "higher",
    "nearest",
    "midpoint",
  ]);
  return withTemporaries(() => {
    const levels = asTensor(operation, expectValue(operation, q), "float64");
    const shape = quantileShape(
      levels.layout.shape,
      reduceShape(input.layout.shape, reduction.axes, reduction.keepdim),
    );
    kernels.checkRange(
      levels,
      0,
      1,
      (level) => new RangeError(`${operation}: q must be from 0 to 1; got ${level}`),
    );
    const rows = axis === undefined || input.ndim === 0 ? flatten(input) : movedim(input, axis, -1);
    return reshapeTo([movedim(quantilesOfRows(rows, levels, interpolation), -1, 0)], shape);
  });
}
