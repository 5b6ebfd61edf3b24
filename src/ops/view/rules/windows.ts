import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, checkSize } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { checkAnyToJoin } from "../../copy/rules/join.js";
import { checkAtLeast } from "./select.js";

/** The shape with the number of windows along `axis`, and their size as a new last axis. */
export function unfoldShape(shape: Shape, axis: number, givenSize: unknown, step: unknown): Shape {
  const size = checkSize("unfold", givenSize);
  if (size > shape[axis]) {
    throw new ShapeError(
      `unfold: the window is larger than the axis (${size} and ${shape[axis]}) in ${showShape(shape)}`,
    );
  }
  const count = Math.floor((shape[axis] - size) / checkAtLeast("unfold", "the step", step, 1)) + 1;
  return checkLimits("unfold", [...shape.with(axis, count), size]);
}

/** The length of each vector. A tensor of rank 0 counts as a vector of one. */
export function meshgridShape(shapes: readonly Shape[]): Shape {
  checkAnyToJoin("meshgrid", shapes.length);
  const other = shapes.find(({ length }) => length > 1);
  if (other) throw new ShapeError(`meshgrid: operands must be vectors; got ${showShape(other)}`);
  return checkLimits(
    "meshgrid",
    shapes.map(([size = 1]) => size),
  );
}
