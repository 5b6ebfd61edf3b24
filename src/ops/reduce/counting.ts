// Operations that group elements by value.
import { expandTo } from "../../autograd/basic-ops.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { promote } from "../../core/rules/promote.js";
import { checkLimits, checkSize, MAX_ELEMENTS } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import {
  axisAndOptions,
  checkOptions,
  expectTensor,
  expectValue,
  optionalVector,
  readFlag,
  readNumber,
  type Value,
} from "../arguments.js";
import { to } from "../copy/copy.js";
import { roll } from "../copy/roll.js";
import { arange } from "../create/create.js";
import { add, div, minimum, mul, sub } from "../elementwise/arithmetic.js";
import { dtypeAgainst, eq, ge, le, logicalAnd, ne } from "../elementwise/compare.js";
import { asTensor, layoutOf } from "../elementwise/operands.js";
import { copy_, fill_ } from "../elementwise/overwrite.js";
import { detach } from "../gradients/gradients.js";
import { expectIndex, gather } from "../index/indexing.js";
import { where } from "../index/masks.js";
import { maskedSelect } from "../index/nonzero.js";
import { checkedPositions, scatterAlong, takeSlices } from "../index/selection.js";
import { item } from "../values/read.js";
import { movedim } from "../view/axes.js";
import { narrow, select } from "../view/parts.js";
import { flatten, reshapeTo, unsqueeze } from "../view/reshape.js";
import { checkAtLeast, resolveRealAxis } from "../view/rules/select.js";
import { withAnAxis } from "./along.js";
import { cumsum } from "./cumsum.js";
import { argsort, type OptionalAxis } from "./order.js";
import { checkSearchable } from "./rules/ranking.js";
import { amax, amin, any } from "./totals.js";

/** The sum of the `weights` that fall in each of `size` bins. */
function sumIntoBins(size: number, bins: RawTensor, weights: RawTensor): RawTensor {
  return scatterAlong([filledWith([size], weights.dtype, 0), bins, weights], { axis: 0, combine: "add" });
}

/** How many of `bins`, an `int32` vector, name each of `size` bins. */
export function tally(size: number, bins: RawTensor): RawTensor {
  return sumIntoBins(size, bins, expandTo([filledWith([], "int32", 1)], bins.layout.shape));
}

/** The options of `unique`. */
export interface UniqueOptions {
  /** Also gives `inverse`: for each element or slice of the input, its `int64` index in `values`. */
  readonly returnInverse?: boolean | undefined;
  /** Also gives `counts`: how often each of `values` occurs, as `int64`. */
  readonly returnCounts?: boolean | undefined;
}

/** The order that sorts the rows of a matrix as a dictionary does: by stable sorts, from the last column back. */
function dictionaryOrder(rows: RawTensor): RawTensor {
  const [count, columns] = rows.layout.shape;
  const order = arange(count, { dtype: "int32" });
  for (let column = columns - 1; column >= 0; column--) {
    withTemporaries(() =>
      copy_(order, gather(order, 0, argsort(takeSlices(select(rows, 1, column), 0, order)))),
    );
  }
  return order;
}

export function unique(
  input: RawTensor,
  first?: OptionalAxis<UniqueOptions>,
  second?: UniqueOptions,
): unknown {
  const known = ["returnInverse", "returnCounts"] as const;
  const [given, options] = axisAndOptions<number, UniqueOptions>("unique", first, second, known);
  const [wantsInverse, wantsCounts] = known.map((name) => readFlag("unique", name, options?.[name]));
  const axis = given === undefined ? 0 : resolveRealAxis("unique", input.layout.shape, given);
  return withTemporaries(() => {
    const source = given === undefined ? flatten(input) : input;
    const rows = flatten(unsqueeze(movedim(detach(source), axis, 0), 1), 1);
    const [count] = rows.layout.shape;
    const order = dictionaryOrder(rows);
    const sorted = takeSlices(rows, 0, order);
    const isFirst = any(ne(sorted, roll(sorted, 1, 0)), 1);
    if (count > 0) fill_(select(isFirst, 0, 0), 1);
    const values = takeSlices(source, axis, maskedSelect(order, isFirst));
    if (!wantsInverse && !wantsCounts) return values;
    const groups = sub(cumsum(isFirst, 0), 1);
    const inverseShape = given === undefined ? input.layout.shape : [count];
    return {
      values,
      ...(wantsInverse && { inverse: reshapeTo([sumIntoBins(count, order, groups)], inverseShape) }),
      ...(wantsCounts && { counts: to(tally(values.layout.shape[axis], to(groups, "int32")), "int64") }),
    };
  });
}

