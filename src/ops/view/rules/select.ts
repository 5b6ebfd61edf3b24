import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxis } from "../../../core/rules/axis.js";
import { showShape, showValue } from "../../../core/show.js";

/** The position of an axis that must really be there, which a rank-0 tensor lacks. */
export function resolveRealAxis(operation: string, shape: Shape, axis: unknown): number {
  if (shape.length === 0) throw new ShapeError(`${operation}: needs at least 1 axis; got []`);
  return resolveAxis(operation, shape, axis);
}

/** A caller's index, start or offset, which may be negative. `what` names it, with its article. */
export function checkWholeNumber(operation: string, what: string, value: unknown): number {
  if (typeof value === "number" && Number.isInteger(value)) return value + 0; // turns -0 into 0
  throw new ShapeError(`${operation}: ${what} must be a whole number; got ${showValue(value)}`);
}

export function indexRefusal(
  operation: string,
  shape: Shape,
  axis: number,
  index: number | bigint,
): ShapeError {
  return new ShapeError(
    `${operation}: index ${index} is out of range for size ${shape[axis]} in ${showShape(shape)}`,
  );
}

/** A caller's count of something, which is `least` or more. `what` names it, with its article. */
export function checkAtLeast(operation: string, what: string, value: unknown, least: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least) return value + 0;
  throw new ShapeError(
    `${operation}: ${what} must be a whole number, ${least} or more; got ${showValue(value)}`,
  );
}

/** The position along `axis` of a possibly negative index. */
export function resolveIndex(operation: string, shape: Shape, axis: number, index: unknown): number {
  const given = checkWholeNumber(operation, "an index", index);
  const size = shape[axis];
  if (given < -size || given >= size) throw indexRefusal(operation, shape, axis, given);
  return given < 0 ? given + size : given;
}
