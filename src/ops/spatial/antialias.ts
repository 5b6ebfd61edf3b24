// Resizing whose filter widens as an axis shrinks, so that every element counts.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { to } from "../copy/copy.js";
import { mul } from "../elementwise/arithmetic.js";
import { sum } from "../reduce/totals.js";
import { unflatten } from "../view/reshape.js";
import { asAxis, cutWindows, zeroRepeats } from "./adaptive.js";

function tent(distance: number): number {
  return Math.max(1 - distance, 0);
}

/** Keys's cubic with a slope of -0.5, which PyTorch takes here to agree with Pillow. */
function catmullRom(distance: number): number {
  if (distance < 1) return (1.5 * distance - 2.5) * distance * distance + 1;
  return distance < 2 ? -0.5 * (distance - 1) * (2 - distance) ** 2 : 0;
}

/** Gives an axis `count` elements, which are `step` of the old ones apart. */
export function filterAlong(
  input: RawTensor,
  axis: number,
  count: number,
  step: number,
  isCubic: boolean,
): RawTensor {
  const stretch = Math.max(step, 1);
  const [filter, reach] = isCubic ? [catmullRom, 2 * stretch] : [tent, stretch];
  const centre = (index: number): number => step * (index + 0.5);
  const starts = new Int32Array(count).map((_, index) => Math.max(centre(index) - reach + 0.5, 0));
  const lengths = starts.map(
    (start, index) => Math.min(centre(index) + reach + 0.5, input.layout.shape[axis]) - start,
  );
  const windows = cutWindows(input, axis, starts, lengths);
  const longest = windows.layout.shape[axis + 1];
  const weights = new Float64Array(count * longest);
  starts.forEach((start, index) => {
    const shares = weights.subarray(index * longest, index * longest + lengths[index]);
    shares.forEach((_, tap) => (shares[tap] = filter(Math.abs(start + tap + 0.5 - centre(index)) / stretch)));
    const total = shares.reduce((sofar, share) => sofar + share, 0);
    shares.forEach((share, tap) => (shares[tap] = share / total));
  });
  const factors = asAxis(to(RawTensor.adopt(weights, [weights.length], "float64"), input.dtype), input, axis);
  return sum(mul(zeroRepeats(windows, axis, lengths), unflatten(factors, 0, [count, longest])), axis + 1);
}
