import type { Shape } from "../../../types/shape.js";
import { ShapeError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";

/** The sizes of a shape that can be drawn. */
export function imageSizes(shape: Shape): [height: number, width: number, channels: number] {
  const [height, width, channels = 1] = shape;
  if (shape.length < 2 || shape.length > 3 || ![1, 3, 4].includes(channels)) {
    throw new ShapeError(
      `toImageData: expected [height, width] or [height, width, channels] with 1, 3 or 4 channels; got ${showShape(shape)}`,
    );
  }
  if (height * width === 0)
    throw new ShapeError(`toImageData: an image cannot be empty: ${showShape(shape)}`);
  return [height, width, channels];
}
