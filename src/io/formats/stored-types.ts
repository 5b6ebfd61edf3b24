// The element types of files, and how each becomes a dtype. Every host that runs JavaScript today is little-endian.
import type { DType } from "../../../types/dtype.js";
import { type Encoding, valuesOfCodes } from "../../core/encodings.js";

export interface StoredType {
  /** As NumPy and PyTorch call it. */
  readonly name: string;
  readonly npy: string | undefined;
  readonly safetensors: string;
  readonly bytes: number;
  /** What it loads as. */
  readonly dtype: DType;
  /** What a compact tensor keeps it as, if it can. */
  readonly encoding?: Encoding;
  /** Converts the elements in `source` into the bytes of `target`, where the two types differ. */
  readonly widen?: (source: Uint8Array, target: Uint8Array) => void;
}

const halves = (bytes: Uint8Array): Uint16Array =>
  new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
const words = (bytes: Uint8Array): Uint32Array =>
  new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

function widenFloat16(source: Uint8Array, target: Uint8Array): void {
  const [from, values] = [halves(source), valuesOfCodes("float16")];
  const floats = new Float32Array(target.buffer, target.byteOffset, from.length);
  for (let index = 0; index < from.length; index++) floats[index] = values[from[index]];
}

function widenBfloat16(source: Uint8Array, target: Uint8Array): void {
  const [from, bits] = [halves(source), words(target)];
  for (let index = 0; index < from.length; index++) bits[index] = from[index] << 16;
}

/** Widens a type of one byte through a table of its 256 values. */
function widenByTable(valueOf: (byte: number) => number): (source: Uint8Array, target: Uint8Array) => void {
  return (source, target) => {
    const values = Float32Array.from({ length: 256 }, (_, byte) => valueOf(byte));
    const floats = new Float32Array(target.buffer, target.byteOffset, source.length);
    for (let index = 0; index < source.length; index++) floats[index] = values[source[index]];
  };
}

/** An 8-bit float that has a sign, and `fractionBits` below its exponent. `top` gives the values that are not finite. */
function float8(
  fractionBits: number,
  top: (magnitude: number) => number | undefined,
): (byte: number) => number {
  const bias = 2 ** (6 - fractionBits) - 1;
  return (byte) => {
    const magnitude = byte & 0x7f;
    const [exponent, fraction] = [magnitude >> fractionBits, (magnitude / 2 ** fractionBits) % 1];
    const value = top(magnitude) ?? (exponent === 0 ? 2 * fraction : 1 + fraction) * 2 ** (exponent - bias);
    return byte & 0x80 ? -value : value;
  };
}

function float8Type(name: string, safetensors: string, valueOf: (byte: number) => number): StoredType {
  return { name, npy: undefined, safetensors, bytes: 1, dtype: "float32", widen: widenByTable(valueOf) };
}

function widenUint16(source: Uint8Array, target: Uint8Array): void {
  words(target).set(halves(source));
}

function widenUint32(source: Uint8Array, target: Uint8Array): void {
  const [from, lowAndHigh] = [words(source), words(target)];
  for (let index = 0; index < from.length; index++) lowAndHigh[2 * index] = from[index];
}

/** Files may hold any byte for true, but kernels count on 1. */
function normalizeBool(source: Uint8Array, target: Uint8Array): void {
  for (let index = 0; index < source.length; index++) target[index] = source[index] === 0 ? 0 : 1;
}

/** How each dtype is written. */
export const WRITTEN_AS: { readonly [Name in DType]: StoredType } = {
  bool: { name: "bool", npy: "b1", safetensors: "BOOL", bytes: 1, dtype: "bool", widen: normalizeBool },
  uint8: { name: "uint8", npy: "u1", safetensors: "U8", bytes: 1, dtype: "uint8" },
  int8: { name: "int8", npy: "i1", safetensors: "I8", bytes: 1, dtype: "int8" },
  int16: { name: "int16", npy: "i2", safetensors: "I16", bytes: 2, dtype: "int16" },
  int32: { name: "int32", npy: "i4", safetensors: "I32", bytes: 4, dtype: "int32" },
  int64: { name: "int64", npy: "i8", safetensors: "I64", bytes: 8, dtype: "int64" },
  float32: { name: "float32", npy: "f4", safetensors: "F32", bytes: 4, dtype: "float32" },
  float64: { name: "float64", npy: "f8", safetensors: "F64", bytes: 8, dtype: "float64" },
};

export const STORED_TYPES: readonly StoredType[] = [
  ...Object.values(WRITTEN_AS),
  {
    name: "float16",
    npy: "f2",
    safetensors: "F16",
    bytes: 2,
    dtype: "float32",
    widen: widenFloat16,
    encoding: "float16",
  },
  {
    name: "bfloat16",
    npy: undefined,
    safetensors: "BF16",
    bytes: 2,
    dtype: "float32",
    widen: widenBfloat16,
    encoding: "bfloat16",
  },
  float8Type(
    "float8_e4m3fn",
    "F8_E4M3",
    float8(3, (magnitude) => (magnitude === 0x7f ? NaN : undefined)),
  ),
  float8Type(
    "float8_e5m2",
    "F8_E5M2",
    float8(2, (magnitude) => [Infinity, NaN, NaN, NaN][magnitude - 0x7c]),
  ),
  // Only an exponent: the scales of block-scaled weights.
  float8Type("float8_e8m0fnu", "F8_E8M0", (byte) => (byte === 0xff ? NaN : 2 ** (byte - 127))),
  { name: "uint16", npy: "u2", safetensors: "U16", bytes: 2, dtype: "int32", widen: widenUint16 },
  { name: "uint32", npy: "u4", safetensors: "U32", bytes: 4, dtype: "int64", widen: widenUint32 },
];
