import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { showShape } from "../../../core/show.js";

/** Half the size of an axis, which must be even. */
export function gluSize(operation: string, input: Shape, axis: number): number {
  if (input[axis] % 2 !== 0) {
    throw new ShapeError(`${operation}: cannot halve the odd size ${input[axis]} in ${showShape(input)}`);
  }
  return input[axis] / 2;
}
