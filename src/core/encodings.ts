// How float32 values are held in fewer bytes. native/kernels/compact.h and wasm/assembly/compact.ts read the same.

/** How a compact tensor holds its values. `int8` has a `float32` scale for each block of 32. */
export type Encoding = "bfloat16" | "float16" | "int8";

/** Compiled kernels know an encoding by its place here, counted from 1. */
export const ENCODINGS: readonly Encoding[] = ["bfloat16", "float16", "int8"];

/** Element `i` of an `int8` storage is `codes[i] × scales[floor(i / SCALE_BLOCK)]`, whatever the tensor's shape. */
export const SCALE_BLOCK = 32;

/** 127 times the next float32 would be infinite. */
const LARGEST_SCALE = 2.6793884e36;

const single = /* @__PURE__ */ new Float32Array(1);
const singleBits = /* @__PURE__ */ new Int32Array(single.buffer);

function bitsOfFloat32(value: number): number {
  single[0] = value;
  return singleBits[0];
}

/** Adding so large a number leaves no bits for a fraction, and the processor breaks ties to even. */
function roundTiesToEven(value: number): number {
  return value + 3 * 2 ** 51 - 3 * 2 ** 51;
}

function dropLowBits(bits: number, count: number): number {
  return (bits + (1 << (count - 1)) - 1 + ((bits >> count) & 1)) >> count;
}

export function bfloat16Code(value: number): number {
  return Number.isNaN(value) ? 0x7fc0 : dropLowBits(bitsOfFloat32(value), 16);
}

export function float16Code(value: number): number {
  const size = Math.abs(value);
  const sign = (bitsOfFloat32(value) >> 16) & 0x8000;
  if (size < 2 ** -14) return sign | roundTiesToEven(size * 2 ** 24);
  // A normal number only needs its exponent's bias moved from 127 to 15.
  if (size < 65520) return sign | dropLowBits(bitsOfFloat32(size) - ((127 - 15) << 23), 13);
  return Number.isNaN(value) ? 0x7e00 : sign | 0x7c00;
}

/** The scale of a block, from the largest magnitude in it. */
export function blockScale(largest: number): number {
  return Math.fround(Math.min(largest / 127, LARGEST_SCALE));
}

export function int8Code(value: number, scale: number): number {
  const steps = scale === 0 ? 0 : Math.fround(value / scale);
  // Only a subnormal scale is rounded so far down that this is needed.
  return roundTiesToEven(steps > 127 ? 127 : steps < -127 ? -127 : steps);
}

function float16Value(code: number): number {
  const [exponent, fraction] = [(code >> 10) & 31, (code & 1023) / 1024];
  const finite = (exponent ? 1 + fraction : 2 * fraction) * 2 ** (exponent - 15);
  return (code >> 15 ? -1 : 1) * (exponent < 31 ? finite : fraction ? NaN : Infinity);
}

const tables: { [Name in Encoding]?: Float32Array } = {};

/** The value of each 16-bit code. */
export function valuesOfCodes(encoding: Encoding): Float32Array {
  return (tables[encoding] ??=
    encoding === "float16"
      ? new Float32Array(2 ** 16).map((_, code) => float16Value(code))
      : new Float32Array(new Int32Array(2 ** 16).map((_, code) => code << 16).buffer));
}
