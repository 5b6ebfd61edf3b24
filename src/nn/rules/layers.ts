// The checks that layers make of their input, in terms of the sizes that they were built with.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { DTypeError, ShapeError } from "../../core/errors.js";
import { wrongAxes } from "../../core/rules/parameter.js";
import { showShape } from "../../core/show.js";
import { checkEndsWith } from "../../ops/network/rules/linear.js";

/** Refuses an input that does not have the dtype of the layer's weights. */
export function needFloat32(layer: string, dtype: DType): void {
  if (dtype !== "float32") throw new DTypeError(`${layer}: needs float32; got ${dtype}`);
}

export function checkImages(layer: string, shape: Shape, channels: number): void {
  if (shape.length === 4 && shape[1] === channels) return;
  throw wrongAxes(layer, "input", `[batch, ${channels}, height, width]`, shape);
}

export function checkSequence(layer: string, shape: Shape, width: number): void {
  if (shape.length >= 2) return checkEndsWith(layer, shape, [width]);
  throw wrongAxes(layer, "input", `[..., length, ${width}]`, shape);
}

export function checkHeads(width: number, heads: number): void {
  if (width % heads === 0) return;
  throw new ShapeError(`MultiheadAttention: a width of ${width} does not divide into ${heads} heads`);
}

/** Refuses an option of attention, such as a mask, whose shape is not `expected`. `undefined` takes any size. */
export function checkAttentionOption(
  name: string,
  shape: Shape,
  expected: readonly (number | undefined)[],
): void {
  if (shape.length === expected.length && shape.every((size, axis) => size === (expected[axis] ?? size)))
    return;
  const shown = expected.map((size) => size ?? "?").join(", ");
  throw new ShapeError(`MultiheadAttention: ${name} must be [${shown}]; got ${showShape(shape)}`);
}

export function checkAttentionMaskDType(name: string, dtype: DType): void {
  if (dtype === "bool" || dtype === "float32") return;
  throw new DTypeError(`MultiheadAttention: ${name} must be bool or float32; got ${dtype}`);
}
