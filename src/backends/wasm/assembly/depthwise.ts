// A convolution in float32 whose filters each read one channel. A unit of work is one plane of the output.
import { job } from "./job";
import { multiplyAdd, storeWithin } from "./vector";

/** Steps are in bytes, and those from `down` on are in the padded images. */
@unmanaged
class Depthwise {
  out: usize;
  images: usize;
  weight: usize;
  bias: usize;
  filters: u32;
  /** How many filters read each channel. */
  multiplier: u32;
  rows: u32;
  rowBytes: usize;
  kernelRows: u32;
  kernelColumns: u32;
  plane: usize;
  down: usize;
  tapDown: usize;
  tapAcross: usize;
}

/** The windows must move along a row by one pixel. @kernel float32 */
export function depthwise<Lane>(first: u32, end: u32, _scratch: usize): void {
  const plan = job<Depthwise>();
  const size = sizeof<Lane>();
  const rowBytes = plan.rowBytes;
  const tapAcross = plan.tapAcross;
  for (let unit = first; unit < end; unit++) {
    const filter = unit % plan.filters;
    const bias = plan.bias ? v128.load32_splat(plan.bias + filter * size) : i32x4.splat(0);
    for (let row: u32 = 0; row < plan.rows; row++) {
      const out = plan.out + (unit * plan.rows + row) * rowBytes;
      const line = plan.images + (unit / plan.multiplier) * plan.plane + row * plan.down;
      for (let at: usize = 0; at < rowBytes; at += 64) {
        let one = bias;
        let two = bias;
        let three = bias;
        let four = bias;
        let tap = plan.weight + filter * plan.kernelRows * plan.kernelColumns * size;
        for (let down: u32 = 0; down < plan.kernelRows; down++) {
          let pixels = line + down * plan.tapDown + at;
          for (let left = plan.kernelColumns; left > 0; left--, tap += size, pixels += tapAcross) {
            const weight = v128.load32_splat(tap);
            one = multiplyAdd<Lane>(v128.load(pixels), weight, one);
            two = multiplyAdd<Lane>(v128.load(pixels, 16), weight, two);
            three = multiplyAdd<Lane>(v128.load(pixels, 32), weight, three);
            four = multiplyAdd<Lane>(v128.load(pixels, 48), weight, four);
          }
        }
        const room = rowBytes - at;
        storeWithin(out + at, room, one);
        if (room > 16) storeWithin(out + at + 16, room - 16, two);
        if (room > 32) storeWithin(out + at + 32, room - 32, three);
        if (room > 48) storeWithin(out + at + 48, room - 48, four);
      }
    }
  }
}
