import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";

export function checkMatrixAxes(operation: string, shape: Shape): void {
  if (shape.length < 2) throw new ShapeError(`${operation}: needs at least 2 axes; got ${showShape(shape)}`);
}

export function checkSquare(operation: string, shape: Shape): void {
  const [rows, columns] = shape.slice(-2);
  if (rows !== columns) {
    throw new ShapeError(
      `${operation}: the matrix must be square (${rows} and ${columns}): ${showShape(shape)}`,
    );
  }
}
