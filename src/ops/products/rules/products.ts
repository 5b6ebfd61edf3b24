import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** `[m]` and `[n]` give `[m, n]`. */
export function outerShape(left: Shape, right: Shape): Shape {
  if (left.length !== 1 || right.length !== 1) {
    throw new ShapeError(`outer: operands must be vectors: ${showShape(left)} with ${showShape(right)}`);
  }
  return checkLimits("outer", [left[0], right[0]]);
}

/** Refuses the trace of anything but a matrix, which need not be square. */
export function checkTrace(shape: Shape): void {
  if (shape.length !== 2) throw new ShapeError(`trace: needs 2 axes; got ${showShape(shape)}`);
}
