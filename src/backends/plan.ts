// Turns a shape and the layouts of its operands into as few nested loops as will visit every element.
import type { Shape } from "../../types/shape.js";
import type { Layout } from "../core/layout.js";

/** Nested loops, outermost first. There is always at least one, and an empty shape is one loop of size 0. */
export interface LoopPlan {
  readonly sizes: readonly number[];
  /** For each operand, its step in each loop, in elements. */
  readonly strides: readonly (readonly number[])[];
  /** For each operand, where its first element lies. */
  readonly offsets: readonly number[];
}

/** The stride of `layout` along an axis of the shape, of rank `rank`, that it is broadcast to. */
function strideAlong(layout: Layout, axis: number, rank: number): number {
  const own = axis - rank + layout.shape.length;
  return own < 0 || layout.shape[own] === 1 ? 0 : layout.strides[own];
}

/** Whether `axis` should loop inside `other`. The first operand that moves along both decides. */
function belongsInside(layouts: readonly Layout[], axis: number, other: number, rank: number): boolean {
  for (const layout of layouts) {
    const step = Math.abs(strideAlong(layout, axis, rank));
    const otherStep = Math.abs(strideAlong(layout, other, rank));
    if (step !== 0 && otherStep !== 0 && step !== otherStep) return step < otherStep;
  }
  return false;
}

/** The axes that are longer than 1, with the smallest stride last. */
function orderAxes(shape: Shape, layouts: readonly Layout[]): number[] {
  const axes: number[] = [];
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] === 1) continue;
    let slot = axes.length;
    for (; slot > 0 && belongsInside(layouts, axes[slot - 1], axis, shape.length); slot--) {
      axes[slot] = axes[slot - 1];
    }
    axes[slot] = axis;
  }
  return axes;
}

/**
 * Plans loops over `shape`, to which each layout broadcasts. The smallest stride of the first layout goes
 * innermost, and neighbouring axes merge where every operand allows it. A row-major first layout is therefore
 * visited in order.
 */
export function planLoops(shape: Shape, layouts: readonly Layout[]): LoopPlan {
  const rank = shape.length;
  const offsets = layouts.map((layout) => layout.offset);
  const axes = orderAxes(shape, layouts);
  if (axes.length === 0 || shape.includes(0)) {
    return { sizes: [axes.length === 0 ? 1 : 0], strides: layouts.map(() => [1]), offsets };
  }
  const sizes: number[] = [];
  const strides = layouts.map((): number[] => []);
  for (const axis of axes) {
    const last = sizes.length - 1;
    let merges = last >= 0;
    for (let operand = 0; merges && operand < layouts.length; operand++) {
      merges = strides[operand][last] === strideAlong(layouts[operand], axis, rank) * shape[axis];
    }
    const loop = merges ? last : last + 1;
    sizes[loop] = merges ? sizes[last] * shape[axis] : shape[axis];
    for (let operand = 0; operand < layouts.length; operand++) {
      strides[operand][loop] = strideAlong(layouts[operand], axis, rank);
    }
  }
  return { sizes, strides, offsets };
}

/**
 * Runs all but the innermost `innerLoops` loops of a plan, and leaves those to `visit`. It is given each
 * operand's offset, in an array that is reused between calls.
 */
export function forEachOffset(
  plan: LoopPlan,
  innerLoops: number,
  visit: (offsets: readonly number[]) => void,
): void {
  const { sizes, strides } = plan;
  if (sizes[0] === 0) return;
  const offsets = plan.offsets.slice();
  const counters = sizes.map(() => 0);
  for (;;) {
    visit(offsets);
    let loop = sizes.length - innerLoops - 1;
    for (; loop >= 0; loop--) {
      const wraps = ++counters[loop] === sizes[loop];
      const steps = wraps ? 1 - sizes[loop] : 1;
      for (let operand = 0; operand < offsets.length; operand++) {
        offsets[operand] += steps * strides[operand][loop];
      }
      if (!wraps) break;
      counters[loop] = 0;
    }
    if (loop < 0) return;
  }
}

/** The axes of a batch of matrices without those of each matrix. */
export function batchOf(layout: Layout): Layout {
  return layout.pickAxes([...layout.shape.keys()].slice(0, -2));
}
