import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, checkSize } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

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
