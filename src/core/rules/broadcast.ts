import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../errors.js";
import { showShape } from "../show.js";
import { checkLimits } from "./sizes.js";

/** The broadcast of two lists of sizes, or the rightmost pair that clashes. */
export function stretch(left: Shape, right: Shape): number[] | { clash: [number, number] } {
  const sizes: number[] = [];
  for (let back = 1; back <= Math.max(left.length, right.length); back++) {
    const leftSize = left.at(-back) ?? 1;
    const rightSize = right.at(-back) ?? 1;
    if (leftSize !== rightSize && leftSize !== 1 && rightSize !== 1) return { clash: [leftSize, rightSize] };
    sizes.push(leftSize === 1 ? rightSize : leftSize);
  }
  return sizes.reverse();
}

/** The shape of an elementwise result. */
export function broadcastShape(operation: string, left: Shape, right: Shape): Shape {
  const sizes = stretch(left, right);
  if (Array.isArray(sizes)) return checkLimits(operation, sizes);
  throw new ShapeError(
    `${operation}: cannot broadcast (${sizes.clash.join(" and ")}): ${showShape(left)} with ${showShape(right)}. ` +
      "Aligned from the right, sizes must be equal or 1",
  );
}

/** Refuses a `source` that would have to enlarge `target`, as an in-place operand or a mask might. */
export function checkBroadcastsTo(operation: string, source: Shape, target: Shape): void {
  const lead = target.length - source.length;
  if (lead < 0 || source.some((size, axis) => size !== 1 && size !== target[lead + axis])) {
    throw new ShapeError(
      `${operation}: cannot broadcast ${showShape(source)} to ${showShape(target)}, whose shape is fixed`,
    );
  }
}
