// Max pooling. A unit of work is one row of the output.
import { after, job } from "./job";

/** Followed by a `Sweep` down and one across. */
@unmanaged
class Pooling {
  out: usize;
  positions: usize;
  input: usize;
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

/** @kernel float32 float64 */
export function maxPool<Lane>(first: u32, end: u32, _scratch: usize): void {
  const pooling = job<Pooling>();
  const input = pooling.input;
  const down = changetype<Sweep>(after<Pooling>());
  const across = changetype<Sweep>(after<Pooling>() + offsetof<Sweep>());
  for (let unit = first, index = first * across.count; unit < end; unit++) {
    const plane = <i32>(unit / down.count) * down.size;
    const top = plane + startOf(down, unit % down.count);
    const bottom = plane + endOf(down, unit % down.count);
    for (let column: u32 = 0; column < across.count; column++, index++) {
      const left = startOf(across, column);
      const right = endOf(across, column);
      let place = top < bottom && left < right ? top * across.size + left : -1;
      let largest = <Lane>-Infinity;
      for (let row = top; row < bottom; row += down.dilation) {
        const start = row * across.size;
        for (let at = start + left; at < start + right; at += across.dilation) {
          const value = load<Lane>(input + <usize>at * sizeof<Lane>());
          // Which element wins is too hard to predict for a branch.
          place = select<i32>(at, place, <i32>(value > largest) | <i32>isNaN<Lane>(value));
          largest = max<Lane>(largest, value);
        }
      }
      store<Lane>(pooling.out + index * sizeof<Lane>(), largest);
      store<i32>(pooling.positions + index * 4, place);
    }
  }
}
