import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { stretch } from "../../core/rules/broadcast.js";
import { sameShape } from "../../core/rules/sizes.js";
import { showShape } from "../../core/show.js";

/** As in PyTorch: a right-hand side is vectors if it has one axis, or the shape of the matrices without their last. */
export function holdsVectors(matrices: Shape, right: Shape): boolean {
  return right.length === 1 || sameShape(right, matrices.slice(0, -1));
}

/** The leading axes of the solution of `matrices × x = right`. */
export function systemBatch(operation: string, matrices: Shape, right: Shape, isVectors: boolean): Shape {
  const refuse = (problem: string): ShapeError =>
    new ShapeError(`${operation}: ${problem}: ${showShape(matrices)} and ${showShape(right)}`);
  const axes = isVectors ? 1 : 2;
  if (right.length < axes) throw refuse("the right-hand side has too few axes");
  const [rows, given] = [matrices.at(-2), right.at(-axes)];
  if (rows !== given) throw refuse(`the numbers of rows differ (${rows} and ${given})`);
  const batch = stretch(matrices.slice(0, -2), right.slice(0, -axes));
  if (Array.isArray(batch)) return batch;
  throw refuse(`batch sizes differ (${batch.clash.join(" and ")})`);
}
