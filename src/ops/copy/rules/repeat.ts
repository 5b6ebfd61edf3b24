import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** Each size times its count, aligned from the right. Spare counts make new leading axes. */
export function repeatShape(operation: string, shape: Shape, counts: Shape): Shape {
  const lead = counts.length - shape.length;
  if (lead < 0) {
    throw new ShapeError(
      `${operation}: needs a count for every axis: ${showShape(shape)} by ${showShape(counts)}`,
    );
  }
  return checkLimits(
    operation,
    counts.map((count, axis) => count * (shape[axis - lead] ?? 1)),
  );
}
