// Pooling in float32. For the maxima, each lane of a vector follows the same windows in another plane, and a unit of work is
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

/**
 * Sums each window of `input` into `out`. If `positions` is 1, it goes back, and adds each of `out` to its window. A
 * unit is a plane. @kernel float32
 */
export function sumWindows<Lane>(first: u32, end: u32, _scratch: usize): void {
  const pooling = job<Pooling>();
  const down = changetype<Sweep>(after<Pooling>());
  const across = changetype<Sweep>(after<Pooling>() + offsetof<Sweep>());
  const size = sizeof<Lane>();
  const goesBack = pooling.positions !== 0;
  let pooled = pooling.out + first * down.count * across.count * size;
  for (let plane = first; plane < end; plane++) {
    const image = pooling.input + plane * <usize>(down.size * across.size) * size;
    for (let outRow: u32 = 0; outRow < down.count; outRow++) {
      const top = startOf(down, outRow);
      const bottom = endOf(down, outRow);
      for (let column: u32 = 0; column < across.count; column++, pooled += size) {
        const left = startOf(across, column);
        const right = endOf(across, column);
        let total: f32 = goesBack ? load<f32>(pooled) : 0;
        for (let row = top; row < bottom; row++) {
          for (let at = row * across.size + left; at < row * across.size + right; at++) {
            const pixel = image + <usize>at * size;
            if (goesBack) store<f32>(pixel, load<f32>(pixel) + total);
            else total += load<f32>(pixel);
          }
        }
        if (!goesBack) store<f32>(pooled, total);
      }
    }
  }
}

@unmanaged
class Routing {
  out: usize;
  positions: usize;
  grad: usize;
  /** How many elements a plane of the gradient has. */
  count: u32;
}

/** Adds each gradient to its maximum, which lies in the same plane. A unit is a plane. @kernel float32 */
export function routeToMaxima<Lane>(first: u32, end: u32, _scratch: usize): void {
  const routing = job<Routing>();
  for (let at = first * routing.count; at < end * routing.count; at++) {
    const place = load<i32>(routing.positions + at * 4);
    const pixel = routing.out + <usize>place * sizeof<Lane>();
    if (place >= 0) store<f32>(pixel, load<f32>(pixel) + load<f32>(routing.grad + at * 4));
  }
}
