// Works out which elements of a storage an index or a mask names, for the kernels `take` and `put`.
import type { Shape } from "../../types/shape.js";
import { Layout } from "../core/layout.js";
import type { Selection } from "./kernels.js";
import { forEachOffset, planLoops } from "./plan.js";

/** All of a layout, in row-major order, in runs as long as it allows. */
function selectAll(layout: Layout): Selection {
  const plan = planLoops(layout.shape, [Layout.rowMajor(layout.shape), layout]);
  const inner = plan.sizes.length - 1;
  const length = plan.sizes[inner];
  const starts = new Int32Array(length === 0 ? 0 : layout.numel / length);
  let run = 0;
  forEachOffset(plan, 1, (offsets) => (starts[run++] = offsets[1]));
  return { starts, length, step: plan.strides[1][inner] };
}

/** The offset of each element of a layout, in row-major order. */
function offsetsOf(layout: Layout): Int32Array {
  const { starts, length, step } = selectAll(layout);
  const offsets = new Int32Array(layout.numel);
  for (let run = 0, slot = 0; run < starts.length; run++) {
    for (let along = 0; along < length; along++) offsets[slot++] = starts[run] + along * step;
  }
  return offsets;
}

/** Whole slices of a layout, at each of `positions` along an axis. */
export function selectSlices(layout: Layout, axis: number, positions: Int32Array): Selection {
  const { shape, strides, offset } = layout;
  if (layout.numel === 0 || positions.length === 0) return { starts: new Int32Array(0), length: 0, step: 1 };
  const before = offsetsOf(new Layout(shape.slice(0, axis), strides.slice(0, axis), offset));
  const after = selectAll(new Layout(shape.slice(axis + 1), strides.slice(axis + 1), 0));
  const starts = new Int32Array(before.length * positions.length * after.starts.length);
  const stride = strides[axis];
  for (let outer = 0, run = 0; outer < before.length; outer++) {
    for (let chosen = 0; chosen < positions.length; chosen++) {
      const slice = before[outer] + positions[chosen] * stride;
      for (let inner = 0; inner < after.starts.length; inner++) starts[run++] = slice + after.starts[inner];
    }
  }
  return { starts, length: after.length, step: after.step };
}

/** One element for each index of `shape`: the one at that same index, but at its own position along `axis`. */
export function selectElements(layout: Layout, axis: number, shape: Shape, positions: Int32Array): Selection {
  const stride = layout.strides[axis];
  const starts = offsetsOf(new Layout(shape, layout.strides.with(axis, 0), layout.offset));
  for (let slot = 0; slot < starts.length; slot++) starts[slot] += positions[slot] * stride;
  return { starts, length: 1, step: 1 };
}

/** Which of the first `count` flags are set. */
export function positionsOfFlags(flags: ArrayLike<number | bigint>, count: number): Int32Array {
  let found = 0;
  for (let slot = 0; slot < count; slot++) if (flags[slot]) found++;
  const positions = new Int32Array(found);
  for (let slot = 0, next = 0; next < found; slot++) if (flags[slot]) positions[next++] = slot;
  return positions;
}

/** For each row-major position in `shape`, its index along every axis. */
export function coordinatesOf(positions: Int32Array, shape: Shape): Int32Array {
  const rank = shape.length;
  const coordinates = new Int32Array(positions.length * rank);
  for (let row = 0; row < positions.length; row++) {
    for (let axis = rank - 1, rest = positions[row]; axis >= 0; axis--) {
      coordinates[row * rank + axis] = rest % shape[axis];
      rest = Math.floor(rest / shape[axis]);
    }
  }
  return coordinates;
}

/** Copies values into `positions` until one is outside `0 … size - 1`. Gives that one's place, or -1. */
export function copyInRange(values: ArrayLike<number | bigint>, size: number, positions: Int32Array): number {
  for (let slot = 0; slot < positions.length; slot++) {
    const value = Number(values[slot]);
    if (value < 0 || value >= size) return slot;
    positions[slot] = value;
  }
  return -1;
}
