import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxis } from "../../../core/rules/axis.js";
import { checkSize } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** Refuses a count of elements that an axis does not have. */
export function checkCountFits(operation: string, shape: Shape, axis: number, count: number): void {
  const size = shape[axis] ?? 1;
  if (count > size) {
    throw new ShapeError(
      `${operation}: k is larger than the axis (${count} and ${size}) in ${showShape(shape)}`,
    );
  }
}

/** The shape with `count` elements along `axis`. A rank-0 tensor stays as it is. */
export function topkShape(shape: Shape, count: unknown, axis: unknown): Shape {
  const position = resolveAxis("topk", shape, axis);
  const wanted = checkSize("topk", count);
  checkCountFits("topk", shape, position, wanted);
  return shape.length === 0 ? shape : shape.with(position, wanted);
}
