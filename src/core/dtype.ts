import type { DType, FloatDType, IntDType, TypedArrayOf } from "../../types/dtype.js";
import { DTypeError } from "./errors.js";
import { showValue } from "./show.js";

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

/** The lowest and the highest value of a dtype. */
export function rangeOf(dtype: DType): readonly [number | bigint, number | bigint] {
  return isFloat(dtype) ? [-Infinity, Infinity] : dtype === "bool" ? [0, 1] : INTEGER_RANGES[dtype];
}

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

/** The dtype that each kind of typed array becomes. Those that no dtype stores are widened. */
const DTYPE_BY_TAG: Readonly<Record<string, DType>> = {
  Uint8Array: "uint8",
  Uint8ClampedArray: "uint8",
  Int8Array: "int8",
  Int16Array: "int16",
  Uint16Array: "int32",
  Int32Array: "int32",
  Uint32Array: "int64",
  BigInt64Array: "int64",
  BigUint64Array: "int64",
  Float16Array: "float32",
  Float32Array: "float32",
  Float64Array: "float64",
};

/** A typed array of any kind, from any realm. */
export interface AnyTypedArray extends ArrayLike<number | bigint> {
  readonly [Symbol.toStringTag]: string;
}

/** Goes by the tag, since `instanceof` fails for an array from another realm, such as a Jest sandbox. */
export function isTypedArray(value: unknown): value is AnyTypedArray {
  return ArrayBuffer.isView(value) && Object.hasOwn(DTYPE_BY_TAG, Reflect.get(value, Symbol.toStringTag));
}

export function dtypeOfArray(array: AnyTypedArray): DType {
  return DTYPE_BY_TAG[array[Symbol.toStringTag]];
}

/** A typed array to code that gives it only what `toElement` returned for its dtype. */
export interface ElementSink {
  [index: number]: number | bigint;
  set(values: ArrayLike<number | bigint>, offset?: number): void;
}
