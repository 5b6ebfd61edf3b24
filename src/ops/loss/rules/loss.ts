import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { sameShape } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** Refuses a target of another shape. Broadcasting it would give a wrong loss with no sign of trouble. */
export function checkTargetShape(operation: string, prediction: Shape, target: Shape): void {
  if (!sameShape(prediction, target)) {
    throw new ShapeError(
      `${operation}: prediction and target must have equal shapes: ${showShape(prediction)} and ${showShape(target)}`,
    );
  }
}

/** Where logits have their classes: on axis 1, unless they are one vector. */
export function classAxis(operation: string, logits: Shape): number {
  if (logits.length === 0) throw wrongAxes(operation, "logits", "[batch?, classes, ...]", logits);
  return logits.length === 1 ? 0 : 1;
}

/** Refuses class indices whose shape is not that of the logits without their classes. */
export function checkClassIndices(operation: string, logits: Shape, target: Shape): void {
  const expected = logits.toSpliced(classAxis(operation, logits), 1);
  if (!sameShape(expected, target)) {
    throw new ShapeError(
      `${operation}: logits ${showShape(logits)} need class indices of shape ${showShape(expected)}; ` +
        `got ${showShape(target)}${logits.length > 2 ? ". The classes are on axis 1" : ""}`,
    );
  }
}

/** Refuses class probabilities of another shape than the logits. Most often they are indices in a float dtype. */
export function checkProbabilities(operation: string, logits: Shape, target: Shape): void {
  if (!sameShape(logits, target)) {
    throw new ShapeError(
      `${operation}: a float target holds probabilities, and must be ${showShape(logits)} like the logits; ` +
        `got ${showShape(target)}. Convert class indices with to('int64')`,
    );
  }
}
