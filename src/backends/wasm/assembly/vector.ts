// Helpers on one vector, whose lanes are of type `Lane`.

/** @inline */
export function splat<Lane>(value: f64): v128 {
  return v128.splat<Lane>(<Lane>value);
}

/** `left * right + addend`. Only the build for engines with relaxed SIMD fuses the two. @inline */
export function multiplyAdd<Lane>(left: v128, right: v128, addend: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD && isFloat<Lane>()) return v128.relaxed_madd<Lane>(left, right, addend);
  return v128.add<Lane>(v128.mul<Lane>(left, right), addend);
}

/** All bits set in the first `bytes` bytes, of at most 16. @inline */
export function leadingMask(bytes: usize): v128 {
  return i8x16.lt_s(v128(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(<i8>bytes));
}

/** The first `bytes` bytes at `address`, and `padding` in the other lanes. @inline */
export function loadLeading(address: usize, bytes: usize, padding: v128): v128 {
  return v128.bitselect(v128.load(address), padding, leadingMask(bytes));
}

/** Stores the first 4, 8 or 12 bytes of a vector. @inline */
export function storeLeading(address: usize, bytes: usize, lanes: v128): void {
  v128.store32_lane(address, lanes, 0);
  if (bytes > 4) v128.store32_lane(address, lanes, 1, 4);
  if (bytes > 8) v128.store32_lane(address, lanes, 2, 8);
}

/** @inline */
export function swapHalves(lanes: v128): v128 {
  return i64x2.shuffle(lanes, lanes, 1, 0);
}

/** @inline */
export function swapNeighbours(lanes: v128): v128 {
  return i32x4.shuffle(lanes, lanes, 1, 0, 3, 2);
}

/** The sum of lanes of 32 or 64 bits. @inline */
export function sumLanes<Lane>(lanes: v128): Lane {
  let total = v128.add<Lane>(lanes, swapHalves(lanes));
  if (sizeof<Lane>() === 4) total = v128.add<Lane>(total, swapNeighbours(total));
  return v128.extract_lane<Lane>(total, 0);
}

/** As many bytes as there are lanes, each widened to a lane without its sign. @inline */
export function loadBytes<Lane>(address: usize): v128 {
  if (sizeof<Lane>() === 1) return v128.load(address);
  const words = i32x4.extend_low_i16x8_u(v128.load8x8_u(address));
  return sizeof<Lane>() === 4 ? words : i64x2.extend_low_i32x4_u(words);
}

/** Stores a vector, or as much of it as lies in the `room` bytes that are left. @inline */
export function storeWithin(address: usize, room: usize, lanes: v128): void {
  if (room >= 16) v128.store(address, lanes);
  else storeTail(address, room, lanes);
}

/** A call, so that each loop does not hold a copy. */
function storeTail(address: usize, bytes: usize, lanes: v128): void {
  storeLeading(address, bytes, lanes);
}
