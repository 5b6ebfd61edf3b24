import type { DType, FloatDType } from "../../../types/dtype.js";
import { DTypeError } from "../errors.js";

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

/** The dtype in which a tensor is combined with a number. */
export function promoteWithNumber(dtype: DType): DType {
  return dtype === "bool" ? "float32" : dtype;
}

/** The dtype of an operation that needs fractions, such as `div` or `exp`. */
export function toFloat(dtype: DType): FloatDType {
  return dtype === "float64" ? "float64" : "float32";
}

/** Refuses `bool`, for an operation that has no meaning on it. */
export function checkNotBool(operation: string, dtype: DType): DType {
  if (dtype !== "bool") return dtype;
  throw new DTypeError(`${operation}: not defined for bool. Convert with to(), or use a logical operation`);
}
