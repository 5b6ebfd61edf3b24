import type { Shape } from "../../../../types/shape.js";
import type { ConvGeometry } from "../../../backends/kernels.js";
import { ShapeError } from "../../../core/errors.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import {
  checkSetting,
  checkSettings,
  checkSpatialInput,
  spanOf,
  SPATIAL_AXES,
  windowCount,
} from "./window.js";

export interface ConvSettings {
  readonly stride?: unknown;
  readonly padding?: unknown;
  readonly dilation?: unknown;
  readonly groups?: unknown;
}

/** A caller's number of groups, which must divide the channels on one `side` of a convolution. */
export function checkGroups(operation: string, given: unknown, channels: number, side: string): number {
  const groups = checkSetting(operation, "groups", given, 1);
  if (channels % groups !== 0) {
    throw new ShapeError(`${operation}: ${groups} groups do not divide ${channels} ${side} channels`);
  }
  return groups;
}

/** Refuses an input that is not `[batch?, channels, …sizes]`. */
export function checkConvInput(operation: string, input: Shape, weight: Shape, channels: number): void {
  const rank = weight.length - 2;
  checkSpatialInput(operation, input, rank);
  const given = input[input.length - rank - 1];
  if (given !== channels) {
    throw new ShapeError(
      `${operation}: expected ${channels} channels, but the input has ${given}: ` +
        `${showShape(input)} with weight ${showShape(weight)}`,
    );
  }
}

/** Checks a weight of `[out, in, …kernel]` against a caller's settings, for `rank` spatial axes. */
export function convGeometry(
  operation: string,
  rank: number,
  weight: Shape,
  settings: ConvSettings = {},
): ConvGeometry {
  if (weight.length !== rank + 2)
    throw wrongAxes(operation, "weight", `[out, in, ${SPATIAL_AXES[rank]}]`, weight);
  const kernel = checkSettings(operation, "the kernel size", weight.slice(2), rank, 1);
  const stride = checkSettings(operation, "stride", settings.stride ?? 1, rank, 1);
  const dilation = checkSettings(operation, "dilation", settings.dilation ?? 1, rank, 1);
  const given = settings.padding === "valid" ? 0 : (settings.padding ?? 0);
  if (given === "same" && stride.some((step) => step !== 1)) {
    throw new ShapeError(`${operation}: padding 'same' needs a stride of 1`);
  }
  const padding =
    given === "same"
      ? kernel.map((size, axis) => spanOf(size, dilation[axis]) - 1)
      : checkSettings(operation, "padding", given, rank, 0).map((each) => 2 * each);
  return {
    stride,
    dilation,
    padding,
    groups: checkGroups(operation, settings.groups ?? 1, weight[0], "output"),
  };
}

/** `[batch?, in × groups, …sizes]` gives `[batch?, out, …windows]`. */
export function convShape(operation: string, input: Shape, weight: Shape, geometry: ConvGeometry): Shape {
  const { stride, dilation, padding, groups } = geometry;
  const rank = stride.length;
  checkConvInput(operation, input, weight, weight[1] * groups);
  const padded = input.slice(-rank).map((size, axis) => size + padding[axis]);
  const counts = padded.map((size, axis) =>
    windowCount(operation, input, size, spanOf(weight[axis + 2], dilation[axis]), stride[axis]),
  );
  checkLimits(operation, [...input.slice(0, -rank), ...padded]);
  return checkLimits(operation, [...input.slice(0, -rank - 1), weight[0], ...counts]);
}
