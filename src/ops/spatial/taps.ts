// Reading between the elements of an axis, as a weighted sum of those around. Resizing and sampling share it.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { to } from "../copy/copy.js";
import { add, minimum, mul, sub } from "../elementwise/arithmetic.js";
import { clamp } from "../elementwise/clamp.js";
import { floor, square } from "../elementwise/unary.js";
import { detach } from "../gradients/gradients.js";

/** The index of an element, as a whole float that may lie outside the axis, and how much that element counts. */
export interface Tap {
  readonly place: RawTensor;
  readonly weight: RawTensor;
}

/** The slope of Keys's cubic at a distance of 1, as PyTorch chooses it. */
const SHARPNESS = -0.75;

/** Keys's cubic at a distance of up to 1. */
function innerCubic(distance: RawTensor): RawTensor {
  return add(mul(sub(mul(distance, SHARPNESS + 2), SHARPNESS + 3), square(distance)), 1);
}

/** Keys's cubic at a distance of 1 + `beyond`, where `short` is 1 - `beyond`. */
function outerCubic(beyond: RawTensor, short: RawTensor): RawTensor {
  return mul(mul(beyond, SHARPNESS), square(short));
}

/** The two taps around each coordinate, or for a cubic the four. */
export function tapsAround(coordinates: RawTensor, isCubic: boolean): Tap[] {
  const below = floor(detach(coordinates));
  const past = sub(coordinates, below);
  const short = sub(1, past);
  const weights = isCubic
    ? [outerCubic(past, short), innerCubic(past), innerCubic(short), outerCubic(short, past)]
    : [short, past];
  return weights.map((weight, tap) => ({ place: add(below, isCubic ? tap - 1 : tap), weight }));
}

/** Places as `int32` positions on an axis of `size`. One that is outside it moves to the nearer end. */
export function nearestPositions(places: RawTensor, size: number): RawTensor {
  // The first bound only keeps the conversion from wrapping around: a float32 cannot hold every size.
  return minimum(to(clamp(places, 0, Math.min(size, 2 ** 31 - 128)), "int32"), size - 1);
}
