import type { DType } from "../../../types/dtype.js";
import { isFloat } from "../dtype.js";
import { DTypeError } from "../errors.js";

/** Refuses integers and `bool`. */
export function needFloat(operation: string, dtype: DType): DType {
  if (isFloat(dtype)) return dtype;
  throw new DTypeError(`${operation}: needs a float dtype; got ${dtype}. Convert with to(dtype)`);
}

/** Refuses floats. */
export function needBits(operation: string, dtype: DType): DType {
  if (!isFloat(dtype)) return dtype;
  throw new DTypeError(`${operation}: needs an integer or bool dtype; got ${dtype}. Convert with to(dtype)`);
}

/** Refuses `bool`. */
export function needNumeric(operation: string, dtype: DType): void {
  if (dtype === "bool") {
    throw new DTypeError(`${operation}: needs a numeric dtype; got bool. Convert with to(dtype)`);
  }
}

/** The dtype of a sum or product of elements. */
export function sumDType(dtype: DType): DType {
  return dtype === "float32" || dtype === "float64" ? dtype : "int64";
}
