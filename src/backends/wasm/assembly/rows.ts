// Layer norm and attention's softmax, with their gradients. A unit of work is one row.
import { job, real } from "./job";
import { largestOf, writeExponentials } from "./softmax";
import { leadingMask, multiplyAdd, splat, storeWithin, sumLanes } from "./vector";

@unmanaged
class Norm {
  out: usize;
  input: usize;
  weight: usize;
  /** The bias, or the output's gradient. */
  other: usize;
  length: usize;
}

@unmanaged
class Scores {
  out: usize;
  input: usize;
  length: usize;
  rows: u32;
  visible: u32;
}

@unmanaged
class Shares {
  out: usize;
  shares: usize;
  grad: usize;
  length: usize;
}

/** Sums are made in blocks of this many bytes, so that rounding errors do not pile up along a row. */
const BLOCK_BYTES: usize = 1024;

/** @inline */
function loadLess<Lane>(address: usize, centre: v128): v128 {
  return v128.sub<Lane>(v128.load(address), centre);
}

/** The sum of (left - leftCentre) × (right - rightCentre). Where `right` is 0, that factor is left out. */
function centredSum<Lane>(bytes: usize, left: usize, leftCentre: f64, right: usize, rightCentre: f64): f64 {
  const leftShift = splat<Lane>(leftCentre);
  const rightShift = splat<Lane>(rightCentre);
  let total: f64 = 0;
  for (let at: usize = 0; at < bytes;) {
    let block = splat<Lane>(0);
    for (const end = min(at + BLOCK_BYTES, bytes); at < end; at += 16) {
      let term = loadLess<Lane>(left + at, leftShift);
      if (right) term = v128.mul<Lane>(term, loadLess<Lane>(right + at, rightShift));
      if (end - at < 16) term = v128.and(term, leadingMask(end - at));
      block = v128.add<Lane>(block, term);
    }
    total += <f64>sumLanes<Lane>(block);
  }
  return total;
}

/** Measured from the first element, so that it is exact for a constant row. */
function meanOf<Lane>(row: usize, length: usize): f64 {
  const origin = <f64>load<Lane>(row);
  return origin + centredSum<Lane>(length * sizeof<Lane>(), row, origin, 0, 0) / <f64>length;
}

/** One over the deviation. */
function scaleOf<Lane>(row: usize, length: usize, mean: f64): f64 {
  return 1 / sqrt(centredSum<Lane>(length * sizeof<Lane>(), row, mean, row, mean) / <f64>length + real(0));
}

/** @kernel float32 float64 */
export function layerNorm<Lane>(first: u32, end: u32, _scratch: usize): void {
  const norm = job<Norm>();
  const weight = norm.weight;
  const bias = norm.other;
  const bytes = norm.length * sizeof<Lane>();
  for (let index = first; index < end; index++) {
    const row = norm.input + index * bytes;
    const out = norm.out + index * bytes;
    const mean = meanOf<Lane>(row, norm.length);
    const scale = splat<Lane>(scaleOf<Lane>(row, norm.length, mean));
    const centre = splat<Lane>(mean);
    for (let at: usize = 0; at < bytes; at += 16) {
      const normalized = v128.mul<Lane>(loadLess<Lane>(row + at, centre), scale);
      storeWithin(
        out + at,
        bytes - at,
        multiplyAdd<Lane>(normalized, v128.load(weight + at), v128.load(bias + at)),
      );
    }
  }
}

/** @kernel float32 float64 */
export function layerNormGradient<Lane>(first: u32, end: u32, _scratch: usize): void {
  const norm = job<Norm>();
  const weight = norm.weight;
  const length = norm.length;
  const bytes = length * sizeof<Lane>();
  for (let index = first; index < end; index++) {
    const row = norm.input + index * bytes;
    const out = norm.out + index * bytes;
    const grad = norm.other + index * bytes;
    for (let at: usize = 0; at < bytes; at += 16) {
      storeWithin(out + at, bytes - at, v128.mul<Lane>(v128.load(grad + at), v128.load(weight + at)));
    }
    const mean = meanOf<Lane>(row, length);
    const scale = scaleOf<Lane>(row, length, mean);
    // Normalizing discards any shift of the row and any stretch, so those two parts of the gradient go.
    const shift = splat<Lane>(meanOf<Lane>(out, length));
    const stretch = splat<Lane>((-centredSum<Lane>(bytes, out, 0, row, mean) * scale * scale) / <f64>length);
    const centre = splat<Lane>(mean);
    const factor = splat<Lane>(scale);
    for (let at: usize = 0; at < bytes; at += 16) {
      const kept = multiplyAdd<Lane>(
        loadLess<Lane>(row + at, centre),
        stretch,
        loadLess<Lane>(out + at, shift),
      );
      storeWithin(out + at, bytes - at, v128.mul<Lane>(kept, factor));
    }
  }
}

/** @kernel float32 float64 */
export function attentionWeights<Lane>(first: u32, end: u32, _scratch: usize): void {
  const scores = job<Scores>();
  const bytes = scores.length * sizeof<Lane>();
  const zero = splat<Lane>(0);
  for (let index = first; index < end; index++) {
    const row = scores.input + index * bytes;
    const out = scores.out + index * bytes;
    const seen = min(scores.visible + (index % scores.rows), scores.length) * sizeof<Lane>();
    const largest = largestOf<Lane>(row, seen);
    const shift = v128.andnot(largest, v128.eq<Lane>(largest, splat<Lane>(-Infinity)));
    const total = <f64>writeExponentials<Lane>(out, row, seen, shift);
    const factor = splat<Lane>(total === 0 ? 0 : 1 / total);
    for (let at: usize = 0; at < seen; at += 16) {
      storeWithin(out + at, seen - at, v128.mul<Lane>(v128.load(out + at), factor));
    }
    for (let at = seen; at < bytes; at += 16) storeWithin(out + at, bytes - at, zero);
  }
}

/** @kernel float32 float64 */
export function softmaxGradient<Lane>(first: u32, end: u32, _scratch: usize): void {
  const rows = job<Shares>();
  const bytes = rows.length * sizeof<Lane>();
  for (let index = first; index < end; index++) {
    const out = rows.out + index * bytes;
    const shares = rows.shares + index * bytes;
    const grad = rows.grad + index * bytes;
    const expected = splat<Lane>(centredSum<Lane>(bytes, shares, 0, grad, 0));
    for (let at: usize = 0; at < bytes; at += 16) {
      storeWithin(
        out + at,
        bytes - at,
        v128.mul<Lane>(v128.load(shares + at), loadLess<Lane>(grad + at, expected)),
      );
    }
  }
}
