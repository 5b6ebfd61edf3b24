import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { stretch } from "../../../core/rules/broadcast.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** The shape of a product of vectors, matrices or broadcast batches of matrices. */
export function matmulShape(operation: string, left: Shape, right: Shape): Shape {
  const refuse = (problem: string, hint = ""): ShapeError =>
    new ShapeError(`${operation}: ${problem}: ${showShape(left)} @ ${showShape(right)}${hint}`);
  if (left.length === 0 || right.length === 0) {
    throw refuse("operands need at least one axis", ". Use mul for a scalar");
  }
  const leftInner = left[left.length - 1];
  const rightInner = right[Math.max(right.length - 2, 0)];
  if (leftInner !== rightInner) {
    const hint = leftInner === right.at(-1) ? ". Transpose the second operand?" : "";
    throw refuse(`inner sizes differ (${leftInner} and ${rightInner})`, hint);
  }
  const sizes = stretch(left.slice(0, -2), right.slice(0, -2));
  if (!Array.isArray(sizes)) throw refuse(`batch sizes differ (${sizes.clash.join(" and ")})`);
  if (left.length > 1) sizes.push(left[left.length - 2]);
  if (right.length > 1) sizes.push(right[right.length - 1]);
  return checkLimits(operation, sizes);
}

/** The shape of `mm`, `mv` or `dot`: a product whose operands have fixed ranks. */
export function rankedMatmulShape(
  operation: string,
  left: Shape,
  right: Shape,
  leftRank: number,
  rightRank: number,
): Shape {
  if (left.length !== leftRank || right.length !== rightRank) {
    throw new ShapeError(
      `${operation}: operands must have ${leftRank} and ${rightRank} axes: ` +
        `${showShape(left)} @ ${showShape(right)}. Use matmul for other ranks`,
    );
  }
  return matmulShape(operation, left, right);
}

/** `[b, n, m]` and `[b, m, p]` give `[b, n, p]`. The batch does not broadcast. */
export function bmmShape(operation: string, left: Shape, right: Shape): Shape {
  if (left.length === 3 && right.length === 3 && left[0] !== right[0]) {
    throw new ShapeError(
      `${operation}: batch sizes differ (${left[0]} and ${right[0]}): ${showShape(left)} @ ${showShape(right)}`,
    );
  }
  return rankedMatmulShape(operation, left, right, 3, 3);
}
