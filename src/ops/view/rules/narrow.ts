import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkSize } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { checkWholeNumber } from "./select.js";

/** The position of a possibly negative `start`, once `length` entries are known to fit after it. */
export function narrowStart(shape: Shape, axis: number, start: number, length: number): number {
  const given = checkWholeNumber("narrow", "the start", start);
  const size = shape[axis];
  const first = given < 0 ? given + size : given;
  if (checkSize("narrow", length) + first > size || first < 0) {
    throw new ShapeError(
      `narrow: length ${length} from ${given} does not fit size ${size} in ${showShape(shape)}`,
    );
  }
  return first;
}
