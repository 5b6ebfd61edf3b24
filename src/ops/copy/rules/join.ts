import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveNewAxis } from "../../../core/rules/axis.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { resolveRealAxis } from "../../view/rules/select.js";

export function checkAnyToJoin(operation: string, count: number): void {
  if (count === 0) throw new ShapeError(`${operation}: needs at least 1 tensor`);
}

/** Refuses a shape that differs from the first, other than along `freeAxis`. */
function checkAlike(operation: string, shapes: readonly Shape[], hint: string, freeAxis?: number): void {
  const [first] = shapes;
  for (const shape of shapes) {
    const axis = first.findIndex((size, other) => other !== freeAxis && size !== shape[other]);
    if (shape.length === first.length && axis < 0) continue;
    const both = `${showShape(first)} with ${showShape(shape)}`;
    if (shape.length !== first.length) throw new ShapeError(`${operation}: ranks differ: ${both}`);
    throw new ShapeError(`${operation}: sizes differ (${first[axis]} and ${shape[axis]}): ${both}. ${hint}`);
  }
}

/** The shapes' common sizes, with their sum along `axis`. */
export function catShape(shapes: readonly Shape[], axis: number): Shape {
  checkAlike("cat", shapes, "Only the joined axis may differ", axis);
  return checkLimits(
    "cat",
    shapes[0].with(
      axis,
      shapes.reduce((total, shape) => total + shape[axis], 0),
    ),
  );
}

/** The shapes' common sizes, with their number inserted at `axis`. */
export function stackShape(shapes: readonly Shape[], axis: unknown): Shape {
  checkAlike("stack", shapes, "Use cat to join along an existing axis");
  return checkLimits(
    "stack",
    shapes[0].toSpliced(resolveNewAxis("stack", shapes[0], axis), 0, shapes.length),
  );
}

/** With no entry to try, nothing says what shape the results of `mapAlong` have. */
export function checkMappedAxis(shape: Shape, axis: number): void {
  if (shape[resolveRealAxis("mapAlong", shape, axis)] === 0) {
    throw new ShapeError(`mapAlong: cannot map an axis of size 0 in ${showShape(shape)}`);
  }
}
