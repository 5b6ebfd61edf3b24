import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxes, resolveAxis } from "../../../core/rules/axis.js";
import { showShape } from "../../../core/show.js";

/** The ascending positions that a reduction removes. As in PyTorch, no axis or an empty list means all. */
export function reducedAxes(operation: string, shape: Shape, axis: unknown): number[] {
  if (axis === undefined || (Array.isArray(axis) && axis.length === 0)) {
    return shape.map((_, position) => position);
  }
  const positions = Array.isArray(axis)
    ? resolveAxes(operation, shape, axis).sort((first, second) => first - second)
    : [resolveAxis(operation, shape, axis)];
  return shape.length === 0 ? [] : positions;
}

/** The shape without `axes`, or with 1 in their place. */
export function reduceShape(shape: Shape, axes: readonly number[], keepdim: boolean): Shape {
  return keepdim
    ? shape.map((size, axis) => (axes.includes(axis) ? 1 : size))
    : shape.filter((_, axis) => !axes.includes(axis));
}

/** Refuses an empty axis, for a reduction that picks one of the elements. */
export function checkNotEmpty(operation: string, shape: Shape, axes: readonly number[]): void {
  if (axes.some((axis) => shape[axis] === 0)) {
    throw new ShapeError(`${operation}: cannot reduce an axis of size 0 in ${showShape(shape)}`);
  }
}
