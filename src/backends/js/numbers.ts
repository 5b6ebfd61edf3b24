import type { TypedArray } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";

export type Numbers = Exclude<TypedArray, BigInt64Array>;

/** The elements of a contiguous operand, counted from its first. */
export function numbersOf({ storage, layout }: Operand): Numbers {
  const elements = storage.elements();
  if (elements instanceof BigInt64Array) throw new TypeError("A network kernel was given int64 elements");
  return elements.subarray(layout.offset, layout.offset + layout.numel);
}

export function rowLength({ layout: { shape } }: Operand): number {
  return shape[shape.length - 1];
}
