import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { wrongAxes } from "../../core/rules/parameter.js";
import { showShape } from "../../core/show.js";
import { checkEndsWith } from "../../ops/network/rules/linear.js";

export function checkSteps(layer: string, shape: Shape, width: number): void {
  if (shape.length !== 2 && shape.length !== 3)
    throw wrongAxes(layer, "input", `[batch?, length, ${width}]`, shape);
  if (shape.at(-2) === 0)
    throw new ShapeError(`${layer}: a sequence needs at least 1 step; got ${showShape(shape)}`);
  checkEndsWith(layer, shape, [width]);
}

export function checkOneStep(layer: string, shape: Shape, width: number): void {
  if (shape.length !== 1 && shape.length !== 2) throw wrongAxes(layer, "input", `[batch?, ${width}]`, shape);
  checkEndsWith(layer, shape, [width]);
}
