import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";

export function checkFeatures(shape: Shape, width: number): void {
  if (shape.length === 2 && shape[1] === width) return;
  throw new ShapeError(
    `inverseTransform: expected features of shape [rows, ${width}]; got ${showShape(shape)}`,
  );
}

export function checkClassIndexShape(shape: Shape): void {
  if (shape.length <= 1) return;
  throw new ShapeError(
    `decode: expected a vector of indices; got ${showShape(shape)}. Take argmax of the scores first`,
  );
}
