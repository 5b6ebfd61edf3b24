// Operations that find where elements rank along an axis. Values come from `gather`, and so does their gradient.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { needNumeric } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { axisAndOptions, readFlag } from "../arguments.js";
import { clone } from "../copy/copy.js";
import { gather } from "../index/indexing.js";
import { reshape } from "../view/reshape.js";
import { withAnAxis } from "./along.js";
import { type ReduceOptions, type Reduction, restoreAxes } from "./request.js";
import { checkNotEmpty, reducedAxes, reduceShape } from "./rules/reduce.js";
import { topkShape } from "./rules/topk.js";
import { extremeOver } from "./totals.js";

export interface Ranked {
  readonly values: RawTensor;
  readonly indices: RawTensor;
}

type End = "max" | "min";
export type OptionalAxis<Options> = number | Options | undefined;

/** The arguments of a reduction over one axis, or over all when `axis` is undefined. */
export function readSingleAxis(
  operation: string,
  input: RawTensor,
  first: OptionalAxis<ReduceOptions>,
  second: ReduceOptions | undefined,
  mayAllBeEmpty = false,
): { axis: number | undefined; reduction: Reduction } {
  const { shape } = input.layout;
  const [given, options] = axisAndOptions<number, ReduceOptions>(operation, first, second, ["keepdim"]);
  const axis = given === undefined ? undefined : resolveAxis(operation, shape, given);
  const axes = reducedAxes(operation, shape, axis);
  if (axis !== undefined || !mayAllBeEmpty) checkNotEmpty(operation, shape, axes);
  return { axis, reduction: { axes, keepdim: readFlag(operation, "keepdim", options?.keepdim) } };
}

function findExtreme(end: End, input: RawTensor, axis: number | undefined, reduction: Reduction): RawTensor {
  const out = RawTensor.allocate(reduceShape(input.layout.shape, reduction.axes, reduction.keepdim), "int64");
  kernels.argReduce(end, out, axis === undefined ? reshape(input, [-1]) : withAnAxis(input), axis ?? 0);
  return out;
}

function argExtreme(
  end: End,
  input: RawTensor,
  first: OptionalAxis<ReduceOptions>,
  second?: ReduceOptions,
): RawTensor {
  needNumeric(`arg${end}`, input.dtype);
  const { axis, reduction } = readSingleAxis(`arg${end}`, input, first, second);
  return withTemporaries(() => findExtreme(end, input, axis, reduction));
}

export function argmax(
  input: RawTensor,
  axis?: OptionalAxis<ReduceOptions>,
  options?: ReduceOptions,
): RawTensor {
  return argExtreme("max", input, axis, options);
}

export function argmin(
  input: RawTensor,
  axis?: OptionalAxis<ReduceOptions>,
  options?: ReduceOptions,
): RawTensor {
  return argExtreme("min", input, axis, options);
}

export function pick(input: RawTensor, axis: number, indices: RawTensor): RawTensor {
  return input.ndim === 0 ? clone(input) : gather(input, axis, indices);
}

function extreme(
  end: End,
  input: RawTensor,
  first: OptionalAxis<ReduceOptions>,
  second?: ReduceOptions,
): RawTensor | Ranked {
  if (first instanceof RawTensor) {
    throw new TypeError(`${end}: takes an axis, not a tensor. Use ${end}imum to compare two tensors`);
  }
  const { axis, reduction } = readSingleAxis(end, input, first, second);
  if (axis === undefined) return extremeOver(end, input, { op: end, reduction, nanTies: true });
  return withTemporaries(() => {
    const indices = findExtreme(end, input, axis, reduction);
    return {
      values: reshape(pick(input, axis, restoreAxes(indices, reduction)), indices.layout.shape),
      indices,
    };
  });
}

export function max(
  input: RawTensor,
  axis?: OptionalAxis<ReduceOptions>,
  options?: ReduceOptions,
): RawTensor | Ranked {
  return extreme("max", input, axis, options);
}

export function min(
  input: RawTensor,
  axis?: OptionalAxis<ReduceOptions>,
  options?: ReduceOptions,
): RawTensor | Ranked {
  return extreme("min", input, axis, options);
}

/** The options of `sort` and `argsort`. */
export interface SortOptions {
  /** Puts the largest first. */
  readonly descending?: boolean | undefined;
  /** Has no effect, since equal elements always keep their order. */
  readonly stable?: boolean | undefined;
}

/** The positions along `axis` in sorted order, as many as `shape` has room for. */
function sortedOrder(
  input: RawTensor,
  axis: number,
  descending: boolean,
  shape = input.layout.shape,
): RawTensor {
  const indices = RawTensor.allocate(shape, "int64");
  const values = RawTensor.allocate(shape, input.dtype);
  kernels.sort(withAnAxis(values), withAnAxis(indices), withAnAxis(input), axis, descending);
  values.dispose();
  return indices;
}

function readSort(
  operation: string,
  input: RawTensor,
  first: OptionalAxis<SortOptions>,
  second: SortOptions | undefined,
): [axis: number, descending: boolean] {
  const known = ["descending", "stable"];
  const [axis = -1, options] = axisAndOptions<number, SortOptions>(operation, first, second, known);
  readFlag(operation, "stable", options?.stable); // Every sort is stable, so either value is satisfied.
  return [
    resolveAxis(operation, input.layout.shape, axis),
    readFlag(operation, "descending", options?.descending),
  ];
}

export function argsort(
  input: RawTensor,
  axis?: OptionalAxis<SortOptions>,
  options?: SortOptions,
): RawTensor {
  return sortedOrder(input, ...readSort("argsort", input, axis, options));
}

export function sort(input: RawTensor, axis?: OptionalAxis<SortOptions>, options?: SortOptions): Ranked {
  const [position, descending] = readSort("sort", input, axis, options);
  const indices = sortedOrder(input, position, descending);
  return { values: pick(input, position, indices), indices };
}

/** The options of `topk`. */
export interface TopkOptions {
  /** `false` takes the smallest elements instead. */
  readonly largest?: boolean | undefined;
  /** Has no effect, since the result is always sorted. */
  readonly sorted?: boolean | undefined;
}

export function topk(
  input: RawTensor,
  count: number,
  first?: OptionalAxis<TopkOptions>,
  second?: TopkOptions,
): Ranked {
  needNumeric("topk", input.dtype);
  const [axis = -1, options] = axisAndOptions<number, TopkOptions>("topk", first, second, [
    "largest",
    "sorted",
  ]);
  const largest = readFlag("topk", "largest", options?.largest, true);
  readFlag("topk", "sorted", options?.sorted); // The result is always sorted, so either value is satisfied.
  const shape = topkShape(input.layout.shape, count, axis);
  const position = resolveAxis("topk", shape, axis);
  const indices = sortedOrder(input, position, largest, shape);
  return { values: pick(input, position, indices), indices };
}
