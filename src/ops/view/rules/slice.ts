import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";
import type { Run } from "../../../core/view-layouts.js";
import { resolveIndex } from "./select.js";

const NEW_AXIS: Run = { axis: undefined, length: 1, step: 1 };
const RANGE = /^ *(?:(-?\d+) *)?: *(?:(-?\d+) *)?(?:: *(?:(-?\d+) *)?)?$/;

/** Python's reading of `start:stop:step` on an axis of `size` entries. */
function readRange(
  operation: string,
  text: unknown,
  size: number,
): { start: number; length: number; step: number } {
  const parts = typeof text === "string" ? RANGE.exec(text) : null;
  if (parts === null) {
    // Single quotes, as in the compile-time message, where double ones would print escaped.
    const shown = typeof text === "string" && text.length <= 40 ? `'${text}'` : showValue(text);
    throw new ShapeError(
      `${operation}: cannot read ${shown}. Each argument is a number, 'start:stop:step', '...' or null`,
    );
  }
  const step = Number(parts[3] ?? 1);
  if (step === 0) throw new ShapeError(`${operation}: the step cannot be 0 in '${parts[0]}'`);
  // Going backward, -1 is the place before the first entry.
  const [lowest, highest] = step > 0 ? [0, size] : [-1, size - 1];
  const place = (bound: string | undefined, otherwise: number): number => {
    if (bound === undefined) return otherwise;
    const index = Number(bound);
    return Math.min(Math.max(index < 0 ? index + size : index, lowest), highest);
  };
  const start = place(parts[1], step > 0 ? lowest : highest);
  const stop = place(parts[2], step > 0 ? highest : lowest);
  const span = step > 0 ? stop - start : start - stop;
  return { start, length: span > 0 ? Math.floor((span - 1) / Math.abs(step)) + 1 : 0, step };
}

/** How many axes no argument mentions, which is what "..." stands for. */
export function countSpare(operation: string, shape: Shape, indices: readonly unknown[]): number {
  let spare = shape.length;
  let hasDots = false;
  for (const index of indices) {
    if (index === "...") {
      if (hasDots) throw new ShapeError(`${operation}: only one argument can be '...'`);
      hasDots = true;
    } else if (index !== null && --spare < 0) {
      throw new ShapeError(`${operation}: more indices than axes in ${showShape(shape)}`);
    }
  }
  return spare;
}

/** Where a slice starts on each axis of `shape`, and the axes of the result. */
export function sliceRuns(
  operation: string,
  shape: Shape,
  indices: readonly unknown[],
): { starts: number[]; runs: Run[] } {
  const spare = countSpare(operation, shape, indices);
  const starts: number[] = [];
  const runs: Run[] = [];
  const keepWhole = (count: number): void => {
    for (let kept = 0; kept < count; kept++) {
      runs.push({ axis: starts.length, length: shape[starts.length], step: 1 });
      starts.push(0);
    }
  };
  for (const index of indices) {
    const axis = starts.length;
    if (index === null) runs.push(NEW_AXIS);
    else if (index === "...") keepWhole(spare);
    else if (index === ":") keepWhole(1);
    else if (typeof index === "number") starts.push(resolveIndex(operation, shape, axis, index));
    else {
      const { start, length, step } = readRange(operation, index, shape[axis]);
      starts.push(start);
      runs.push({ axis, length, step });
    }
  }
  keepWhole(shape.length - starts.length);
  if (runs.length > shape.length) {
    checkLimits(
      operation,
      runs.map((run) => run.length),
    );
  }
  return { starts, runs };
}
