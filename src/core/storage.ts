import type { DType } from "../../types/dtype.js";
import type { Lease, Tenant } from "../memory/arena.js";
import type { Block, Pool } from "../memory/pool.js";
import { ARRAY_TYPES, bytesPerElement, type TypedArray } from "./dtype.js";

/** Storages that have a holder, whether or not the garbage collector has since taken them. */
export const storageTotals = { undisposed: 0 };

/**
 * A flat run of elements, shared by a tensor and its views, and freed when the last of them lets go. It has
 * no memory until first touched, and then lives in a typed array or in the arena, whichever last needed it.
 * The typed array may be a window on the pool.
 */
export class Storage implements Tenant {
  declare readonly dtype: DType;
  declare readonly length: number;
  /** Counts in-place writes, so that the backward pass can tell when a saved value has changed. */
  declare version: number;
  /** The one element of a storage that stands for a number. Nothing ever writes to such a storage. */
  declare constant: number | bigint | undefined;
  declare lease: Lease | undefined;
  declare wasEvicted: boolean;
  declare private holders: number;
  /**
   * The elements, when there is no lease. With one, it is the array that they came from, kept until they are
   * next touched, so that evicting what was only read once costs no copy.
   */
  declare private host: TypedArray | undefined;
  /** The part of the pool that `host` is a window on, if it is. */
  declare private block: Block | undefined;

  /** Adopts `elements` without a copy. Without them the contents are unspecified until written. */
  constructor(dtype: DType, length: number, elements?: TypedArray) {
    this.dtype = dtype;
    this.length = length;
    this.version = 0;
    this.constant = undefined;
    this.lease = undefined;
    this.wasEvicted = false;
    this.holders = 0;
    this.host = elements;
    this.block = undefined;
  }

  /** One element, which `dtype` can hold. A back end may take it from `constant`, and so touch no memory. */
  static holding(dtype: DType, element: number | bigint): Storage {
    const storage = new Storage(dtype, 1);
    storage.constant = dtype === "float32" ? Math.fround(Number(element)) : element;
    return storage;
  }

  get bytes(): number {
    return this.length * bytesPerElement(this.dtype);
  }

  /** Whether more than one handle holds it. */
  get isShared(): boolean {
    return this.holders > 1;
  }

  /** Whether its elements lie in an ordinary typed array, so that a SIMD kernel would have to copy them in. */
  get isOnHost(): boolean {
    return this.lease === undefined && this.host !== undefined;
  }

  /**
   * The elements, to read or write. Storage moves, so the array is good only until the next kernel call. It
   * may be a window on a large shared buffer: copy it with `slice()` before handing it to anyone else.
   */
  elements(): TypedArray {
    if (this.lease === undefined) return (this.host ??= this.newArray());
    this.dropHost();
    return this.window(this.lease);
  }

  /** Takes its memory from `pool`, if it has none yet. */
  furnishFrom(pool: Pool): void {
    if (this.host !== undefined || this.lease !== undefined) return;
    const block = (this.block = pool.allocate(this, this.bytes));
    if (block) this.host = new ARRAY_TYPES[this.dtype](block.slab.buffer, block.span.address, this.length);
  }

  retain(): void {
    if (this.holders++ === 0) storageTotals.undisposed++;
  }

  release(): void {
    if (--this.holders !== 0) return;
    storageTotals.undisposed--;
    this.dropHost();
    this.endLease();
  }

  moveIn(lease: Lease): void {
    this.lease = lease;
    if (this.host !== undefined) copyElements(this.window(lease), this.host);
    else if (this.constant !== undefined) this.window(lease)[0] = this.constant;
    // What comes back is in steady use, and must not be held twice.
    if (this.wasEvicted) this.dropHost();
  }

  moveOut(): void {
    if (this.host === undefined && this.constant === undefined && this.lease !== undefined) {
      const elements = this.newArray();
      copyElements(elements, this.window(this.lease));
      this.host = elements;
    }
    this.wasEvicted = true;
    this.endLease();
  }

  /** Drops the spare copy of a resident storage. A kernel must call this before it writes. */
  reused(): void {
    this.dropHost();
  }

  private dropHost(): void {
    this.block?.pool.free(this.block);
    this.host = this.block = undefined;
  }

  private endLease(): void {
    this.lease?.arena.end(this.lease);
    this.lease = undefined;
  }

  private window({ arena, span }: Lease): TypedArray {
    return new ARRAY_TYPES[this.dtype](arena.buffer, span.address, this.length);
  }

  private newArray(): TypedArray {
    try {
      const elements = new ARRAY_TYPES[this.dtype](this.length);
      if (this.constant !== undefined) elements[0] = this.constant;
      return elements;
    } catch (cause) {
      throw new RangeError(
        `Out of memory: no room for ${this.length} ${this.dtype} elements (${Math.ceil(this.bytes / 1e6)} MB). ` +
          "Existing tensors are intact; free some with dispose() or scope()",
        { cause },
      );
    }
  }
}

/** Copies between two arrays of one dtype, which the union of their types cannot express. */
function copyElements(target: { set(source: ArrayLike<unknown>): void }, source: TypedArray): void {
  target.set(source);
}
