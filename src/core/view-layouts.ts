// The layouts of views. Callers have checked the arguments, so nothing here can point outside a storage.
import type { Shape } from "../../types/shape.js";
import { Layout } from "./layout.js";

/**
 * The same elements, in the same order, under another shape; or `undefined` if no strides can do that.
 * Neighbouring axes that step evenly through the storage form a block, and a new axis must lie within one.
 */
export function reshapeLayout(layout: Layout, target: Shape): Layout | undefined {
  if (layout.isContiguous) return Layout.rowMajor(target, layout.offset);
  const { shape, strides } = layout;
  const targetStrides = target.slice();
  let next = shape.length - 1;
  let step = 1;
  let leftInBlock = 1;
  for (let axis = target.length - 1; axis >= 0; axis--) {
    if (leftInBlock === 1 && target[axis] !== 1) {
      while (shape[next] === 1) next--;
      step = strides[next];
      while (next >= 0 && (shape[next] === 1 || strides[next] === step * leftInBlock)) {
        leftInBlock *= shape[next--];
      }
    }
    if (leftInBlock % target[axis] !== 0) return undefined;
    targetStrides[axis] = step;
    step *= target[axis];
    leftInBlock /= target[axis];
  }
  return new Layout(target, targetStrides, layout.offset);
}

/** An axis of a slice: `length` entries, `step` apart, along an axis of the source, or along none if it is new. */
export interface Run {
  readonly axis: number | undefined;
  readonly length: number;
  readonly step: number;
}

/** One axis for each run, in order. An axis with no run is dropped, and stays at its entry in `starts`. */
export function sliceLayout(layout: Layout, starts: readonly number[], runs: readonly Run[]): Layout {
  const shape = runs.map(({ length }) => length);
  // A step is unbounded when it is never taken. Adding 0 turns -0 into 0.
  const strides = runs.map(({ axis, length, step }) =>
    axis === undefined ? 1 : layout.strides[axis] * (length > 1 ? step : 1) + 0,
  );
  let offset = layout.offset;
  if (!shape.includes(0)) {
    for (let axis = 0; axis < starts.length; axis++) offset += starts[axis] * layout.strides[axis];
  }
  return new Layout(shape, strides, offset);
}

/** `length` entries of one axis, from `start`. */
export function narrowLayout(layout: Layout, axis: number, start: number, length: number): Layout {
  const skipped = length === 0 || layout.numel === 0 ? 0 : start * layout.strides[axis];
  return new Layout(layout.shape.with(axis, length), layout.strides, layout.offset + skipped);
}

/** One entry of an axis, without that axis. */
export function selectLayout(layout: Layout, axis: number, index: number): Layout {
  const skipped = layout.numel === 0 ? 0 : index * layout.strides[axis];
  return new Layout(
    layout.shape.toSpliced(axis, 1),
    layout.strides.toSpliced(axis, 1),
    layout.offset + skipped,
  );
}

/** Each of `axes` walked from its far end. */
export function flipLayout(layout: Layout, axes: readonly number[]): Layout {
  if (layout.numel <= 1) return layout;
  const strides = layout.strides.slice();
  let offset = layout.offset;
  for (const axis of axes) {
    offset += (layout.shape[axis] - 1) * strides[axis];
    strides[axis] = 0 - strides[axis];
  }
  return new Layout(layout.shape, strides, offset);
}

/** The diagonal of two axes as the last axis of `shape`, `shift` places above the main one. */
export function diagonalLayout(
  layout: Layout,
  shape: Shape,
  shift: number,
  rows: number,
  columns: number,
): Layout {
  const strides = layout.strides.filter((_, axis) => axis !== rows && axis !== columns);
  strides.push(layout.strides[rows] + layout.strides[columns]);
  const skipped = shape.includes(0) ? 0 : Math.abs(shift) * layout.strides[shift < 0 ? rows : columns];
  return new Layout(shape, strides, layout.offset + skipped);
}

/** A layout without gaps whose axes lie in memory in the same order as those of `layout`. */
export function packedLike(layout: Layout): Layout {
  const { shape } = layout;
  if (layout.isContiguous) return Layout.rowMajor(shape);
  const reach = (axis: number): number => (shape[axis] > 1 ? Math.abs(layout.strides[axis]) : 0);
  const axes = [...shape.keys()];
  const moving = axes.filter((axis) => reach(axis) > 0).sort((left, right) => reach(right) - reach(left));
  // An axis that does not move through memory keeps its place.
  const order = axes.map((axis) => (reach(axis) > 0 ? (moving.shift() ?? axis) : axis));
  return Layout.rowMajor(order.map((axis) => shape[axis])).pickAxes(axes.map((axis) => order.indexOf(axis)));
}
