import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxis } from "../../../core/rules/axis.js";

/** The axis order that swaps two axes. */
export function transposeOrder(shape: Shape, first: unknown, second: unknown): number[] {
  const one = resolveAxis("transpose", shape, first);
  const other = resolveAxis("transpose", shape, second);
  return shape.map((_, axis) => (axis === one ? other : axis === other ? one : axis));
}

/** The axis order of `mT`. */
export function matrixTransposeOrder(shape: Shape): number[] {
  if (shape.length < 2) throw new ShapeError("mT: needs at least 2 axes");
  return transposeOrder(shape, -2, -1);
}
