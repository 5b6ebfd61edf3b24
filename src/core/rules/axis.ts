import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../errors.js";
import { showShape, showValue } from "../show.js";

function resolve(operation: string, shape: Shape, axis: unknown, positions: number): number {
  if (typeof axis !== "number") {
    throw new ShapeError(`${operation}: an axis is a whole number; got ${showValue(axis)}`);
  }
  if (!Number.isInteger(axis) || axis < -positions || axis >= positions) {
    throw new ShapeError(
      `${operation}: axis ${axis} is out of range (-${positions} to ${positions - 1}) for ${showShape(shape)}`,
    );
  }
  return axis < 0 ? axis + positions : Math.abs(axis);
}

/** The position of a possibly negative axis. As in PyTorch, a rank-0 tensor accepts 0 and -1. */
export function resolveAxis(operation: string, shape: Shape, axis: unknown): number {
  return resolve(operation, shape, axis, Math.max(shape.length, 1));
}

/** Where a new axis goes: one more position is valid than the shape has axes. */
export function resolveNewAxis(operation: string, shape: Shape, axis: unknown): number {
  return resolve(operation, shape, axis, shape.length + 1);
}

/** The positions of a list of distinct axes, in the order given. */
export function resolveAxes(operation: string, shape: Shape, axes: unknown): number[] {
  if (!Array.isArray(axes)) {
    throw new ShapeError(`${operation}: axes are an array, such as [0, 1]; got ${showValue(axes)}`);
  }
  const positions: number[] = [];
  for (const axis of axes) {
    const position = resolveAxis(operation, shape, axis);
    if (positions.includes(position)) {
      throw new ShapeError(`${operation}: axis ${position} appears twice in ${showShape(axes)}`);
    }
    positions.push(position);
  }
  return positions;
}
