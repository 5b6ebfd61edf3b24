import type { DType, FloatDType } from "../../types/dtype.js";

const WIDTH_ORDER: Record<DType, number> = {
  bool: 0,
  uint8: 1,
  int8: 1,
  int16: 2,
  int32: 3,
  int64: 4,
  float32: 5,
  float64: 6,
};

/** The dtype in which PyTorch combines two tensors. */
export function promote(left: DType, right: DType): DType {
  if (left === right) return left;
  // Only uint8 and int8 tie, and neither holds the other.
  if (WIDTH_ORDER[left] === WIDTH_ORDER[right]) return "int16";
  return WIDTH_ORDER[left] > WIDTH_ORDER[right] ? left : right;
}

/** The dtype of an operation that needs fractions, such as `div` or `exp`. */
export function toFloat(dtype: DType): FloatDType {
  return dtype === "float64" ? "float64" : "float32";
}
