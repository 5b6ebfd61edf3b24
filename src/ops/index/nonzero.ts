// The operations whose result has a size that depends on values, which they must therefore read.
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { broadcastShape } from "../../core/rules/broadcast.js";
import { checkLimits } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { expand, flatten } from "../view/reshape.js";
import { expectMask } from "./masks.js";
import { listedPositions, takeSlices } from "./selection.js";

/** The row-major positions of the elements that are not zero. Leaves a temporary behind. */
function nonzeroPositions(input: RawTensor): Int32Array {
  const flags = copyAs(input, "bool").storage.elements();
  let found = 0;
  for (let slot = 0; slot < flags.length; slot++) if (flags[slot]) found++;
  const positions = new Int32Array(found);
  for (let slot = 0, next = 0; next < found; slot++) if (flags[slot]) positions[next++] = slot;
  return positions;
}

/** For each row-major position in `shape`, its index along every axis. */
function coordinatesOf(positions: Int32Array, shape: Shape): Int32Array {
  const rank = shape.length;
  const coordinates = new Int32Array(positions.length * rank);
  for (let row = 0; row < positions.length; row++) {
    for (let axis = rank - 1, rest = positions[row]; axis >= 0; axis--) {
      coordinates[row * rank + axis] = rest % shape[axis];
      rest = Math.floor(rest / shape[axis]);
    }
  }
  return coordinates;
}

export function maskedSelect(input: RawTensor, givenMask: RawTensor): RawTensor {
  const mask = expectMask("maskedSelect", givenMask);
  const shape = broadcastShape("maskedSelect", input.layout.shape, mask.layout.shape);
  return withTemporaries(() =>
    takeSlices(flatten(expand(input, shape)), 0, listedPositions(nonzeroPositions(expand(mask, shape)))),
  );
}

export function nonzero(input: RawTensor): RawTensor {
  return withTemporaries(() => {
    const positions = nonzeroPositions(input);
    const shape = checkLimits("nonzero", [positions.length, input.ndim]);
    return copyAs(RawTensor.adopt(coordinatesOf(positions, input.layout.shape), shape, "int32"), "int64");
  });
}
