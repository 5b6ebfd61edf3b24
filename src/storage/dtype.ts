import type { DType, FloatDType, IntDType, TypedArrayOf } from "../../types/dtype.js";
import { DTypeError } from "../shape/errors.js";
import { showValue } from "../shape/show.js";

export type TypedArray = TypedArrayOf[DType];

interface TypedArrayConstructor<Elements> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Elements;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Elements;
}

export const ARRAY_TYPES: { readonly [Name in DType]: TypedArrayConstructor<TypedArrayOf[Name]> } = {
  bool: Uint8Array,
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
};

export function bytesPerElement(dtype: DType): number {
  return ARRAY_TYPES[dtype].BYTES_PER_ELEMENT;
}

export function isDType(value: unknown): value is DType {
  return typeof value === "string" && Object.hasOwn(ARRAY_TYPES, value);
}

export function isFloat(dtype: DType): dtype is FloatDType {
  return dtype === "float32" || dtype === "float64";
}

export function isInteger(dtype: DType): dtype is IntDType {
  return dtype !== "bool" && !isFloat(dtype);
}

/** A caller's dtype name. */
export function checkDType(operation: string, value: unknown): DType {
  if (isDType(value)) return value;
  throw new DTypeError(
    `${operation}: unknown dtype ${showValue(value)}; use one of ${Object.keys(ARRAY_TYPES).join(", ")}`,
  );
}

const INTEGER_RANGES: Record<IntDType, readonly [number | bigint, number | bigint]> = {
  uint8: [0, 255],
  int8: [-128, 127],
  int16: [-32768, 32767],
  int32: [-(2 ** 31), 2 ** 31 - 1],
  int64: [-(2n ** 63n), 2n ** 63n - 1n],
};

/** A caller's value as `dtype` stores it: a bigint for int64, else a number. Never truncates or wraps. */
export function toElement(operation: string, value: unknown, dtype: DType): number | bigint {
  const given = typeof value === "boolean" ? Number(value) : value;
  if (typeof given !== "number" && typeof given !== "bigint") {
    throw new DTypeError(`${operation}: expected a number, bigint or boolean; got ${showValue(value)}`);
  }
  if (isFloat(dtype)) return Number(given);
  if (dtype === "bool") return Number(given) === 0 ? 0 : 1;
  if (typeof given === "number" && !Number.isInteger(given)) {
    throw new DTypeError(`${operation}: ${dtype} cannot hold ${given}. Use a float dtype`);
  }
  const [lowest, highest] = INTEGER_RANGES[dtype];
  if (given < lowest || given > highest) {
    throw new DTypeError(`${operation}: ${dtype} cannot hold ${given} (${lowest} to ${highest})`);
  }
  return dtype === "int64" ? BigInt(given) : Number(given);
}
