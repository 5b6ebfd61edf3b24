import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { reshapeShape } from "./reshape.js";
import { resolveRealAxis } from "./select.js";

/** The shape with one axis reshaped to `sizes`. */
export function unflattenShape(shape: Shape, axis: unknown, sizes: unknown): Shape {
  const position = resolveRealAxis("unflatten", shape, axis);
  if (Array.isArray(sizes) && sizes.length === 0) throw new ShapeError("unflatten: needs at least one size");
  const parts = reshapeShape("unflatten", [shape[position]], sizes);
  return checkLimits("unflatten", shape.toSpliced(position, 1, ...parts));
}
