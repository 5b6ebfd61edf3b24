export const DTYPES = ["bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64"] as const;
