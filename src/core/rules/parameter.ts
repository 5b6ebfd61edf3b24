import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { DTypeError, ShapeError } from "../errors.js";
import { showShape } from "../show.js";
import { sameShape } from "./sizes.js";

/** Refuses a weight, bias or target, called `role`, of any shape but `expected`. */
export function checkParameterShape(operation: string, role: string, shape: Shape, expected: Shape): void {
  if (!sameShape(shape, expected)) {
    throw new ShapeError(`${operation}: the ${role} must be ${showShape(expected)}; got ${showShape(shape)}`);
  }
}

/** Refuses a tensor whose dtype is not the input's. */
export function checkParameterDType(operation: string, role: string, dtype: DType, input: DType): void {
  if (dtype !== input) {
    throw new DTypeError(
      `${operation}: the ${role} is ${dtype}, but the input is ${input}. Convert with to(dtype)`,
    );
  }
}

/** The error for a tensor with the wrong number of axes. `axes` names those that it should have. */
export function wrongAxes(operation: string, role: string, axes: string, shape: Shape): ShapeError {
  return new ShapeError(`${operation}: the ${role} must be ${axes}; got ${showShape(shape)}`);
}
