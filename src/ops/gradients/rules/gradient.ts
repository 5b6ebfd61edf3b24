import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, elementCount, sameShape } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

const SEED_ADVICE: Readonly<Record<string, string>> = {
  backward: ", or pass a seed of its shape",
  grad: ", or pass gradOutputs of its shape",
};

/** Only a tensor of one element has an obvious gradient to start from. */
export function checkImplicitSeed(operation: string, shape: Shape): void {
  if (elementCount(shape) !== 1) {
    throw new ShapeError(
      `${operation}: ${showShape(shape)} is not a scalar. Reduce it with sum() or mean()${SEED_ADVICE[operation] ?? ""}`,
    );
  }
}

/** The output's axes, and then the input's. */
export function jacobianShape(operation: string, output: Shape, input: Shape): Shape {
  return checkLimits(operation, [...output, ...input]);
}

export function checkGradientShape(operation: string, shape: Shape, gradient: Shape): void {
  if (!sameShape(shape, gradient)) {
    throw new ShapeError(
      `${operation}: a gradient has the shape of its tensor: ${showShape(gradient)} given for ${showShape(shape)}`,
    );
  }
}
