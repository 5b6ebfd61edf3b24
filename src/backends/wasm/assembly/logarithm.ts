// Each function writes its argument as 2^n m, with m between √½ and √2, so that ln x is n ln 2 + ln m.
import { ln2High, ln2Low } from "./exponential";
import { horner2, horner3 } from "./polynomial";
import { multiplyAdd, splat } from "./vector";

const SUBNORMAL_SHIFT: f64 = 60;

/** @inline */
function isSubnormal<Lane>(x: v128): v128 {
  return v128.lt<Lane>(x, splat<Lane>(sizeof<Lane>() === 4 ? f32.MIN_NORMAL_VALUE : f64.MIN_NORMAL_VALUE));
}

/** The bits of x, made normal, and offset so that their exponent field steps at √2 instead of at 2. @inline */
function offsetBits<Lane>(x: v128): v128 {
  const factor = v128.bitselect(splat<Lane>(<f64>((<u64>1) << 60)), splat<Lane>(1), isSubnormal<Lane>(x));
  const normal = v128.mul<Lane>(x, factor);
  const root = splat<Lane>(Math.SQRT1_2);
  return sizeof<Lane>() === 4 ? i32x4.sub(normal, root) : i64x2.sub(normal, root);
}

/** n. @inline */
function exponentOf<Lane>(x: v128, bits: v128): v128 {
  const exponent =
    sizeof<Lane>() === 4
      ? f32x4.convert_i32x4_s(i32x4.shr_s(bits, 23))
      : f64x2.convert_low_i32x4_s(i32x4.shr_s(i32x4.shuffle(bits, bits, 1, 3, 1, 3), 20));
  return v128.sub<Lane>(exponent, v128.and(isSubnormal<Lane>(x), splat<Lane>(SUBNORMAL_SHIFT)));
}

/** ln m, which is 2 atanh s for s = (m - 1) / (m + 1). The fit is of (2 atanh(s) / s - 2) / s², in s². @inline */
function mantissaLog<Lane>(bits: v128): v128 {
  const root = splat<Lane>(Math.SQRT1_2);
  const mantissa =
    sizeof<Lane>() === 4
      ? i32x4.add(v128.and(bits, i32x4.splat(0x7fffff)), root)
      : i64x2.add(v128.and(bits, i64x2.splat(0xfffffffffffff)), root);
  const excess = v128.sub<Lane>(mantissa, splat<Lane>(1));
  const s = v128.div<Lane>(excess, v128.add<Lane>(excess, splat<Lane>(2)));
  const squared = v128.mul<Lane>(s, s);
  let fit: v128;
  if (sizeof<Lane>() === 4)
    fit = horner2<Lane>(squared, splat<Lane>(0.2958098593), 0.3998875772, 0.666666851);
  else {
    fit = splat<Lane>(0.14617807153417325);
    fit = horner3<Lane>(squared, fit, 0.15331611722055008, 0.1818289243253687, 0.22222211089379496);
    fit = horner3<Lane>(squared, fit, 0.28571428626253836, 0.3999999999989889, 0.666666666666667);
  }
  // 2s is excess - s × excess, which keeps the rounding of s out of the leading term.
  return multiplyAdd<Lane>(s, v128.sub<Lane>(v128.mul<Lane>(fit, squared), excess), excess);
}

/** `result` where x is positive and finite, else the logarithm's special values. @inline */
function withEdges<Lane>(x: v128, result: v128): v128 {
  const zero = splat<Lane>(0);
  const isOrdinary = v128.and(v128.gt<Lane>(x, zero), v128.lt<Lane>(x, splat<Lane>(Infinity)));
  const notNegative = v128.bitselect(splat<Lane>(-Infinity), x, v128.eq<Lane>(x, zero));
  // A lane of all ones is a NaN.
  return v128.bitselect(result, v128.or(notNegative, v128.lt<Lane>(x, zero)), isOrdinary);
}

/** ln x plus a small `correction`. @inline */
function correctedLog<Lane>(x: v128, correction: v128): v128 {
  const bits = offsetBits<Lane>(x);
  const exponent = exponentOf<Lane>(x, bits);
  const small = v128.add<Lane>(
    multiplyAdd<Lane>(exponent, ln2Low<Lane>(), correction),
    mantissaLog<Lane>(bits),
  );
  return withEdges<Lane>(x, multiplyAdd<Lane>(exponent, ln2High<Lane>(), small));
}

/** @elementwise float32 float64 @inline */
export function log<Lane>(value: v128): v128 {
  return correctedLog<Lane>(value, splat<Lane>(0));
}

/** @elementwise float32 float64 @inline */
export function log2<Lane>(value: v128): v128 {
  const bits = offsetBits<Lane>(value);
  const exponent = exponentOf<Lane>(value, bits);
  return withEdges<Lane>(
    value,
    multiplyAdd<Lane>(mantissaLog<Lane>(bits), splat<Lane>(Math.LOG2E), exponent),
  );
}

/** @elementwise float32 float64 @inline */
export function log1p<Lane>(value: v128): v128 {
  const one = splat<Lane>(1);
  const sum = v128.add<Lane>(value, one);
  const lost = v128.sub<Lane>(value, v128.sub<Lane>(sum, one));
  return v128.bitselect(value, correctedLog<Lane>(sum, v128.div<Lane>(lost, sum)), v128.eq<Lane>(sum, one));
}
