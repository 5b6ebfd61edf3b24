import type { DType } from "../../types/dtype.js";
import { ARRAY_TYPES, type TypedArray } from "./dtype.js";

/** A flat run of elements, shared by a tensor and its views, and freed when the last of them lets go. */
export class Storage {
  declare readonly dtype: DType;
  declare readonly length: number;
  /** Counts in-place writes, so that the backward pass can tell when a saved value has changed. */
  declare version: number;
  declare private holders: number;
  declare private host: TypedArray | undefined;

  /** Adopts `elements` without a copy. Without them the contents are unspecified until written. */
  constructor(dtype: DType, length: number, elements?: TypedArray) {
    this.dtype = dtype;
    this.length = length;
    this.version = 0;
    this.holders = 0;
    this.host = elements;
  }

  /** The elements, to read or write. Storage moves, so the array is good only until the next kernel call. */
  elements(): TypedArray {
    return (this.host ??= new ARRAY_TYPES[this.dtype](this.length));
  }

  retain(): void {
    this.holders++;
  }

  release(): void {
    if (--this.holders === 0) this.host = undefined;
  }
}
