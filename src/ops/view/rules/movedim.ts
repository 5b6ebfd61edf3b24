import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxes } from "../../../core/rules/axis.js";
import { showShape } from "../../../core/show.js";

/** The axis order that puts each source axis at its destination, and leaves the others in order. */
export function movedimOrder(shape: Shape, source: unknown, destination: unknown): number[] {
  const sources = Array.isArray(source) ? source : [source];
  const destinations = Array.isArray(destination) ? destination : [destination];
  const from = resolveAxes("movedim", shape, sources);
  const to = resolveAxes("movedim", shape, destinations);
  if (from.length !== to.length) {
    throw new ShapeError(
      `movedim: each axis needs one destination: ${showShape(sources)} to ${showShape(destinations)}`,
    );
  }
  const others = [...shape.keys()].filter((axis) => !from.includes(axis));
  let nextOther = 0;
  return shape.map((_, axis) => (to.includes(axis) ? from[to.indexOf(axis)] : others[nextOther++]));
}
