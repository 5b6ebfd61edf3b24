import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { DTypeError, ShapeError } from "./errors.js";
import { showShape } from "./show.js";
import { checkLimits, checkSize } from "./sizes.js";

/** Refuses to draw real numbers into, or to read probabilities from, a dtype that has no fractions. */
export function checkRandomFloat(operation: string, dtype: DType): void {
  if (dtype !== "float32" && dtype !== "float64") {
    throw new DTypeError(`${operation}: needs a float dtype; got ${dtype}`);
  }
}

/** The shape of `samples` draws from each row of weights. */
export function multinomialShape(shape: Shape, samples: unknown, replacement: boolean): Shape {
  if (shape.length !== 1 && shape.length !== 2) {
    throw new ShapeError(`multinomial: the weights must have 1 or 2 axes: ${showShape(shape)}`);
  }
  const count = checkSize("multinomial", samples);
  const categories = shape[shape.length - 1];
  if (count === 0) throw new ShapeError("multinomial: needs at least 1 sample");
  if (!replacement && count > categories) {
    throw new ShapeError(
      `multinomial: more samples than categories (${count} and ${categories}): ${showShape(shape)}. ` +
        "Pass { replacement: true }?",
    );
  }
  return checkLimits("multinomial", [...shape.slice(0, -1), count]);
}
