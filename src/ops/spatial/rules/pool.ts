import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { checkSettings, checkSpatialInput, spanOf, windowCount } from "./window.js";

export interface PoolSettings {
  readonly stride?: unknown;
  readonly padding?: unknown;
  readonly dilation?: unknown;
}

/** Checked settings along one axis. */
export interface PoolAxis {
  readonly kernel: number;
  readonly stride: number;
  readonly dilation: number;
  readonly padding: number;
}

/** Checks a caller's settings. The stride is the kernel's size unless it is given. */
export function poolGeometry(
  operation: string,
  rank: number,
  kernel: unknown,
  settings: PoolSettings = {},
): PoolAxis[] {
  const sizes = checkSettings(operation, "the kernel size", kernel, rank, 1);
  const stride = checkSettings(operation, "stride", settings.stride ?? sizes, rank, 1);
  const dilation = checkSettings(operation, "dilation", settings.dilation ?? 1, rank, 1);
  const padding = checkSettings(operation, "padding", settings.padding ?? 0, rank, 0);
  return sizes.map((_, axis) => {
    if (2 * padding[axis] > sizes[axis]) {
      throw new ShapeError(
        `${operation}: padding ${padding[axis]} is more than half of kernel size ${sizes[axis]}`,
      );
    }
    return { kernel: sizes[axis], stride: stride[axis], dilation: dilation[axis], padding: padding[axis] };
  });
}

/** `[batch?, channels, …sizes]` gives the same with the number of windows along each spatial axis. */
export function poolShape(
  operation: string,
  input: Shape,
  geometry: readonly PoolAxis[],
  ceilMode: boolean,
): Shape {
  const rank = geometry.length;
  checkSpatialInput(operation, input, rank);
  const counts = geometry.map(({ kernel, stride, dilation, padding }, axis) => {
    const size = input[input.length - rank + axis];
    const slack = ceilMode ? stride - 1 : 0;
    const count = windowCount(operation, input, size + 2 * padding, spanOf(kernel, dilation), stride, slack);
    // Rounding up never adds a window that would start beyond the input.
    return ceilMode && (count - 1) * stride >= size + padding ? count - 1 : count;
  });
  return checkLimits(operation, [...input.slice(0, -rank), ...counts]);
}
