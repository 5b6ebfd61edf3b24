// Max pooling in float32. Each lane of a vector follows the same windows in another plane, and a unit of work is
// one row of the output in each of those planes.
import { after, job } from "./job";
import { splat } from "./vector";

/** Followed by a `Sweep` down and one across. */
@unmanaged
class Pooling {
  out: usize;
  positions: usize;
  input: usize;
  planes: u32;
}

@unmanaged
class Sweep {
  size: i32;
  count: u32;
  kernel: i32;
  stride: i32;
  dilation: i32;
  padding: i32;
}

/** The first element of a window that is not padding. @inline */
function startOf(sweep: Sweep, index: i32): i32 {
  let start = index * sweep.stride - sweep.padding;
  while (start < 0) start += sweep.dilation;
  return start;
}

/** @inline */
function endOf(sweep: Sweep, index: i32): i32 {
  return min(index * sweep.stride - sweep.padding + sweep.kernel * sweep.dilation, sweep.size);
}

/** Each lane from its own plane. Lanes past the last plane, which lies `last` bytes on, repeat it. @inline */
function loadAcross(address: usize, planeBytes: usize, last: usize): v128 {
  let lanes = v128.load32_lane(address + min(planeBytes, last), v128.load32_zero(address), 1);
  lanes = v128.load32_lane(address + min(2 * planeBytes, last), lanes, 2);
  return v128.load32_lane(address + last, lanes, 3);
}

/** @kernel float32 */
export function maxPool<Lane>(first: u32, end: u32, scratch: usize): void {
  const pooling = job<Pooling>();
  const size = <u32>sizeof<Lane>();
  const down = changetype<Sweep>(after<Pooling>());
  const across = changetype<Sweep>(after<Pooling>() + offsetof<Sweep>());
  const area = down.size * across.size;
  const planeBytes = <usize>area * size;
  for (let unit = first; unit < end; unit++) {
    const plane = (unit / down.count) * (16 / size);
    const planes: u32 = min<u32>(16 / size, pooling.planes - plane);
    const input = pooling.input + plane * planeBytes;
    const last = (planes - 1) * planeBytes;
    const outRow = unit % down.count;
    const top = startOf(down, outRow);
    const bottom = endOf(down, outRow);
    for (let column: u32 = 0; column < across.count; column++) {
      const left = startOf(across, column);
      const right = endOf(across, column);
      let places = i32x4.splat(top * across.size + left);
      let largest = splat<Lane>(-Infinity);
      for (let row = top; row < bottom; row += down.dilation) {
        const start = row * across.size;
        for (let at = start + left; at < start + right; at += across.dilation) {
          const values = loadAcross(input + <usize>at * size, planeBytes, last);
          const wins = v128.or(v128.gt<Lane>(values, largest), v128.ne<Lane>(values, values));
          places = v128.bitselect(i32x4.splat(at), places, wins);
          largest = v128.bitselect(values, largest, wins);
        }
      }
      v128.store(scratch, largest);
      v128.store(scratch, places, 16);
      const isEmpty = top >= bottom || left >= right;
      for (let lane: u32 = 0; lane < planes; lane++) {
        const index = ((plane + lane) * down.count + outRow) * across.count + column;
        const place = <i32>(plane + lane) * area + load<i32>(scratch + lane * size, 16);
        store<Lane>(pooling.out + index * size, load<Lane>(scratch + lane * size));
        store<i32>(pooling.positions + index * 4, isEmpty ? -1 : place);
      }
    }
  }
}
