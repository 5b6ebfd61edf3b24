// Reductions and softmax. The compiled kernels take dense memory, so these first see the input in the order in
// which it lies, and copy it only if it has gaps or repeats.
import type { Shape } from "../../../types/shape.js";
import { bytesPerElement } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { elementCount } from "../../core/rules/sizes.js";
import type { Operand, ReduceOp } from "../kernels.js";
import { permuted, withTemporary } from "../operands.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";
import { inPieces } from "./pieces.js";
import { PLAIN_COPY, SIMPLE_COST, tryMap } from "./tiles.js";

const FOLDS: Partial<Record<ReduceOp, string>> = { sum: "sum", max: "largest", min: "smallest" };
/** How many elements one pass folds into one: of neighbours, and of elements in different rows. */
const RUN_SEGMENT = 16384;
const ROW_SEGMENT = 128;
const STRIP_BYTES = 8192;
/** Rough nanoseconds for an element, and for each line of them. */
const FOLD_COST = 0.08;
const SOFTMAX_COST = 0.9;
const LINE_COST = 10;

function tryCopy(out: Operand, source: Operand): boolean {
  return tryMap(PLAIN_COPY, SIMPLE_COST, [out, source]);
}

/** Calls `use` with `input`, or with a copy if it is not contiguous. */
function readingDense(input: Operand, use: (dense: Operand) => boolean): boolean {
  if (input.layout.isContiguous) return use(input);
  const layout = Layout.rowMajor(input.layout.shape);
  return withTemporary(input.storage.dtype, layout, (dense) => tryCopy(dense, input) && use(dense));
}

/** Calls `use` with `out`, or if that is not contiguous, with a stand-in that is then copied to it. */
function writingDense(out: Operand, use: (dense: Operand) => boolean): boolean {
  if (out.layout.isContiguous) return use(out);
  const layout = Layout.rowMajor(out.layout.shape);
  return withTemporary(out.storage.dtype, layout, (dense) => use(dense) && tryCopy(out, dense));
}

/** Neighbouring axes that are all reduced or all kept, merged into one. */
interface Group {
  size: number;
  readonly isReduced: boolean;
}

/** Folds the innermost reduced group of a dense input, and goes on until none is left. */
function foldGroups(name: string, out: Operand, input: Operand, groups: readonly Group[]): boolean {
  const kernel = compiledFor(name, input.storage.dtype);
  if (kernel === undefined) return false;
  const index = groups.findLastIndex((group) => group.isReduced);
  const length = groups[index].size;
  const inner = elementCount(groups.slice(index + 1).map((group) => group.size));
  const segment = inner === 1 ? RUN_SEGMENT : ROW_SEGMENT;
  const segments = Math.ceil(length / segment);
  const lines = (input.layout.numel / length / inner) * segments;
  const strip = STRIP_BYTES / bytesPerElement(out.storage.dtype);

  const pass = (target: Operand): boolean => {
    if (!place([target], [input])) return false;
    const cost = input.layout.numel * FOLD_COST + lines * LINE_COST;
    const words = [addressOf(target), addressOf(input), length, inner, segment, strip];
    launch(kernel, lines * Math.ceil(inner / strip), cost, words);
    return true;
  };
  const rest = groups.with(index, { size: segments, isReduced: segments > 1 });
  if (!rest.some((group) => group.isReduced)) return pass(out);
  return withTemporary(
    out.storage.dtype,
    Layout.rowMajor([lines * inner]),
    (partial) => pass(partial) && foldGroups(name, out, partial, rest),
  );
}

/** `out` has the rank of `input`, with size 1 along the axes to reduce. */
function tryReduce(name: string, out: Operand, input: Operand): boolean {
  const { shape, strides } = input.layout;
  const order = [...shape.keys()]
    .filter((axis) => shape[axis] > 1)
    .sort((one, other) => Math.abs(strides[other]) - Math.abs(strides[one]));
  const groups: Group[] = [];
  for (const axis of order) {
    const isReduced = out.layout.shape[axis] === 1;
    const last = groups.at(-1);
    if (last?.isReduced === isReduced) last.size *= shape[axis];
    else groups.push({ size: shape[axis], isReduced });
  }
  if (!groups.some((group) => group.isReduced)) groups.unshift({ size: 1, isReduced: true });
  return readingDense(permuted(input, order), (dense) =>
    writingDense(permuted(out, order), (target) => foldGroups(name, target, dense, groups)),
  );
}

