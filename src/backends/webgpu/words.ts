// How storages lie in a GPU's memory. WGSL has only 32-bit numbers, so every integer and `bool` is an `i32`. A compact
// storage keeps its codes packed, and any scales follow them.
import type { DType } from "../../../types/dtype.js";
import { ARRAY_TYPES, type TypedArray } from "../../core/dtype.js";
import type { Storage } from "../../core/storage.js";

export function fitsWord(value: number | bigint): boolean {
  return value >= -(2 ** 31) && value < 2 ** 31;
}

/** The low and the high half of each element. */
function halvesOf(elements: BigInt64Array): Int32Array {
  return new Int32Array(elements.buffer, elements.byteOffset, 2 * elements.length);
}

export function firstBeyondWord(elements: TypedArray): bigint | undefined {
  if (!(elements instanceof BigInt64Array)) return undefined;
  const halves = halvesOf(elements);
  for (let at = 0; at < elements.length; at++) {
    if (halves[2 * at + 1] !== halves[2 * at] >> 31) return elements[at];
  }
  return undefined;
}

/** Where the scales of a compact storage start, in words. */
export function wordsOfCodes(codes: Storage): number {
  return Math.ceil(codes.bytes / 4);
}

export function bytesOnDevice({ compact, length }: Storage): number {
  return 4 * (compact ? wordsOfCodes(compact.codes) + (compact.scales?.length ?? 0) : length);
}

function asWords(elements: TypedArray): Float32Array | Int32Array {
  if (elements instanceof Float32Array || elements instanceof Int32Array) return elements;
  if (!(elements instanceof BigInt64Array)) return new Int32Array(elements);
  const [halves, words] = [halvesOf(elements), new Int32Array(elements.length)];
  for (let at = 0; at < words.length; at++) words[at] = halves[2 * at];
  return words;
}

function writeBytes(queue: GPUQueue, target: GPUBuffer, at: number, elements: TypedArray): void {
  let bytes = new Uint8Array(elements.buffer, elements.byteOffset, elements.byteLength);
  // Dawn takes no shared memory, and nobody takes part of a word.
  if (!(bytes.buffer instanceof ArrayBuffer) || bytes.length % 4 !== 0) {
    const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
    padded.set(bytes);
    bytes = padded;
  }
  if (bytes.length > 0) queue.writeBuffer(target, at, bytes);
}

export function writeStorage(queue: GPUQueue, target: GPUBuffer, storage: Storage): void {
  if (storage.compact === undefined) return writeBytes(queue, target, 0, asWords(storage.elements()));
  const { codes, scales } = storage.compact;
  writeBytes(queue, target, 0, codes.elements());
  if (scales) writeBytes(queue, target, 4 * wordsOfCodes(codes), scales.elements());
}

/** A copy of `length` elements that have been read back. */
export function elementsOfWords(memory: ArrayBuffer, dtype: DType, length: number): TypedArray {
  if (dtype === "float32") return new Float32Array(memory, 0, length).slice();
  const [words, elements] = [new Int32Array(memory, 0, length), new ARRAY_TYPES[dtype](length)];
  if (!(elements instanceof BigInt64Array)) elements.set(words);
  else {
    const halves = halvesOf(elements);
    for (let at = 0; at < length; at++) [halves[2 * at], halves[2 * at + 1]] = [words[at], words[at] >> 31];
  }
  return elements;
}
