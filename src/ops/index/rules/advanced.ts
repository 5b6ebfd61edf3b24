import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { sameShape } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** Refuses a mask that does not have the sizes of the axes that it covers, from `axis` on. */
export function checkMaskFits(operation: string, mask: Shape, shape: Shape, axis: number): void {
  if (mask.length > 0 && sameShape(mask, shape.slice(axis, axis + mask.length))) return;
  throw new ShapeError(
    `${operation}: a mask must have the sizes of the axes that it covers: ${showShape(mask)} into ${showShape(shape)}`,
  );
}