/** Runs a kernel on an output and an input of one rank, in pieces along the axes that it keeps if it must. */
function alongKeptAxes(
  out: Operand,
  input: Operand,
  axes: readonly number[],
  attempt: (out: Operand, input: Operand) => boolean,
): boolean {
  if (attempt(out, input)) return true;
  const cuts = [...input.layout.shape.keys()]
    .filter((axis) => !axes.includes(axis))
    .map((axis) => [axis, axis]);
  return inPieces([out, input], cuts, (piece) => attempt(piece[0], piece[1]));
}

function withUnitAxes(out: Operand, shape: Shape, axes: readonly number[]): Operand {
  const kept = shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
  return { storage: out.storage, layout: Layout.rowMajor(kept, out.layout.offset) };
}

/** The compiled function `name`, if `input` is large enough to gain and would not be swollen by a copy. */
function worthCompiling(name: string | undefined, { storage, layout }: Operand): number | undefined {
  if (name === undefined || layout.numel < FEWEST_ELEMENTS) return undefined;
  return layout.numel > Math.max(storage.length, 2 ** 24) ? undefined : compiledFor(name, storage.dtype);
}

export function reduce(op: ReduceOp, out: Operand, input: Operand, axes: readonly number[]): boolean {
  const name = FOLDS[op];
  if (name === undefined || worthCompiling(name, input) === undefined) return false;
  const target = withUnitAxes(out, input.layout.shape, axes);
  return alongKeptAxes(target, input, axes, (to, from) => tryReduce(name, to, from));
}

/** Finds the extremes with vectors, and then looks for where each first occurs. */
function tryArgReduce(search: number, name: string, out: Operand, input: Operand, axis: number): boolean {
  const { shape } = input.layout;
  const lines = out.layout.numel;
  return readingDense(input, (dense) =>
    withTemporary(input.storage.dtype, Layout.rowMajor(out.layout.shape), (extremes) => {
      if (!tryReduce(name, extremes, dense) || !place([out], [dense, extremes])) return false;
      const addresses = [out, dense, extremes].map(addressOf);
      launch(search, lines, dense.layout.numel / 2, [
        ...addresses,
        shape[axis],
        elementCount(shape.slice(axis + 1)),
      ]);
      return true;
    }),
  );
}

export function argReduce(op: "max" | "min", out: Operand, input: Operand, axis: number): boolean {
  const search = worthCompiling("findFirst", input);
  if (search === undefined) return false;
  const name = op === "max" ? "largest" : "smallest";
  const target = withUnitAxes(out, input.layout.shape, [axis]);
  return alongKeptAxes(target, input, [axis], (to, from) => tryArgReduce(search, name, to, from, axis));
}

function trySoftmax(kernel: number, out: Operand, input: Operand, axis: number, logarithm: boolean): boolean {
  const { shape, numel } = input.layout;
  const order = [...[...shape.keys()].filter((other) => other !== axis), axis];
  const rows = numel / shape[axis];
  return readingDense(permuted(input, order), (dense) =>
    writingDense(permuted(out, order), (target) => {
      if (!place([target], [dense])) return false;
      const words = [addressOf(target), addressOf(dense), shape[axis], Number(logarithm)];
      launch(kernel, rows, numel * SOFTMAX_COST + rows * LINE_COST, words);
      return true;
    }),
  );
}

export function softmax(out: Operand, input: Operand, axis: number, logarithm: boolean): boolean {
  const kernel = worthCompiling("softmax", input);
  if (kernel === undefined) return false;
  return alongKeptAxes(out, input, [axis], (to, from) => trySoftmax(kernel, to, from, axis, logarithm));
}
