import type { Shape } from "../../../../types/shape.js";
import { resolveNewAxis } from "../../../core/rules/axis.js";
import { checkLimits } from "../../../core/rules/sizes.js";

/** The shape with an axis of size 1 inserted. */
export function unsqueezeShape(operation: string, shape: Shape, axis: unknown): Shape {
  return checkLimits(operation, shape.toSpliced(resolveNewAxis(operation, shape, axis), 0, 1));
}