/** The options of `bincount`. */
export interface BincountOptions<Weights = unknown> {
  /** What each index adds to its bin, in place of 1. The result is then `float32` if these are, else `float64`. */
  readonly weights?: Weights | undefined;
  /** The fewest bins to give. */
  readonly minlength?: number | undefined;
}

export function bincount(input: RawTensor, options?: BincountOptions): RawTensor {
  const operation = "bincount";
  const { shape } = expectIndex(operation, input).layout;
  if (shape.length !== 1) throw new ShapeError(`${operation}: needs 1 axis; got ${showShape(shape)}`);
  checkOptions(operation, options, ["weights", "minlength"]);
  const fewest = checkSize(operation, options?.minlength ?? 0);
  const weights = optionalVector(operation, "weights", options?.weights, shape[0]);
  return withTemporaries(() => {
    const bins = checkedPositions(operation, input, MAX_ELEMENTS, () => "any number of bins");
    const [size] = checkLimits(operation, [Math.max(fewest, shape[0] && Number(item(amax(bins))) + 1)]);
    if (weights === undefined) return to(tally(size, bins), "int64");
    return to(
      sumIntoBins(size, bins, to(weights, "float64")),
      weights.dtype === "float32" ? "float32" : "float64",
    );
  });
}

/** The options of `histc`. */
export interface HistcOptions {
  /** How many bins of equal width. The default is 100. */
  readonly bins?: number | undefined;
  /** Where the first bin starts. If it equals `max`, as both do by default, the bins span the elements. */
  readonly min?: number | undefined;
  /** Where the last bin ends. An element that equals it is counted. */
  readonly max?: number | undefined;
}

/** The least and greatest of a vector. As in PyTorch, if they are equal then each moves out by 1. */
function leastAndGreatest(values: RawTensor): RawTensor[] {
  const [least, greatest] = [amin(values), amax(values)];
  const margin = to(eq(least, greatest), values.dtype);
  return [sub(least, margin), add(greatest, margin)];
}

export function histc(input: RawTensor, options?: HistcOptions): RawTensor {
  const operation = "histc";
  const dtype = needFloat(operation, input.dtype);
  checkOptions(operation, options, ["bins", "min", "max"]);
  const [bins] = checkLimits(operation, [checkAtLeast(operation, "bins", options?.bins ?? 100, 1)]);
  const ends = (["min", "max"] as const).map((name) => readNumber(operation, name, options?.[name], 0));
  if (ends[0] > ends[1]) throw new RangeError(`${operation}: min is above max (${ends.join(" and ")})`);
  return withTemporaries(() => {
    const values = flatten(detach(input));
    const [low, high] =
      ends[0] === ends[1] && values.numel > 0
        ? leastAndGreatest(values)
        : ends.map((end) => filledWith([], dtype, end));
    const width = sub(high, low);
    kernels.checkRange(
      width,
      0,
      Number.MAX_VALUE,
      () => new RangeError(`${operation}: the range is not finite. Give min and max`),
    );
    // The width is 0 for equal elements that are too large to feel a margin of 1.
    const scaledUp = where(eq(width, 0), bins / 2, div(mul(sub(values, low), bins), width));
    const places = where(
      logicalAnd(ge(values, low), le(values, high)),
      to(minimum(to(scaledUp, "float64"), bins - 1), "int32"),
      bins,
    );
    return to(narrow(tally(bins + 1, places), 0, 0, bins), dtype);
  });
}

/** The options of `searchsorted`. */
export interface SearchOptions {
  /** Gives the place after any equal elements, instead of that before them. */
  readonly right?: boolean | undefined;
}

export function searchsorted(givenSorted: RawTensor, givenValues: Value, options?: SearchOptions): RawTensor {
  const operation = "searchsorted";
  const [sorted, values] = [expectTensor(operation, givenSorted), expectValue(operation, givenValues)];
  checkOptions(operation, options, ["right"]);
  const isRight = readFlag(operation, "right", options?.right);
  const { shape } = layoutOf(values);
  checkSearchable(sorted.layout.shape, shape);
  const dtype =
    typeof values === "object" ? promote(sorted.dtype, values.dtype) : dtypeAgainst(sorted, values);
  return withTemporaries(() => {
    const out = RawTensor.allocate(shape, "int64");
    const rows = expandTo([to(sorted, dtype)], [...shape.slice(0, -1), ...sorted.layout.shape.slice(-1)]);
    kernels.searchSorted(
      withAnAxis(out),
      rows,
      withAnAxis(to(asTensor(operation, values, dtype), dtype)),
      isRight,
    );
    return out;
  });
}
