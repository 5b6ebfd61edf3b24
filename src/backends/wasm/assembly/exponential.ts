// Each function writes its argument as n ln 2 + r, with n whole and r small, so that e^x is 2^n e^r.
import { horner1, horner2, horner3 } from "./polynomial";
import { multiplyAdd, splat } from "./vector";

/** ln 2 in two parts, the first so short that its product with any exponent is exact. @inline */
export function ln2High<Lane>(): v128 {
  return splat<Lane>(sizeof<Lane>() === 4 ? 0.693359375 : 0.6931471803691238);
}

/** @inline */
export function ln2Low<Lane>(): v128 {
  return splat<Lane>(sizeof<Lane>() === 4 ? -2.1219444005469057e-4 : 1.9082149292705877e-10);
}

/** Adding this rounds to a whole number, and leaves that number's biased exponent in the lowest bits. @inline */
function rounder<Lane>(): v128 {
  return splat<Lane>(sizeof<Lane>() === 4 ? 12582912 + 127 : 6755399441055744 + 1023);
}

/** @inline */
function powerOfTwo<Lane>(rounded: v128): v128 {
  return sizeof<Lane>() === 4 ? i32x4.shl(rounded, 23) : i64x2.shl(rounded, 52);
}

/** n, plus the rounder. @inline */
function roundedExponent<Lane>(x: v128): v128 {
  return multiplyAdd<Lane>(x, splat<Lane>(Math.LOG2E), rounder<Lane>());
}

/** r. @inline */
function remainderOf<Lane>(x: v128, rounded: v128): v128 {
  const negated = v128.sub<Lane>(rounder<Lane>(), rounded);
  return multiplyAdd<Lane>(negated, ln2Low<Lane>(), multiplyAdd<Lane>(negated, ln2High<Lane>(), x));
}

/** e^r - 1. The fit is of (e^r - 1 - r) / r², for |r| up to (ln 2) / 2. @inline */
function remainderExpm1<Lane>(x: v128, rounded: v128): v128 {
  const r = remainderOf<Lane>(x, rounded);
  let fit: v128;
  if (sizeof<Lane>() === 4) {
    fit = horner3<Lane>(r, splat<Lane>(0.001392625083), 0.008363232884, 0.04166655421, 0.1666657667);
  } else {
    fit = horner2<Lane>(r, splat<Lane>(2.09147553258932e-9), 2.5105312729622103e-8, 2.755727347871858e-7);
    fit = horner3<Lane>(r, fit, 2.755725517000089e-6, 2.480158732567746e-5, 1.984126987500228e-4);
    fit = horner2<Lane>(r, fit, 0.0013888888888883711, 0.008333333333326084);
    fit = horner2<Lane>(r, fit, 0.04166666666666667, 0.1666666666666667);
  }
  return multiplyAdd<Lane>(horner1<Lane>(r, fit, 0.5), v128.mul<Lane>(r, r), r);
}

/** Leaves NaN as it is. @inline */
function clamp<Lane>(x: v128, lowest: f64, highest: f64): v128 {
  return v128.pmin<Lane>(v128.pmax<Lane>(x, splat<Lane>(lowest)), splat<Lane>(highest));
}

/** Multiplies by 2^n in two steps, since n may lie just beyond the exponents of normal numbers. @inline */
function scale<Lane>(value: v128, rounded: v128): v128 {
  const exponent = v128.sub<Lane>(rounded, rounder<Lane>());
  const half = multiplyAdd<Lane>(exponent, splat<Lane>(0.5), rounder<Lane>());
  const rest = v128.add<Lane>(v128.sub<Lane>(rounded, half), rounder<Lane>());
  return v128.mul<Lane>(v128.mul<Lane>(value, powerOfTwo<Lane>(half)), powerOfTwo<Lane>(rest));
}

/** @elementwise float32 float64 @inline */
export function exp<Lane>(value: v128): v128 {
  const x = sizeof<Lane>() === 4 ? clamp<Lane>(value, -150, 90) : clamp<Lane>(value, -800, 710);
  const rounded = roundedExponent<Lane>(x);
  return scale<Lane>(v128.add<Lane>(remainderExpm1<Lane>(x, rounded), splat<Lane>(1)), rounded);
}

/** A quicker e^x for x up to 0, a little less exact, and 0 in place of most subnormal numbers. @inline */
export function expOfNegative<Lane>(value: v128): v128 {
  // At this floor the biased exponent is 0, which makes the power 0.
  const x = v128.pmax<Lane>(value, splat<Lane>(sizeof<Lane>() === 4 ? -88 : -709));
  const rounded = roundedExponent<Lane>(x);
  const power = powerOfTwo<Lane>(rounded);
  if (sizeof<Lane>() === 8) return multiplyAdd<Lane>(remainderExpm1<Lane>(x, rounded), power, power);
  // A minimax fit of (e^r - 1) / r, one degree shorter than that of `remainderExpm1`.
  const r = remainderOf<Lane>(x, rounded);
  const fit = horner2<Lane>(r, splat<Lane>(0.00829025886), 0.04189823034, 0.1666763872);
  return multiplyAdd<Lane>(horner2<Lane>(r, fit, 0.4999914732, 0.999999706), v128.mul<Lane>(r, power), power);
}

/** e^x - 1, for an x whose 2^n is a normal number. @inline */
function moderateExpm1<Lane>(x: v128): v128 {
  const rounded = roundedExponent<Lane>(x);
  const power = powerOfTwo<Lane>(rounded);
  return multiplyAdd<Lane>(remainderExpm1<Lane>(x, rounded), power, v128.sub<Lane>(power, splat<Lane>(1)));
}

/** @inline */
export function withSignOf<Lane>(magnitude: v128, signed: v128): v128 {
  return v128.or(magnitude, v128.and(signed, splat<Lane>(-0.0)));
}

/** @elementwise float32 float64 @inline */
export function expm1<Lane>(value: v128): v128 {
  const moderate = withSignOf<Lane>(moderateExpm1<Lane>(clamp<Lane>(value, -50, 50)), value);
  const isLarge = v128.gt<Lane>(value, splat<Lane>(50));
  return v128.any_true(isLarge) ? v128.bitselect(exp<Lane>(value), moderate, isLarge) : moderate;
}

/** @elementwise float32 float64 @inline */
export function tanh<Lane>(value: v128): v128 {
  const magnitude = v128.pmin<Lane>(v128.abs<Lane>(value), splat<Lane>(20));
  const grown = moderateExpm1<Lane>(v128.add<Lane>(magnitude, magnitude));
  return withSignOf<Lane>(v128.div<Lane>(grown, v128.add<Lane>(grown, splat<Lane>(2))), value);
}

/** @elementwise float32 float64 @inline */
export function sigmoid<Lane>(value: v128): v128 {
  const one = splat<Lane>(1);
  const small = exp<Lane>(v128.or(value, splat<Lane>(-0.0)));
  const numerator = v128.bitselect(small, one, v128.lt<Lane>(value, splat<Lane>(0)));
  return v128.div<Lane>(numerator, v128.add<Lane>(one, small));
}
