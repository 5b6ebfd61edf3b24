import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { checkSize, sameShape } from "../../core/rules/sizes.js";
import { showShape } from "../../core/show.js";

/** How many points a transform has: `given`, or by default `own`. */
export function pointCount(operation: string, shape: Shape, own: number, given: unknown): number {
  const count = given === undefined ? own : checkSize(operation, given);
  if (count < 1)
    throw new ShapeError(
      `${operation}: needs at least 1 point; got ${Math.max(count, 0)} for ${showShape(shape)}`,
    );
  return count;
}

/** How many frequencies a real signal has that are not the mirror of another. */
export function halfSpectrum(points: number): number {
  return Math.floor(points / 2) + 1;
}

export function checkParts(operation: string, real: Shape, imag: Shape): void {
  if (!sameShape(real, imag)) {
    throw new ShapeError(
      `${operation}: real and imag must have one shape: ${showShape(real)} and ${showShape(imag)}`,
    );
  }
}
