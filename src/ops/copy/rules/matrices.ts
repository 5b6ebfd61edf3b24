import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxes } from "../../../core/rules/axis.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { checkWholeNumber, resolveRealAxis } from "../../view/rules/select.js";
import { checkMatrices } from "./triangle.js";

/** The positions of the two axes that span a plane. */
export function planeOf(operation: string, shape: Shape, axes: unknown): number[] {
  checkMatrices(operation, shape);
  const positions = resolveAxes(operation, shape, axes);
  if (positions.length === 2) return positions;
  throw new ShapeError(`${operation}: a plane has 2 axes; got ${positions.length}`);
}

/** The shape with two axes in place of the last, long enough to hold it on a diagonal, and where they lie. */
export function diagEmbedShape(
  operation: string,
  shape: Shape,
  offset: unknown,
  axes: readonly unknown[],
): { shape: Shape; rows: number; columns: number } {
  const side =
    shape[resolveRealAxis(operation, shape, -1)] +
    Math.abs(checkWholeNumber(operation, "the offset", offset));
  const batch = shape.slice(0, -1);
  const [rows, columns] = resolveAxes(operation, [...batch, side, side], axes);
  const sizes = batch.toSpliced(Math.min(rows, columns), 0, side).toSpliced(Math.max(rows, columns), 0, side);
  return { shape: checkLimits(operation, sizes), rows, columns };
}
