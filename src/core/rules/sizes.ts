import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../errors.js";
import { showShape, showValue } from "../show.js";

/** The most axes that a tensor can have. */
export const MAX_RANK = 16;

/** The most elements that a tensor can have, so that every element index fits a signed 32-bit integer. */
export const MAX_ELEMENTS: number = 2 ** 31 - 1;

export function elementCount(shape: Shape): number {
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis];
  return count;
}

export function sameShape(left: Shape, right: Shape): boolean {
  if (left.length !== right.length) return false;
  for (let axis = 0; axis < left.length; axis++) if (left[axis] !== right[axis]) return false;
  return true;
}

/** Refuses a result shape that is beyond the limits. */
export function checkLimits(operation: string, shape: Shape): Shape {
  checkRank(operation, shape.length);
  // Sizes of 0 count as 1 here, or an empty tensor could have absurd strides.
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis] || 1;
  if (count > MAX_ELEMENTS) {
    throw new ShapeError(`${operation}: ${showShape(shape)} is beyond the limit of ${MAX_ELEMENTS} elements`);
  }
  return shape;
}

function checkRank(operation: string, rank: number): void {
  if (rank > MAX_RANK) throw new ShapeError(`${operation}: a tensor has at most ${MAX_RANK} axes`);
}

/** A private copy of a caller's list of sizes. With `placeholder`, -1 is let through. */
export function checkSizes(operation: string, sizes: unknown, placeholder = false): number[] {
  if (!Array.isArray(sizes)) {
    throw new ShapeError(
      `${operation}: a shape is an array of sizes, such as [2, 3]; got ${showValue(sizes)}`,
    );
  }
  checkRank(operation, sizes.length);
  const copy: number[] = [];
  for (const size of sizes) copy.push(placeholder && size === -1 ? -1 : checkSize(operation, size));
  return copy;
}

/** One size from a caller. */
export function checkSize(operation: string, size: unknown): number {
  if (typeof size !== "number" || !Number.isInteger(size) || size < 0) {
    throw new ShapeError(`${operation}: a size must be a whole number, 0 or more; got ${showValue(size)}`);
  }
  return Math.abs(size); // turns -0 into 0
}

/** A private copy of a caller's shape for a new tensor. */
export function checkShape(operation: string, shape: unknown): Shape {
  return checkLimits(operation, checkSizes(operation, shape));
}
