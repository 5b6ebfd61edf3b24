// Fused optimizer steps. A unit of work is a run of elements. The numbers are listed in ../../network/wasm.ts.
import { job, real } from "./job";
import { multiplyAdd, splat, storeWithin } from "./vector";

@unmanaged
class Step {
  values: usize;
  grad: usize;
  /** SGD's velocity or Adam's mean. State that is not in use has address 0. */
  means: usize;
  squares: usize;
  peaks: usize;
  bytes: usize;
  unitBytes: usize;
  nesterov: i32;
}

/** @inline */
function setting<Lane>(index: usize): v128 {
  return splat<Lane>(real(index));
}

/** The gradient to descend along. Without decay, an infinite parameter must not turn it into NaN. @inline */
function descent<Lane>(grad: v128, value: v128, sign: v128, decay: v128, decays: bool): v128 {
  const signed = v128.mul<Lane>(grad, sign);
  return decays ? multiplyAdd<Lane>(value, decay, signed) : signed;
}

/** The state of an unused weight decays until it is subnormal and sticks there, which slows every step. @inline */
function flushed<Lane>(value: v128): v128 {
  const smallest = splat<Lane>(sizeof<Lane>() === 4 ? <f64>f32.MIN_NORMAL_VALUE : f64.MIN_NORMAL_VALUE);
  return v128.andnot(value, v128.lt<Lane>(v128.abs<Lane>(value), smallest));
}

/** Where the units before `end` stop. Counted in 64 bits, since the last may reach past 4 GB. @inline */
function stopOf(step: Step, end: u32): usize {
  return <usize>min(<u64>end * step.unitBytes, <u64>step.bytes);
}

/** @kernel float32 float64 */
export function sgdStep<Lane>(first: u32, end: u32, _scratch: usize): void {
  const step = job<Step>();
  const decays = real(1) !== 0;
  const sign = setting<Lane>(0);
  const decay = setting<Lane>(1);
  const rate = setting<Lane>(2);
  const momentum = setting<Lane>(3);
  const undamped = setting<Lane>(4);
  for (let at = first * step.unitBytes, stop = stopOf(step, end); at < stop; at += 16) {
    const value = v128.load(step.values + at);
    let change = descent<Lane>(v128.load(step.grad + at), value, sign, decay, decays);
    if (step.means) {
      const velocity = multiplyAdd<Lane>(
        v128.load(step.means + at),
        momentum,
        v128.mul<Lane>(change, undamped),
      );
      storeWithin(step.means + at, stop - at, flushed<Lane>(velocity));
      change = step.nesterov ? multiplyAdd<Lane>(velocity, momentum, change) : velocity;
    }
    storeWithin(step.values + at, stop - at, v128.sub<Lane>(value, v128.mul<Lane>(change, rate)));
  }
}

/** @kernel float32 float64 */
export function adamStep<Lane>(first: u32, end: u32, _scratch: usize): void {
  const step = job<Step>();
  const decays = real(1) !== 0;
  const sign = setting<Lane>(0);
  const decay = setting<Lane>(1);
  const stepSize = setting<Lane>(2);
  const meanRate = setting<Lane>(3);
  const beta2 = setting<Lane>(4);
  const squareRate = setting<Lane>(5);
  const correction = setting<Lane>(6);
  const eps = setting<Lane>(7);
  const shrink = setting<Lane>(8);
  for (let at = first * step.unitBytes, stop = stopOf(step, end); at < stop; at += 16) {
    const value = v128.load(step.values + at);
    const change = descent<Lane>(v128.load(step.grad + at), value, sign, decay, decays);
    let mean = v128.load(step.means + at);
    mean = flushed<Lane>(multiplyAdd<Lane>(v128.sub<Lane>(change, mean), meanRate, mean));
    storeWithin(step.means + at, stop - at, mean);
    const kept = v128.mul<Lane>(v128.load(step.squares + at), beta2);
    let square = flushed<Lane>(multiplyAdd<Lane>(v128.mul<Lane>(change, squareRate), change, kept));
    storeWithin(step.squares + at, stop - at, square);
    if (step.peaks) {
      square = v128.max<Lane>(square, v128.load(step.peaks + at));
      storeWithin(step.peaks + at, stop - at, square);
    }
    const ratio = v128.div<Lane>(mean, multiplyAdd<Lane>(v128.sqrt<Lane>(square), correction, eps));
    const updated = v128.sub<Lane>(v128.mul<Lane>(value, shrink), v128.mul<Lane>(ratio, stepSize));
    storeWithin(step.values + at, stop - at, updated);
  }
}
