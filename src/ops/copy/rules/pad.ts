import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";
import { checkWholeNumber } from "../../view/rules/select.js";

/** What an axis gains at each end. A negative amount crops. */
export type Margin = readonly [before: number, after: number];

/** The margin of every axis, from a caller's list, which starts with the last axis. */
export function resolveMargins(shape: Shape, padding: unknown): Margin[] {
  if (!Array.isArray(padding)) {
    throw new ShapeError(`pad: the padding is an array, such as [1, 1]; got ${showValue(padding)}`);
  }
  const amounts = Array.from(padding, (amount) => checkWholeNumber("pad", "an amount", amount));
  const refuse = (problem: string): ShapeError =>
    new ShapeError(`pad: ${problem}: ${showShape(shape)} by ${showShape(amounts)}`);
  if (amounts.length % 2 !== 0) throw refuse("amounts come in pairs, starting with the last axis");
  if (amounts.length > 2 * shape.length) throw refuse("there are more pairs than axes");
  return shape.map((size, axis) => {
    const [before = 0, after = 0] = amounts.slice(2 * (shape.length - 1 - axis));
    if (size + Math.min(before, 0) + Math.min(after, 0) < 0)
      throw refuse("cannot crop more than an axis holds");
    return [before, after];
  });
}

export function padShape(shape: Shape, margins: readonly Margin[]): Shape {
  return checkLimits(
    "pad",
    margins.map(([before, after], axis) => before + shape[axis] + after),
  );
}
