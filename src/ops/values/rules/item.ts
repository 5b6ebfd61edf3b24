import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { elementCount } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** Refuses a tensor that does not have exactly one element. */
export function checkItem(shape: Shape): void {
  if (elementCount(shape) !== 1) {
    throw new ShapeError(`item: the tensor must have one element: ${showShape(shape)}. Use toArray()`);
  }
}
