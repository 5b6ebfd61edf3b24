// Between a file's elements and a tensor. Every loader decodes through `readStorage`.
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { furnishForStreaming } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { rowMajorElements } from "../../ops/values/read.js";
import { FormatError } from "../../core/errors.js";
import { showShape } from "../../core/show.js";
import { elementCount, MAX_ELEMENTS, MAX_RANK } from "../../core/rules/sizes.js";
import { bytesPerElement, type TypedArray } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { type ByteStream, cutShort } from "../bytes/byte-stream.js";
import { showText } from "../../core/quote.js";
import { STORED_TYPES, type StoredType } from "./stored-types.js";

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
  // Beside an empty axis the others may be large, as long as the strides stay exact.
  const span = elementCount(shape.map((size) => size || 1));
  if (Math.max(elementCount(shape), ...shape) > MAX_ELEMENTS || !Number.isSafeInteger(span)) {
    throw new FormatError(
      `the header claims the shape ${showShape(shape)}, which is beyond the limit of ${MAX_ELEMENTS} elements`,
    );
  }
  return type;
}

/** Elements are read this many at a time, so that conversion needs little room. */
const BLOCK = 2 ** 19;

/** `isCodes` says that it is to be part of a compact storage. */
export async function readStorage(
  stream: ByteStream,
  header: ArrayHeader,
  isCodes = false,
): Promise<Storage> {
  const { dtype, bytes, widen } = checkLoadable(header);
  const count = elementCount(header.shape);
  const what = `the data of shape ${showShape(header.shape)}`;
  await stream.expect(count * bytes, what);
  const storage = new Storage(dtype, count);
  if (isCodes) furnishForStreaming(storage);
  const scratch = widen && new Uint8Array(Math.min(count, BLOCK) * bytes);
  let done = 0;
  for (const target of byteViews(storage.elements(), BLOCK)) {
    const source = scratch?.subarray(0, (target.length / bytesPerElement(dtype)) * bytes) ?? target;
    const filled = await stream.fill(source);
    done += filled;
    if (filled < source.length) throw cutShort(what, count * bytes, done);
    if (header.bigEndian) swapBytes(source, bytes);
    widen?.(source, target);
  }
  return storage;
}

export async function readTensor(stream: ByteStream, header: ArrayHeader): Promise<RawTensor> {
  const storage = await readStorage(stream, header);
  const axes = header.shape.map((_, axis) => axis);
  const layout = header.columnMajor
    ? Layout.rowMajor(header.shape.toReversed()).pickAxes(axes.reverse())
    : Layout.rowMajor(header.shape);
  return new RawTensor(storage, layout);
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
export function tensorBytes(tensor: Operand): Uint8Array[] {
  return byteViews(rowMajorElements(tensor), BLOCK);
}
