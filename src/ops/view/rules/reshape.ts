import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, checkSizes, elementCount } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** `target` with its -1 filled in, once it is known to hold as many elements as `shape`. */
export function reshapeShape(operation: string, shape: Shape, target: unknown): Shape {
  const sizes = checkSizes(operation, target, true);
  const refuse = (problem: string): ShapeError =>
    new ShapeError(`${operation}: ${problem}: ${showShape(shape)} to ${showShape(sizes)}`);
  const have = elementCount(shape);
  const want = Math.abs(elementCount(sizes));
  const open = sizes.indexOf(-1);
  if (open === -1) {
    if (have !== want) throw refuse(`element counts differ (${have} and ${want})`);
  } else {
    if (sizes.lastIndexOf(-1) !== open) throw refuse("only one size can be -1");
    if (want === 0) throw refuse("a size of 0 makes -1 ambiguous");
    if (have % want !== 0) throw refuse(`no size fits -1 (${have} is not a multiple of ${want})`);
    sizes[open] = have / want;
  }
  return checkLimits(operation, sizes);
}
