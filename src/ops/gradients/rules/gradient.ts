import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { showShape } from "../../../core/show.js";
import { elementCount, sameShape } from "../../../core/rules/sizes.js";

/** Only a tensor of one element has an obvious gradient to start from. */
export function checkImplicitSeed(shape: Shape): void {
  if (elementCount(shape) !== 1) {
    throw new ShapeError(
      `backward: ${showShape(shape)} is not a scalar. Reduce it with sum() or mean(), or pass a seed of its shape`,
    );
  }
}

export function checkGradientShape(operation: string, shape: Shape, gradient: Shape): void {
  if (!sameShape(shape, gradient)) {
    throw new ShapeError(
      `${operation}: a gradient has the shape of its tensor: ${showShape(gradient)} given for ${showShape(shape)}`,
    );
  }
}
