import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";
import {
  checkHasPixels,
  checkSetting,
  checkSettings,
  checkSpatialInput,
  perAxis,
  SPATIAL_AXES,
} from "./window.js";

/** `[batch?, channels, …sizes]` can be pooled to any `sizes`. */
export function checkAdaptivePool(operation: string, input: Shape, sizes: Shape): void {
  checkSpatialInput(operation, input, sizes.length);
  checkHasPixels(operation, input, sizes.length);
  checkLimits(operation, [...input.slice(0, -sizes.length), ...sizes]);
}

/** The number of spatial axes that a mode of `interpolate` is for, if it is not for all. */
const MODE_RANKS: Record<string, number | undefined> = { linear: 1, bilinear: 2, bicubic: 2, trilinear: 3 };

export interface Resizing {
  readonly mode: string;
  readonly size: unknown;
  readonly scaleFactor: unknown;
}

/** Checks what can be checked with no input: there is a size or a scale factor, and each of its numbers is valid. */
export function checkResizing(operation: string, { size, scaleFactor }: Resizing): void {
  if ((size === undefined) === (scaleFactor === undefined)) {
    throw new ShapeError(`${operation}: give either size or scaleFactor`);
  }
  if (size === undefined) for (const factor of [scaleFactor].flat()) checkScaleFactors(operation, factor, 1);
  else for (const each of [size].flat()) checkSetting(operation, "size", each, 1);
}

/** A caller's scale factor for each of `rank` spatial axes. */
export function checkScaleFactors(operation: string, given: unknown, rank: number): number[] {
  return perAxis(operation, "scaleFactor", given, rank).map((factor) => {
    if (typeof factor === "number" && factor > 0 && factor < Infinity) return factor;
    throw new ShapeError(`${operation}: scaleFactor must be a number above 0; got ${showValue(factor)}`);
  });
}

/** `[batch, channels, …sizes]` gives the same with the sizes that are asked for, or scaled and rounded down. */
export function interpolateShape(
  operation: string,
  input: Shape,
  { mode, size, scaleFactor }: Resizing,
): Shape {
  const rank = input.length - 2;
  const wanted = MODE_RANKS[mode];
  if (wanted === undefined ? rank < 1 || rank > 3 : rank !== wanted) {
    const axes = wanted === undefined ? "1 to 3 spatial axes" : SPATIAL_AXES[wanted];
    throw wrongAxes(operation, "input", `[batch, channels, ${axes}]`, input);
  }
  const sizes =
    size === undefined
      ? checkScaleFactors(operation, scaleFactor, rank).map((factor, axis) =>
          Math.floor(input[axis + 2] * factor),
        )
      : checkSettings(operation, "size", size, rank, 1);
  checkHasPixels(operation, input, rank);
  if (sizes.includes(0))
    throw new ShapeError(`${operation}: scaleFactor leaves nothing of ${showShape(input)}`);
  return checkLimits(operation, [...input.slice(0, 2), ...sizes]);
}

/** `[..., channels × factor², height, width]` gives `[..., channels, height × factor, width × factor]`. */
export function pixelShuffleShape(operation: string, input: Shape, factor: number): Shape {
  if (input.length < 3) throw wrongAxes(operation, "input", "[..., channels, height, width]", input);
  const [channels, height, width] = input.slice(-3);
  if (channels % factor ** 2 !== 0) {
    throw new ShapeError(
      `${operation}: ${factor} squared does not divide ${channels} channels: ${showShape(input)}`,
    );
  }
  return checkLimits(operation, [
    ...input.slice(0, -3),
    channels / factor ** 2,
    height * factor,
    width * factor,
  ]);
}

/** `[batch, channels, …sizes]` and a grid of `[batch, …points, axes]` give `[batch, channels, …points]`. */
export function gridSampleShape(operation: string, input: Shape, grid: Shape): Shape {
  const rank = input.length - 2;
  if (rank !== 2 && rank !== 3)
    throw wrongAxes(operation, "input", "[batch, channels, depth?, height, width]", input);
  if (grid.length !== input.length || grid[0] !== input[0] || grid[rank + 1] !== rank) {
    throw wrongAxes(operation, "grid", `[${input[0]}, ${SPATIAL_AXES[rank]}, ${rank}]`, grid);
  }
  checkHasPixels(operation, input, rank);
  return checkLimits(operation, [...input.slice(0, 2), ...grid.slice(1, -1)]);
}
