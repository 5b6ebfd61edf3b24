// The angle is written as n π/2 + r, and n says which of ±sin r and ±cos r is the answer. It must be under 2^20.
import { horner2, horner3 } from "./polynomial";
import { multiplyAdd, splat, swapHalves } from "./vector";

/** r, in double precision. π/2 comes in three parts, the first two so short that their products with n are exact. */
function remainderOf(angle: v128, turns: v128): v128 {
  const rough = f64x2.sub(angle, f64x2.mul(turns, f64x2.splat(1.5707963267341256)));
  const finer = f64x2.sub(rough, f64x2.mul(turns, f64x2.splat(6.077100506303966e-11)));
  return f64x2.sub(finer, f64x2.mul(turns, f64x2.splat(2.0222662487959506e-21)));
}

/** For the two lower lanes of single precision. @inline */
function lowRemainder(angle: v128, turns: v128): v128 {
  return f32x4.demote_f64x2_zero(remainderOf(f64x2.promote_low_f32x4(angle), f64x2.promote_low_f32x4(turns)));
}

/** The sine of an angle of 0 or more that is first turned by `quarters`. The series are Taylor's. */
function turnedSine<Lane>(angle: v128, quarters: f64): v128 {
  const turns = v128.nearest<Lane>(v128.mul<Lane>(angle, splat<Lane>(2 / Math.PI)));
  const r =
    sizeof<Lane>() === 8
      ? remainderOf(angle, turns)
      : i64x2.shuffle(lowRemainder(angle, turns), lowRemainder(swapHalves(angle), swapHalves(turns)), 0, 2);
  const squared = v128.mul<Lane>(r, r);
  let sine = splat<Lane>(1.0 / 362880);
  let cosine = splat<Lane>(-1.0 / 3628800);
  if (sizeof<Lane>() === 8) {
    sine = horner2<Lane>(squared, splat<Lane>(1.0 / 355687428096000), -1.0 / 1307674368000, 1.0 / 6227020800);
    sine = horner2<Lane>(squared, sine, -1.0 / 39916800, 1.0 / 362880);
    cosine = horner3<Lane>(
      squared,
      splat<Lane>(1.0 / 20922789888000),
      -1.0 / 87178291200,
      1.0 / 479001600,
      -1.0 / 3628800,
    );
  }
  sine = multiplyAdd<Lane>(
    horner3<Lane>(squared, sine, -1.0 / 5040, 1.0 / 120, -1.0 / 6),
    v128.mul<Lane>(squared, r),
    r,
  );
  cosine = horner2<Lane>(squared, horner3<Lane>(squared, cosine, 1.0 / 40320, -1.0 / 720, 1.0 / 24), -0.5, 1);
  // Adding so large a number leaves the quadrant in the lowest two bits.
  const quadrant = v128.add<Lane>(
    turns,
    splat<Lane>((sizeof<Lane>() === 4 ? 12582912 : 6755399441055744) + quarters),
  );
  const onTop = sizeof<Lane>() === 4 ? i32x4.shl(quadrant, 30) : i64x2.shl(quadrant, 62);
  const isEven = v128.eq<Lane>(onTop, splat<Lane>(0));
  return v128.xor(v128.bitselect(sine, cosine, isEven), v128.and(onTop, splat<Lane>(-0.0)));
}

/** @elementwise float32 float64 @inline */
export function sin<Lane>(x: v128): v128 {
  return v128.xor(turnedSine<Lane>(v128.abs<Lane>(x), 0), v128.and(x, splat<Lane>(-0.0)));
}

/** @elementwise float32 float64 @inline */
export function cos<Lane>(x: v128): v128 {
  return turnedSine<Lane>(v128.abs<Lane>(x), 1);
}
