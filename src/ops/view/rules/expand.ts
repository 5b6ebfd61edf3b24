import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, checkSizes } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** `target` with each -1 replaced by the size that it keeps. */
export function expandShape(operation: string, shape: Shape, target: unknown): Shape {
  const sizes = checkSizes(operation, target, true);
  const refuse = (problem: string): ShapeError =>
    new ShapeError(`${operation}: ${problem}: ${showShape(shape)} to ${showShape(sizes)}`);
  const lead = sizes.length - shape.length;
  if (lead < 0) throw refuse("the target has fewer axes");
  const result = sizes.slice();
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    const [have, want] = [shape[axis], sizes[lead + axis]];
    if (want === -1) result[lead + axis] = have;
    else if (have !== want && have !== 1) throw refuse(`only a size of 1 can grow (${have} and ${want})`);
  }
  if (result.includes(-1)) throw refuse("a new axis cannot be -1");
  return checkLimits(operation, result);
}
