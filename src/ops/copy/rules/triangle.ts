import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { showShape } from "../../../core/show.js";

/** Refuses a shape that is neither a matrix nor a batch of them. */
export function checkMatrices(operation: string, shape: Shape): void {
  if (shape.length < 2) throw new ShapeError(`${operation}: needs at least 2 axes; got ${showShape(shape)}`);
}
