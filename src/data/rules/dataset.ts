import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";

/** The number of rows that all the shapes share. */
export function sharedRows(shapes: readonly Shape[]): number {
  const [reference] = shapes;
  for (const shape of shapes) {
    if (shape.length === 0)
      throw new ShapeError("TensorDataset: needs at least 1 axis, for the rows; got []");
    if (shape[0] !== reference[0]) {
      throw new ShapeError(
        `TensorDataset: row counts differ (${reference[0]} and ${shape[0]}): ${showShape(reference)} and ${showShape(shape)}`,
      );
    }
  }
  return reference[0];
}
