// Compares two runs of elements, for assertClose, gradcheck and the matchers.
import type { Shape } from "../../types/shape.js";
import { showValue } from "../core/show.js";

type Elements = ArrayLike<number | bigint>;

export interface Tolerance {
  readonly rtol: number;
  readonly atol: number;
  readonly equalNan: boolean;
}

export interface Difference {
  /** How many elements are not close. */
  readonly count: number;
  /** The row-major position of the one that is furthest beyond its allowance. */
  readonly position: number;
  readonly distance: number;
  readonly allowed: number;
}

export function checkTolerance(operation: string, name: string, value: unknown): number {
  if (typeof value === "number" && value >= 0 && value < Infinity) return value;
  throw new RangeError(`${operation}: ${name} must be a finite number, 0 or more; got ${showValue(value)}`);
}

function distanceBetween(actual: number | bigint, expected: number | bigint, equalNan: boolean): number {
  if (actual === expected || (equalNan && Number.isNaN(actual) && Number.isNaN(expected))) return 0;
  const bothExact = typeof actual === "bigint" && typeof expected === "bigint";
  const distance = Math.abs(bothExact ? Number(actual - expected) : Number(actual) - Number(expected));
  return Number.isNaN(distance) ? Infinity : distance;
}

/** What breaks `|actual - expected| <= atol + rtol * |expected|`, if anything does. */
export function findDifference(
  actual: Elements,
  expected: Elements,
  tolerance: Tolerance,
): Difference | undefined {
  let count = 0;
  let worst = { position: 0, distance: 0, allowed: 0 };
  for (let position = 0; position < actual.length; position++) {
    const distance = distanceBetween(actual[position], expected[position], tolerance.equalNan);
    const size = Math.abs(Number(expected[position]));
    const allowed = Number.isFinite(size) ? tolerance.atol + tolerance.rtol * size : 0;
    if (distance <= allowed) continue;
    count++;
    if (distance - allowed > worst.distance - worst.allowed) worst = { position, distance, allowed };
  }
  return count === 0 ? undefined : { count, ...worst };
}

/** The index of the element at a row-major position. */
export function indexAt(shape: Shape, position: number): number[] {
  const index = shape.slice();
  for (let axis = shape.length - 1, rest = position; axis >= 0; axis--) {
    index[axis] = rest % shape[axis];
    rest = Math.floor(rest / shape[axis]);
  }
  return index;
}
