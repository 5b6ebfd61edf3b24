import { expOfNegative } from "./exponential";
import { job } from "./job";
import { log } from "./logarithm";
import { loadLeading, splat, storeLeading, sumLanes, swapHalves, swapNeighbours } from "./vector";

@unmanaged
class Rows {
  out: usize;
  input: usize;
  length: usize;
  logarithm: i32;
}

/** Sums are made in blocks of this many bytes, so that rounding errors do not pile up along a row. */
const BLOCK_BYTES: usize = 1024;

/** The largest element of a row, in every lane. It may miss a NaN, which the sum of exponentials will not. */
export function largestOf<Lane>(row: usize, bytes: usize): v128 {
  const lowest = splat<Lane>(-Infinity);
  let even = lowest;
  let odd = lowest;
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    even = v128.pmax<Lane>(even, v128.pmax<Lane>(v128.load(row + at), v128.load(row + at, 16)));
    odd = v128.pmax<Lane>(odd, v128.pmax<Lane>(v128.load(row + at, 32), v128.load(row + at, 48)));
  }
  for (; at < bytes; at += 16)
    even = v128.pmax<Lane>(even, loadLeading(row + at, min(bytes - at, 16), lowest));
  let largest = v128.pmax<Lane>(even, odd);
  largest = v128.pmax<Lane>(largest, swapHalves(largest));
  return sizeof<Lane>() === 4 ? v128.pmax<Lane>(largest, swapNeighbours(largest)) : largest;
}

/** Writes e^(x - largest) to `out` for each element of a row, and gives their sum. */
export function writeExponentials<Lane>(out: usize, row: usize, bytes: usize, largest: v128): Lane {
  const whole = bytes & ~15;
  let total: f64 = 0;
  for (let at: usize = 0; at < whole;) {
    let block = splat<Lane>(0);
    for (const end = min(at + BLOCK_BYTES, whole); at < end; at += 16) {
      const exponential = expOfNegative<Lane>(v128.sub<Lane>(v128.load(row + at), largest));
      v128.store(out + at, exponential);
      block = v128.add<Lane>(block, exponential);
    }
    total += <f64>sumLanes<Lane>(block);
  }
  if (whole < bytes) {
    const last = loadLeading(row + whole, bytes - whole, splat<Lane>(-Infinity));
    const exponential = expOfNegative<Lane>(v128.sub<Lane>(last, largest));
    storeLeading(out + whole, bytes - whole, exponential);
    total += <f64>sumLanes<Lane>(exponential);
  }
  return <Lane>total;
}

/** @kernel float32 float64 */
export function softmax<Lane>(first: u32, end: u32, _scratch: usize): void {
  const rows = job<Rows>();
  const bytes = rows.length * sizeof<Lane>();
  const whole = bytes & ~15;
  for (let index = first; index < end; index++) {
    const row = rows.input + index * bytes;
    const out = rows.out + index * bytes;
    const largest = largestOf<Lane>(row, bytes);
    const total = v128.splat<Lane>(writeExponentials<Lane>(out, row, bytes, largest));
    let last: v128;
    if (rows.logarithm) {
      const logTotal = log<Lane>(total);
      for (let at: usize = 0; at < whole; at += 16) {
        v128.store(out + at, v128.sub<Lane>(v128.sub<Lane>(v128.load(row + at), largest), logTotal));
      }
      last = v128.sub<Lane>(v128.sub<Lane>(v128.load(row + whole), largest), logTotal);
    } else {
      const factor = v128.div<Lane>(splat<Lane>(1), total);
      for (let at: usize = 0; at < whole; at += 16) {
        v128.store(out + at, v128.mul<Lane>(v128.load(out + at), factor));
      }
      last = v128.mul<Lane>(v128.load(out + whole), factor);
    }
    if (whole < bytes) storeLeading(out + whole, bytes - whole, last);
  }
}
