import { loadBytes } from "./vector";

const TWO_TO_63: f64 = 9223372036854775808;

/** Truncates and wraps around. NaN and the infinities give 0. @inline */
function wrapToInteger(value: f64): i64 {
  if (abs(value) < TWO_TO_63) return <i64>value;
  const rest = value - trunc(value / (2 * TWO_TO_63)) * (2 * TWO_TO_63);
  return rest < 0 ? -(<i64>(<u64>-rest)) : <i64>(<u64>rest);
}

/** Converts four elements at once, where there are instructions for it, and tells whether it did. @inline */
function convertFour<From, To>(out: usize, source: usize): bool {
  if (isFloat<To>() && sizeof<To>() === 4 && !(isInteger<From>() && sizeof<From>() === 8)) {
    if (sizeof<From>() === 1) v128.store(out, f32x4.convert_i32x4_s(loadBytes<i32>(source)));
    else if (sizeof<From>() === 4) v128.store(out, f32x4.convert_i32x4_s(v128.load(source)));
    else {
      const low = f32x4.demote_f64x2_zero(v128.load(source));
      v128.store(out, i64x2.shuffle(low, f32x4.demote_f64x2_zero(v128.load(source, 16)), 0, 2));
    }
    return true;
  }
  if (!isFloat<From>() || sizeof<From>() !== 4) return false;
  if (isFloat<To>()) {
    v128.store(out, f64x2.promote_low_f32x4(v128.load64_zero(source)));
    v128.store(out, f64x2.promote_low_f32x4(v128.load64_zero(source, 8)), 16);
    return true;
  }
  const floats = v128.load(source);
  if (sizeof<To>() === 8 || !i32x4.all_true(f32x4.lt(f32x4.abs(floats), f32x4.splat(2e9)))) return false;
  const whole = i32x4.trunc_sat_f32x4_s(floats);
  if (sizeof<To>() === 4) v128.store(out, whole);
  else v128.store32_lane(out, i8x16.swizzle(whole, i32x4.splat(0x0c080400)), 0);
  return true;
}

/** @loop float32 float64 int32 int64 uint8 */
export function convert<From, To>(count: usize, out: usize, source: usize, moves: usize): void {
  for (const end = out + count * sizeof<To>(); out < end;) {
    if (!convertFour<From, To>(out, source)) {
      for (let lane: usize = 0; lane < 4; lane++) {
        const value = load<From>(source + lane * sizeof<From>());
        const converted = isFloat<From>() && isInteger<To>() ? <To>wrapToInteger(<f64>value) : <To>value;
        store<To>(out + lane * sizeof<To>(), converted);
      }
    }
    out += 4 * sizeof<To>();
    source += moves * 4 * sizeof<From>();
  }
}
