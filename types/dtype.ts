/** The floating-point element types. */
export type FloatDType = "float32" | "float64";

/** The integer element types. */
export type IntDType = "uint8" | "int8" | "int16" | "int32" | "int64";

/** Every element type. */
export type DType = "bool" | IntDType | FloatDType;

/** The typed array that holds each dtype. */
export interface TypedArrayOf {
  bool: Uint8Array;
  uint8: Uint8Array;
  int8: Int8Array;
  int16: Int16Array;
  int32: Int32Array;
  int64: BigInt64Array;
  float32: Float32Array;
  float64: Float64Array;
}
