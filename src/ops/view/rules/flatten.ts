import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxis } from "../../../core/rules/axis.js";
import { elementCount } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** The shape with the axes from `start` to `end`, inclusive, merged into one. */
export function flattenShape(shape: Shape, start: number, end: number): Shape {
  const first = resolveAxis("flatten", shape, start);
  const last = resolveAxis("flatten", shape, end);
  if (first > last) {
    throw new ShapeError(`flatten: start axis ${start} comes after end axis ${end} in ${showShape(shape)}`);
  }
  return [...shape.slice(0, first), elementCount(shape.slice(first, last + 1)), ...shape.slice(last + 1)];
}
