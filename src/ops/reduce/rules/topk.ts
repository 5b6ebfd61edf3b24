import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxis } from "../../../core/rules/axis.js";
import { checkSize } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** The shape with `count` elements along `axis`. A rank-0 tensor stays as it is. */
export function topkShape(shape: Shape, count: unknown, axis: unknown): Shape {
  const position = resolveAxis("topk", shape, axis);
  const wanted = checkSize("topk", count);
  const size = shape[position] ?? 1;
  if (wanted > size) {
    throw new ShapeError(`topk: k is larger than the axis (${wanted} and ${size}) in ${showShape(shape)}`);
  }
  return shape.length === 0 ? shape : shape.with(position, wanted);
}
