// Elements as files store them. Every host that runs JavaScript today is little-endian.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { toTypedArray } from "../../ops/values/read.js";
import { FormatError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";
import { elementCount, MAX_ELEMENTS, MAX_RANK } from "../../core/rules/sizes.js";
import { ARRAY_TYPES, bytesPerElement, type TypedArray } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { type ByteStream, cutShort } from "../bytes/byte-stream.js";
import { showText } from "../../core/quote.js";

export interface StoredType {
  /** As NumPy and PyTorch call it. */
  readonly name: string;
  readonly npy: string | undefined;
  readonly safetensors: string;
  readonly bytes: number;
  /** What it loads as. */
  readonly dtype: DType;
  /** Converts the elements in `source` into the bytes of `target`, where the two types differ. */
  readonly widen?: (source: Uint8Array, target: Uint8Array) => void;
}

const halves = (bytes: Uint8Array): Uint16Array =>
  new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
const words = (bytes: Uint8Array): Uint32Array =>
  new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

function widenFloat16(source: Uint8Array, target: Uint8Array): void {
  const from = halves(source);
  const bits = words(target);
  const floats = new Float32Array(bits.buffer, bits.byteOffset, bits.length);
  for (let index = 0; index < from.length; index++) {
    const sign = (from[index] & 0x8000) << 16;
    const magnitude = from[index] & 0x7fff;
    if (magnitude < 0x400) floats[index] = (sign ? -magnitude : magnitude) * 2 ** -24;
    else if (magnitude >= 0x7c00) bits[index] = sign | 0x7f800000 | (magnitude << 13);
    // A normal number only needs its exponent's bias moved from 15 to 127.
    else bits[index] = sign | ((magnitude << 13) + ((127 - 15) << 23));
  }
}

function widenBfloat16(source: Uint8Array, target: Uint8Array): void {
  const [from, bits] = [halves(source), words(target)];
  for (let index = 0; index < from.length; index++) bits[index] = from[index] << 16;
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
  { name: "float16", npy: "f2", safetensors: "F16", bytes: 2, dtype: "float32", widen: widenFloat16 },
  { name: "bfloat16", npy: undefined, safetensors: "BF16", bytes: 2, dtype: "float32", widen: widenBfloat16 },
  { name: "uint16", npy: "u2", safetensors: "U16", bytes: 2, dtype: "int32", widen: widenUint16 },
  { name: "uint32", npy: "u4", safetensors: "U32", bytes: 4, dtype: "int64", widen: widenUint32 },
];

/** What a header says of one array. */
export interface ArrayHeader {
  readonly shape: Shape;
  /** The element type in the file's own spelling. */
  readonly typeCode: string;
  /** Undefined for a type that cannot be loaded. */
  readonly type: StoredType | undefined;
  /** Why it cannot be loaded, where there is more to say than that its type is not supported. */
  readonly refusal?: string | undefined;
  readonly bigEndian?: boolean;
  readonly columnMajor?: boolean;
}

/** The stored type of an array, which is refused if no tensor can hold it. */
export function checkLoadable({ shape, type, typeCode, refusal }: ArrayHeader): StoredType {
  if (refusal) throw new FormatError(refusal);
  if (!type) {
    const names = STORED_TYPES.map(({ name }) => name).join(", ");
    throw new FormatError(
      `the element type ${showText(typeCode)} is not supported. Convert it to one of ${names}`,
    );
  }
  if (shape.length > MAX_RANK) {
    throw new FormatError(`the header claims ${shape.length} axes, but a tensor has at most ${MAX_RANK}`);
  }
  if (elementCount(shape.map((size) => size || 1)) > MAX_ELEMENTS) {
    throw new FormatError(
      `the header claims the shape ${showShape(shape)}, which is beyond the limit of ${MAX_ELEMENTS} elements`,
    );
  }
  return type;
}

/** Elements are read this many at a time, so that conversion needs little room. */
const BLOCK = 2 ** 19;

export async function readTensor(stream: ByteStream, header: ArrayHeader): Promise<RawTensor> {
  const { dtype, bytes, widen } = checkLoadable(header);
  const count = elementCount(header.shape);
  const what = `the data of shape ${showShape(header.shape)}`;
  await stream.expect(count * bytes, what);
  const elements = new ARRAY_TYPES[dtype](count);
  const scratch = widen && new Uint8Array(Math.min(count, BLOCK) * bytes);
  let done = 0;
  for (const target of byteViews(elements, BLOCK)) {
    const source = scratch?.subarray(0, (target.length / bytesPerElement(dtype)) * bytes) ?? target;
    const filled = await stream.fill(source);
    done += filled;
    if (filled < source.length) throw cutShort(what, count * bytes, done);
    if (header.bigEndian) swapBytes(source, bytes);
    widen?.(source, target);
  }
  const axes = header.shape.map((_, axis) => axis);
  const layout = header.columnMajor
    ? Layout.rowMajor(header.shape.toReversed()).pickAxes(axes.reverse())
    : Layout.rowMajor(header.shape);
  return new RawTensor(new Storage(dtype, count, elements), layout);
}

function swapBytes(bytes: Uint8Array, width: number): void {
  for (let start = 0; start < bytes.length; start += width) {
    for (let low = start, high = start + width - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

/** The bytes of an array in pieces, since one Uint8Array cannot span the largest tensors. */
function byteViews(elements: TypedArray, elementsEach: number): Uint8Array[] {
  const views: Uint8Array[] = [];
  for (let start = 0; start < elements.length; start += elementsEach) {
    const piece = elements.subarray(start, start + elementsEach);
    views.push(new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength));
  }
  return views;
}

/** A row-major, little-endian copy of a tensor's elements. */
export function tensorBytes(tensor: RawTensor): Uint8Array[] {
  return byteViews(toTypedArray(tensor), BLOCK);
}
