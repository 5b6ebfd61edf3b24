import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxes } from "../../../core/rules/axis.js";
import { showShape } from "../../../core/show.js";
import { checkWholeNumber } from "./select.js";

/** The two axes that a diagonal crosses, and the shape with the diagonal in place of them, at the end. */
export function diagonalShape(
  shape: Shape,
  offset: number,
  rowAxis: unknown,
  columnAxis: unknown,
): { rows: number; columns: number; sizes: Shape } {
  if (shape.length < 2) throw new ShapeError(`diagonal: needs at least 2 axes; got ${showShape(shape)}`);
  checkWholeNumber("diagonal", "the offset", offset);
  const [rows, columns] = resolveAxes("diagonal", shape, [rowAxis, columnAxis]);
  const length = Math.min(shape[rows] + Math.min(offset, 0), shape[columns] - Math.max(offset, 0));
  const others = shape.filter((_, axis) => axis !== rows && axis !== columns);
  return { rows, columns, sizes: [...others, Math.max(length, 0)] };
}
