// Whether two layouts of one storage can get in each other's way during a write.
import { Layout } from "./layout.js";

/** Whether several indices name one element, as in an expanded view. */
export function repeatsElements({ shape, strides, numel }: Layout): boolean {
  if (numel === 0) return false;
  for (let axis = 0; axis < shape.length; axis++) if (strides[axis] === 0 && shape[axis] > 1) return true;
  return false;
}

/** `layout` with each expanded axis back at size 1, or itself if it has none. */
export function withoutRepeats(layout: Layout): Layout {
  if (!repeatsElements(layout)) return layout;
  const { shape, strides, offset } = layout;
  return new Layout(
    shape.map((size, axis) => (strides[axis] === 0 ? 1 : size)),
    strides,
    offset,
  );
}

/**
 * Whether an elementwise write to `target` might change an element of `source` before it is read.
 * It may say yes of views that interleave in an intricate way, which costs only a copy.
 */
export function mayClobber(target: Layout, source: Layout): boolean {
  if (target.numel === 0 || inStep(target, source) || areApart(target, source, Infinity)) return false;
  // Two columns of a matrix span the same range, but never meet within a row.
  return !target.strides.some((stride) => stride !== 0 && areApart(target, source, Math.abs(stride)));
}

/** Whether `source`, broadcast to `target`, reads each element just where it is written. */
function inStep(target: Layout, source: Layout): boolean {
  if (target === source) return true;
  if (target.offset !== source.offset || source.shape.length > target.shape.length) return false;
  const { strides } = source.broadcastTo(target.shape);
  return target.shape.every((size, axis) => size === 1 || strides[axis] === target.strides[axis]);
}

/** Whether the positions of two layouts, modulo `period`, lie in separate ranges. */
function areApart(first: Layout, second: Layout, period: number): boolean {
  const [firstStart, firstEnd] = span(first, period);
  const [secondStart, secondEnd] = span(second, period);
  if (period === Infinity) return firstEnd < secondStart || secondEnd < firstStart;
  const gap = (((secondStart - firstStart) % period) + period) % period;
  return firstEnd - firstStart < gap && gap + secondEnd - secondStart < period;
}

/** The lowest and highest position, leaving out the axes that move by whole periods. */
function span({ shape, strides, offset }: Layout, period: number): [number, number] {
  let [lowest, highest] = [offset, offset];
  for (const [axis, stride] of strides.entries()) {
    if (stride % period === 0) continue;
    if (stride < 0) lowest += stride * (shape[axis] - 1);
    else highest += stride * (shape[axis] - 1);
  }
  return [lowest, highest];
}
