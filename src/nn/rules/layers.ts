// The checks that layers make of their input, in terms of the sizes that they were built with.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { DTypeError } from "../../core/errors.js";
import { wrongAxes } from "../../core/rules/parameter.js";
import { checkEndsWith } from "../../ops/network/rules/linear.js";
import { SPATIAL_AXES } from "../../ops/spatial/rules/window.js";

/** Refuses an input that does not have the dtype of the layer's weights. */
export function needWeightDType(layer: string, dtype: DType, weights: DType): void {
  if (dtype !== weights) throw new DTypeError(`${layer}: needs ${weights}; got ${dtype}`);
}

export function checkChannels(layer: string, shape: Shape, channels: number): void {
  if ((shape.length === 2 || shape.length === 3) && shape[1] === channels) return;
  throw wrongAxes(layer, "input", `[batch, ${channels}, length?]`, shape);
}

export function checkImages(layer: string, shape: Shape, channels: number): void {
  if (shape.length === 4 && shape[1] === channels) return;
  throw wrongAxes(layer, "input", `[batch, ${channels}, height, width]`, shape);
}

export function checkSequence(layer: string, shape: Shape, width: number): void {
  if (shape.length >= 2) return checkEndsWith(layer, shape, [width]);
  throw wrongAxes(layer, "input", `[..., length, ${width}]`, shape);
}

export function checkTwoAxes(operation: string, shape: Shape): void {
  if (shape.length !== 2) throw wrongAxes(operation, "weight", "[rows, columns]", shape);
}

export function checkChannelsFirst(layer: string, shape: Shape, channels: number): void {
  if (shape[1] !== channels) throw wrongAxes(layer, "input", `[batch, ${channels}, ...]`, shape);
}

export function checkInstances(layer: string, rank: number, shape: Shape, channels: number): void {
  if (shape.length <= rank + 2 && shape.at(-rank - 1) === channels) return;
  throw wrongAxes(layer, "input", `[batch?, ${channels}, ${SPATIAL_AXES[rank]}]`, shape);
}
