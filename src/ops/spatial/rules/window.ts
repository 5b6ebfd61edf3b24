// What convolution and pooling share: a window that slides over the last few axes.
import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { MAX_ELEMENTS } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";

/** The names of the spatial axes, by how many there are. */
export const SPATIAL_AXES = ["", "length", "height, width", "depth, height, width"];

export function checkSpatialInput(operation: string, input: Shape, rank: number): void {
  if (input.length !== rank + 1 && input.length !== rank + 2) {
    throw wrongAxes(operation, "input", `[batch?, channels, ${SPATIAL_AXES[rank]}]`, input);
  }
}

/** Refuses an input with nothing to resize along one of its last `rank` axes. */
export function checkHasPixels(operation: string, input: Shape, rank: number): void {
  if (input.slice(-rank).includes(0)) {
    throw new ShapeError(`${operation}: the input has an empty spatial axis: ${showShape(input)}`);
  }
}

/** A caller's stride, padding or the like along one axis. */
export function checkSetting(operation: string, name: string, value: unknown, least: 0 | 1): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least) {
    throw new ShapeError(
      `${operation}: ${name} must be a whole number, ${least} or more; got ${showValue(value)}`,
    );
  }
  if (value > MAX_ELEMENTS)
    throw new ShapeError(`${operation}: ${name} is beyond the limit of ${MAX_ELEMENTS}`);
  return value;
}

/** A caller's value for each spatial axis, from one value or from a list. */
export function perAxis(operation: string, name: string, value: unknown, rank: number): unknown[] {
  if (Array.isArray(value) && value.length !== rank) {
    throw new ShapeError(
      `${operation}: ${name} must be a number or [${SPATIAL_AXES[rank]}]; got ${showShape(value)}`,
    );
  }
  return Array.from({ length: rank }, (_, axis) => (Array.isArray(value) ? value[axis] : value));
}

/** A setting for each spatial axis. */
export function checkSettings(
  operation: string,
  name: string,
  value: unknown,
  rank: number,
  least: 0 | 1,
): number[] {
  return perAxis(operation, name, value, rank).map((each) => checkSetting(operation, name, each, least));
}

/** How much of an axis a dilated kernel reaches over. */
export function spanOf(kernel: number, dilation: number): number {
  return dilation * (kernel - 1) + 1;
}

/** How many windows fit along an axis of `input`. The last may overhang the padding by `slack`. */
export function windowCount(
  operation: string,
  input: Shape,
  padded: number,
  span: number,
  stride: number,
  slack = 0,
): number {
  if (padded + slack < span) {
    throw new ShapeError(
      `${operation}: the window is larger than the padded input (${span} and ${padded}): ${showShape(input)}`,
    );
  }
  return Math.floor((padded + slack - span) / stride) + 1;
}
