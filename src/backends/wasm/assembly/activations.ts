// Each activation is x times a gate that rises from 0 to 1.
import { erf } from "./erf";
import { expOfNegative } from "./exponential";
import { multiplyAdd, splat } from "./vector";

const NORMAL_PEAK: f64 = 0.3989422804014327;
// (1 + tanh u) / 2 is the sigmoid of 2u, which keeps its precision where tanh nears -1.
const LINEAR_TERM: f64 = 4 * NORMAL_PEAK;
const CUBIC_TERM: f64 = 0.044715 * LINEAR_TERM;

/** A sigmoid that gives 0 in place of a subnormal number, which would slow every later product. @inline */
function logistic<Lane>(x: v128): v128 {
  const one = splat<Lane>(1);
  const small = expOfNegative<Lane>(v128.or(x, splat<Lane>(-0.0)));
  const numerator = v128.bitselect(small, one, v128.lt<Lane>(x, splat<Lane>(0)));
  return v128.div<Lane>(numerator, v128.add<Lane>(one, small));
}

/** The slope of x times the sigmoid of `inner`, where `stretch` is x times the slope of `inner`. @inline */
function logisticSlope<Lane>(inner: v128, stretch: v128): v128 {
  const level = logistic<Lane>(inner);
  return multiplyAdd<Lane>(v128.mul<Lane>(level, v128.sub<Lane>(splat<Lane>(1), level)), stretch, level);
}

/** @inline */
function normalLevel<Lane>(x: v128): v128 {
  const half = splat<Lane>(0.5);
  return multiplyAdd<Lane>(erf<Lane>(v128.mul<Lane>(x, splat<Lane>(Math.SQRT1_2))), half, half);
}

/** @inline */
function cubic<Lane>(x: v128, coefficient: f64): v128 {
  const factor = multiplyAdd<Lane>(v128.mul<Lane>(x, x), splat<Lane>(coefficient), splat<Lane>(LINEAR_TERM));
  return v128.mul<Lane>(x, factor);
}

/** @elementwise float32 float64 */
export function gelu<Lane>(x: v128): v128 {
  return v128.mul<Lane>(x, normalLevel<Lane>(x));
}

/** @elementwise float32 float64 */
export function geluTanh<Lane>(x: v128): v128 {
  return v128.mul<Lane>(x, logistic<Lane>(cubic<Lane>(x, CUBIC_TERM)));
}

/** @elementwise float32 float64 */
export function silu<Lane>(x: v128): v128 {
  return v128.mul<Lane>(x, logistic<Lane>(x));
}

/** @elementwise float32 float64 */
export function geluSlope<Lane>(x: v128): v128 {
  const density = expOfNegative<Lane>(v128.mul<Lane>(v128.mul<Lane>(x, x), splat<Lane>(-0.5)));
  return multiplyAdd<Lane>(v128.mul<Lane>(x, splat<Lane>(NORMAL_PEAK)), density, normalLevel<Lane>(x));
}

/** @elementwise float32 float64 */
export function geluTanhSlope<Lane>(x: v128): v128 {
  return logisticSlope<Lane>(cubic<Lane>(x, CUBIC_TERM), cubic<Lane>(x, 3 * CUBIC_TERM));
}

/** @elementwise float32 float64 */
export function siluSlope<Lane>(x: v128): v128 {
  return logisticSlope<Lane>(x, x);
}
