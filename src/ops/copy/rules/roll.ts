import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { showShape } from "../../../core/show.js";
import { resolveRealAxis } from "../../view/rules/select.js";

/** The position of the axis for each shift. An axis may appear twice. */
export function resolveRollAxes(shape: Shape, shifts: readonly number[], axes: readonly unknown[]): number[] {
  if (axes.length !== shifts.length) {
    throw new ShapeError(
      `roll: needs one shift for each axis: ${showShape(shifts)} along [${axes.join(", ")}]`,
    );
  }
  return axes.map((axis) => resolveRealAxis("roll", shape, axis));
}
