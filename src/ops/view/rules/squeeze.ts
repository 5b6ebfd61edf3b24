import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxis } from "../../../core/rules/axis.js";
import { showShape } from "../../../core/show.js";

/** The shape without `axis`, which must have size 1; or without every axis of size 1. */
export function squeezeShape(shape: Shape, axis?: number): Shape {
  if (axis === undefined) return shape.filter((size) => size !== 1);
  const position = resolveAxis("squeeze", shape, axis);
  if (shape.length > 0 && shape[position] !== 1) {
    throw new ShapeError(`squeeze: axis ${axis} has size ${shape[position]}, not 1, in ${showShape(shape)}`);
  }
  return shape.toSpliced(position, 1);
}
