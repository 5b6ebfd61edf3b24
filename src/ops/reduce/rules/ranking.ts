import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, sameShape } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** The shape of the levels, which is one number or a vector, and then that of the reduction. */
export function quantileShape(levels: Shape, reduced: Shape): Shape {
  if (levels.length > 1)
    throw new ShapeError(`quantile: q must have at most 1 axis; got ${showShape(levels)}`);
  return checkLimits("quantile", [...levels, ...reduced]);
}

/** Any values can be sought in a vector. Otherwise each row has its own. */
export function checkSearchable(sorted: Shape, values: Shape): void {
  if (sorted.length === 1 || (sorted.length > 1 && sameShape(sorted.slice(0, -1), values.slice(0, -1))))
    return;
  throw new ShapeError(
    `searchsorted: needs a sorted vector, or shapes that differ only in the last axis: ${showShape(sorted)} with ${showShape(values)}`,
  );
}
