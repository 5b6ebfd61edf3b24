import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxes } from "../../../core/rules/axis.js";
import { showShape } from "../../../core/show.js";

/** For each axis of the result, the axis of `shape` that it comes from. */
export function permuteOrder(shape: Shape, axes: unknown): number[] {
  if (Array.isArray(axes) && axes.length !== shape.length) {
    throw new ShapeError(
      `permute: the order must list every axis once: ${showShape(axes)} for ${showShape(shape)}`,
    );
  }
  return resolveAxes("permute", shape, axes);
}
