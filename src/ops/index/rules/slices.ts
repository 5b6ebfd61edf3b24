import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { stretch } from "../../../core/rules/broadcast.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** The index's size along `axis`, and the broadcast of both shapes along the others. */
export function takeAlongShape(shape: Shape, axis: number, index: Shape): Shape {
  const sizes = shape.length === index.length && stretch(shape.with(axis, 1), index);
  if (Array.isArray(sizes)) return checkLimits("takeAlongDim", sizes);
  const problem = sizes
    ? `cannot broadcast (${sizes.clash.join(" and ")})`
    : "the index must have as many axes as the tensor";
  throw new ShapeError(`takeAlongDim: ${problem}: ${showShape(index)} into ${showShape(shape)}`);
}
