import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";

export function checkReflection(length: number, margin: number): void {
  if (margin > 0 && margin >= length) {
    throw new ShapeError(
      `stft: the signal is too short to reflect half a frame (${length} and ${margin}). Use the padMode 'constant'?`,
    );
  }
}

/** How many frames of `size`, `hop` apart, fit a signal that has been padded to `length`. */
export function frameCount(shape: Shape, length: number, size: number, hop: number): number {
  if (size > length)
    throw new ShapeError(
      `stft: a frame is longer than the signal (${size} and ${length}): ${showShape(shape)}`,
    );
  return Math.floor((length - size) / hop) + 1;
}
