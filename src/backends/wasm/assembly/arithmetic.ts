import { splat } from "./vector";

/** @elementwise float32 float64 int32 int64 uint8 */
export function add<Lane>(left: v128, right: v128): v128 {
  return v128.add<Lane>(left, right);
}

/** @elementwise float32 float64 int32 int64 uint8 */
export function sub<Lane>(left: v128, right: v128): v128 {
  return v128.sub<Lane>(left, right);
}

/** @elementwise float32 float64 int32 int64 uint8 */
export function mul<Lane>(left: v128, right: v128): v128 {
  if (sizeof<Lane>() > 1) return v128.mul<Lane>(left, right);
  // There is no multiplication of bytes, but the low byte of a wider product is the same.
  const odd = i16x8.mul(i16x8.shr_u(left, 8), v128.and(right, i16x8.splat(-256)));
  return v128.or(odd, v128.and(i16x8.mul(left, right), i16x8.splat(255)));
}

/** @elementwise float32 float64 */
export function div<Lane>(left: v128, right: v128): v128 {
  return v128.div<Lane>(left, right);
}

/** @elementwise float32 float64 int32 uint8 */
export function maximum<Lane>(left: v128, right: v128): v128 {
  return v128.max<Lane>(left, right);
}

/** @elementwise float32 float64 int32 uint8 */
export function minimum<Lane>(left: v128, right: v128): v128 {
  return v128.min<Lane>(left, right);
}

/** @elementwise float32 float64 int32 int64 */
export function neg<Lane>(value: v128): v128 {
  return v128.neg<Lane>(value);
}

/** @elementwise float32 float64 int32 int64 */
export function abs<Lane>(value: v128): v128 {
  return v128.abs<Lane>(value);
}

/**
 * The sign of NaN is 0, as in PyTorch.
 * @elementwise float32 float64 int32
 */
export function sign<Lane>(value: v128): v128 {
  const zero = splat<Lane>(0);
  const positive = v128.and(v128.gt<Lane>(value, zero), splat<Lane>(1));
  return v128.or(positive, v128.and(v128.lt<Lane>(value, zero), splat<Lane>(-1)));
}

/** @elementwise float32 float64 int32 */
export function square<Lane>(value: v128): v128 {
  return v128.mul<Lane>(value, value);
}

/** @elementwise float32 float64 int32 */
export function relu<Lane>(value: v128): v128 {
  return v128.andnot(value, v128.lt<Lane>(value, splat<Lane>(0)));
}

/** @elementwise float32 float64 */
export function floor<Lane>(value: v128): v128 {
  return v128.floor<Lane>(value);
}

/** @elementwise float32 float64 */
export function ceil<Lane>(value: v128): v128 {
  return v128.ceil<Lane>(value);
}

/** @elementwise float32 float64 */
export function round<Lane>(value: v128): v128 {
  return v128.nearest<Lane>(value);
}

/** @elementwise float32 float64 */
export function trunc<Lane>(value: v128): v128 {
  return v128.trunc<Lane>(value);
}

/** @elementwise float32 float64 */
export function sqrt<Lane>(value: v128): v128 {
  return v128.sqrt<Lane>(value);
}

/** @elementwise float32 float64 */
export function rsqrt<Lane>(value: v128): v128 {
  return v128.div<Lane>(splat<Lane>(1), v128.sqrt<Lane>(value));
}

/** @elementwise float32 float64 */
export function reciprocal<Lane>(value: v128): v128 {
  return v128.div<Lane>(splat<Lane>(1), value);
}
