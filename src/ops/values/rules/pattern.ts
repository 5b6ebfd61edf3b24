import type { DType } from "../../../../types/dtype.js";
import type { ShapePattern } from "../../../../types/rules/values/pattern.js";
import type { Shape } from "../../../../types/shape.js";
import { DTypeError, ShapeError } from "../../../core/errors.js";
import { checkSize } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";

/** A private copy of a caller's pattern. */
export function checkPattern(operation: string, pattern: unknown): ShapePattern {
  if (!Array.isArray(pattern)) {
    throw new ShapeError(
      `${operation}: a pattern is an array of sizes, names and nulls, such as ["batch", 3]; got ${showValue(pattern)}`,
    );
  }
  return Array.from(pattern, (entry: unknown) =>
    entry === null || typeof entry === "string" ? entry : checkSize(operation, entry),
  );
}

/** Why `shape` does not match, or `undefined` if it does. `named` carries names from one match to the next. */
export function patternProblem(
  shape: Shape,
  pattern: ShapePattern,
  named = new Map<string, number>(),
): string | undefined {
  if (shape.length !== pattern.length) return "ranks differ";
  for (const [axis, entry] of pattern.entries()) {
    const size = shape[axis];
    if (typeof entry === "number" && entry !== size) return `sizes differ (${entry} and ${size})`;
    if (typeof entry !== "string") continue;
    const earlier = named.get(entry);
    // The rest of the pattern is searched now, so that problems are found in the order that the type finds them.
    const later = shape.find((other, at) => at > axis && pattern[at] === entry && other !== size);
    if (earlier !== undefined && earlier !== size)
      return `one name, ${entry}, has two sizes (${earlier} and ${size})`;
    if (later !== undefined) return `one name, ${entry}, has two sizes (${size} and ${later})`;
    named.set(entry, size);
  }
  return undefined;
}

/** Refuses a shape that does not match a checked pattern. */
export function matchPattern(
  operation: string,
  shape: Shape,
  pattern: ShapePattern,
  named?: Map<string, number>,
): void {
  const problem = patternProblem(shape, pattern, named);
  if (problem === undefined) return;
  const expected = pattern.map((entry) => entry ?? "?").join(", ");
  throw new ShapeError(`${operation}: ${problem}: expected [${expected}], got ${showShape(shape)}`);
}

export function matchDType(operation: string, actual: DType, expected: DType): void {
  if (actual !== expected) throw new DTypeError(`${operation}: expected dtype ${expected}, got ${actual}`);
}
