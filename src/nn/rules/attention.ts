import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { DTypeError, ShapeError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";

export function checkHeads(layer: string, width: number, heads: number): void {
  if (width % heads === 0) return;
  throw new ShapeError(`${layer}: a width of ${width} does not divide into ${heads} heads`);
}

/** Refuses a further argument of a layer, such as a mask, whose shape is not `expected`. `undefined` takes any size. */
export function checkCompanion(
  layer: string,
  name: string,
  shape: Shape,
  expected: readonly (number | undefined)[],
): void {
  if (shape.length === expected.length && shape.every((size, axis) => size === (expected[axis] ?? size)))
    return;
  const shown = expected.map((size) => size ?? "?").join(", ");
  throw new ShapeError(`${layer}: ${name} must be [${shown}]; got ${showShape(shape)}`);
}

export function checkAttentionMaskDType(layer: string, name: string, dtype: DType, weights: DType): void {
  if (dtype === "bool" || dtype === weights) return;
  throw new DTypeError(`${layer}: ${name} must be bool or ${weights}; got ${dtype}`);
}
