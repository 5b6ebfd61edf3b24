import type { Shape } from "../../../../types/shape.js";
import type { ConvGeometry } from "../../../backends/kernels.js";
import { ShapeError } from "../../../core/errors.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { checkConvInput, checkGroups, type ConvSettings } from "./conv.js";
import { checkHasPixels, checkSettings, spanOf, SPATIAL_AXES } from "./window.js";

export interface TransposeSettings extends ConvSettings {
  readonly outputPadding?: unknown;
}

/** The geometry of the convolution that is undone, and what is added to the far end of each axis of the result. */
export interface TransposeGeometry extends ConvGeometry {
  readonly outputPadding: readonly number[];
}

/** Checks a weight of `[in, out, …kernel]` against a caller's settings, for `rank` spatial axes. */
export function transposeGeometry(
  operation: string,
  rank: number,
  weight: Shape,
  settings: TransposeSettings = {},
): TransposeGeometry {
  if (weight.length !== rank + 2)
    throw wrongAxes(operation, "weight", `[in, out, ${SPATIAL_AXES[rank]}]`, weight);
  checkSettings(operation, "the kernel size", weight.slice(2), rank, 1);
  const stride = checkSettings(operation, "stride", settings.stride ?? 1, rank, 1);
  const dilation = checkSettings(operation, "dilation", settings.dilation ?? 1, rank, 1);
  const padding = checkSettings(operation, "padding", settings.padding ?? 0, rank, 0).map((each) => 2 * each);
  const outputPadding = checkSettings(operation, "outputPadding", settings.outputPadding ?? 0, rank, 0);
  const groups = checkGroups(operation, settings.groups ?? 1, weight[0], "input");
  const excess = outputPadding.find((extra, axis) => extra >= Math.max(stride[axis], dilation[axis]));
  if (excess !== undefined) {
    throw new ShapeError(`${operation}: outputPadding ${excess} must be below the stride or the dilation`);
  }
  return { stride, dilation, padding, groups, outputPadding };
}

/** `[batch?, in, …sizes]` gives `[batch?, out × groups, …sizes]` of the input that a convolution would have had. */
export function transposeShape(
  operation: string,
  input: Shape,
  weight: Shape,
  { stride, dilation, padding, groups, outputPadding }: TransposeGeometry,
): Shape {
  const rank = stride.length;
  checkConvInput(operation, input, weight, weight[0]);
  checkHasPixels(operation, input, rank);
  const reaches = input
    .slice(-rank)
    .map(
      (size, axis) =>
        (size - 1) * stride[axis] + spanOf(weight[axis + 2], dilation[axis]) + outputPadding[axis],
    );
  const sizes = reaches.map((reach, axis) => reach - padding[axis]);
  if (sizes.some((size) => size < 1)) {
    throw new ShapeError(`${operation}: the padding leaves nothing of the result: ${showShape(input)}`);
  }
  const front = [...input.slice(0, -rank - 1), weight[1] * groups];
  checkLimits(operation, [...front, ...reaches]);
  return [...front, ...sizes];
}
