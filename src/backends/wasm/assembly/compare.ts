// `gt` and `ge` are `lt` and `le` with the operands exchanged.
import { loadBytes, splat } from "./vector";

/** @predicate float32 float64 int32 int64 uint8 */
export function eq<Lane>(left: v128, right: v128): v128 {
  return v128.eq<Lane>(left, right);
}

/** @predicate float32 float64 int32 int64 uint8 */
export function ne<Lane>(left: v128, right: v128): v128 {
  return v128.ne<Lane>(left, right);
}

/** @predicate float32 float64 int32 int64 uint8 */
export function lt<Lane>(left: v128, right: v128): v128 {
  return v128.lt<Lane>(left, right);
}

/** @predicate float32 float64 int32 int64 uint8 */
export function le<Lane>(left: v128, right: v128): v128 {
  return v128.le<Lane>(left, right);
}

/** @predicate float32 float64 int32 int64 uint8 */
export function isNonzero<Lane>(value: v128): v128 {
  return v128.ne<Lane>(value, splat<Lane>(0));
}

/**
 * Only the width of a lane matters, so these three serve for floats too.
 * @loop int32 int64 uint8
 */
export function where<Lane>(
  count: usize,
  out: usize,
  mask: usize,
  maskMoves: usize,
  whenTrue: usize,
  trueMoves: usize,
  whenFalse: usize,
  falseMoves: usize,
): void {
  for (const end = out + count * sizeof<Lane>(); out < end; out += 16) {
    const chosen = v128.neg<Lane>(loadBytes<Lane>(mask));
    v128.store(out, v128.bitselect(v128.load(whenTrue), v128.load(whenFalse), chosen));
    mask += (maskMoves * 16) / sizeof<Lane>();
    whenTrue += trueMoves * 16;
    whenFalse += falseMoves * 16;
  }
}
