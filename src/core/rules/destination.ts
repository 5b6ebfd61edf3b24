import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { DTypeError, ShapeError } from "../errors.js";
import { showShape } from "../show.js";
import { sameShape } from "./sizes.js";

interface Described {
  readonly shape: Shape;
  readonly dtype: DType;
}

/** Refuses an `out` tensor that differs from the result in shape or dtype. */
export function checkOut(operation: string, result: Described, out: Described): void {
  if (!sameShape(result.shape, out.shape)) {
    throw new ShapeError(
      `${operation}: out must have the result's shape, ${showShape(result.shape)}, not ${showShape(out.shape)}`,
    );
  }
  if (result.dtype !== out.dtype) {
    throw new DTypeError(`${operation}: out must have the result's dtype, ${result.dtype}, not ${out.dtype}`);
  }
}

const KIND_ORDER: Record<DType, number> = {
  bool: 0,
  uint8: 1,
  int8: 1,
  int16: 1,
  int32: 1,
  int64: 1,
  float32: 2,
  float64: 2,
};

/** An in-place result may be narrowed to its tensor's dtype, but not from float to integer or to `bool`. */
export function checkStorable(operation: string, result: DType, target: DType): void {
  if (KIND_ORDER[result] > KIND_ORDER[target]) {
    throw new DTypeError(
      `${operation}: cannot store the ${result} result in ${target}. Use the form without an underscore`,
    );
  }
}

/** Refuses a tensor of several values where one is to fill many places. `instead` is what takes several. */
export function checkFillValue(operation: string, shape: Shape, instead: string): void {
  if (shape.length > 0) {
    throw new ShapeError(
      `${operation}: the value must have rank 0, not ${showShape(shape)}. Use ${instead} for several values`,
    );
  }
}
