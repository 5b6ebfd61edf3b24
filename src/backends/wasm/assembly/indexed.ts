// Gathering and scattering. A unit of work is every position along the axis, for a strip of the other axes. So no
// two threads write one element, and sums keep their order.
import { after, ceilDivide, job, offsetAt } from "./job";

/** The listed operand has an element for each position, and the whole one is indexed by them. */
@unmanaged
class Indexing {
  listed: usize;
  whole: usize;
  positions: usize;
  /** 0 to gather, 1 to replace and 2 to add. */
  direction: u32;
  strip: u32;
  length: u32;
  listedAlong: usize;
  wholeAlong: usize;
  positionsAlong: usize;
  columns: u32;
  listedAcross: usize;
  wholeAcross: usize;
  positionsAcross: usize;
}

/** @kernel float32 */
export function moveIndexed<Lane>(first: u32, end: u32, _scratch: usize): void {
  const plan = job<Indexing>();
  const strips = ceilDivide(plan.columns, plan.strip);
  for (let unit = first; unit < end; unit++) {
    const start = (unit % strips) * plan.strip;
    const stop = min(start + plan.strip, plan.columns);
    let listed = plan.listed + offsetAt(after<Indexing>(), 3, 0, unit / strips);
    const whole = plan.whole + offsetAt(after<Indexing>(), 3, 1, unit / strips);
    let positions = plan.positions + offsetAt(after<Indexing>(), 3, 2, unit / strips);
    for (
      let left = plan.length;
      left > 0;
      left--, listed += plan.listedAlong, positions += plan.positionsAlong
    ) {
      for (let column = start; column < stop; column++) {
        const own = listed + column * plan.listedAcross;
        const position = load<u32>(positions + column * plan.positionsAcross);
        const chosen = whole + position * plan.wholeAlong + column * plan.wholeAcross;
        if (plan.direction === 0) store<Lane>(own, load<Lane>(chosen));
        else if (plan.direction === 1) store<Lane>(chosen, load<Lane>(own));
        else store<f32>(chosen, load<f32>(chosen) + load<f32>(own));
      }
    }
  }
}
