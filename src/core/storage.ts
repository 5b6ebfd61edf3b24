import type { DType } from "../../types/dtype.js";
import type { Lease, Tenant } from "../memory/arena.js";
import type { Block, Pool } from "../memory/pool.js";
import { ARRAY_TYPES, bytesPerElement, type TypedArray } from "./dtype.js";
import { type Encoding, SCALE_BLOCK, valuesOfCodes } from "./encodings.js";

export const storageTotals = {
  /** Storages that have a holder, whether or not the garbage collector has since taken them. */
  undisposed: 0,
  /** Until then, no call of a kernel need be searched for one. */
  hasMadeCompact: false,
};

/** What a compact storage has in place of elements. It owns both parts, which never change once filled. */
export interface Compact {
  readonly encoding: Encoding;
  /** One for each element, at the same index: `int16` bits of a 16-bit float, or `int8`. */
  readonly codes: Storage;
  /** For `int8`, a `float32` for each `SCALE_BLOCK` codes. */
  readonly scales: Storage | undefined;
}

/** A storage's copy on a GPU. */
export interface Replica {
  /** Whether it was written there, so that the host has no values. */
  readonly isAhead: boolean;
  /** The error for touching it on the host while that is so. */
  refusal(): Error;
  free(): void;
}

/** Writes `count` values, which lie `toStep` apart in the target and `fromStep` apart in the source. */
type Decoder = (to: number, toStep: number, from: number, fromStep: number, count: number) => void;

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
  /** Set if it is a read-only `float32` storage that is held in fewer bytes. It then has no memory of its own. */
  declare compact: Compact | undefined;
  /** Whether it stands for values that `skipInit` did not draw. To touch it is then an error. */
  declare isVacant: boolean;
  declare replica: Replica | undefined;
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
    this.compact = undefined;
    this.isVacant = false;
    this.replica = undefined;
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

  /** A compact storage that takes over its parts, which nothing else may hold. */
  static encoded(compact: Compact): Storage {
    const storage = new Storage("float32", compact.codes.length);
    storage.compact = compact;
    storageTotals.hasMadeCompact = true;
    return storage;
  }

  get bytes(): number {
    return this.length * bytesPerElement(this.dtype);
  }

  /** Whether more than one handle holds it. */
  get isShared(): boolean {
    return this.holders > 1;
  }

  get isWritable(): boolean {
    return this.compact === undefined;
  }

  /** Whether its elements lie in an ordinary typed array, so that a SIMD kernel would have to copy them in. */
  get isOnHost(): boolean {
    return this.lease === undefined && this.host !== undefined;
  }

  /** Whether nothing has been written to it yet. */
  get isUntouched(): boolean {
    return (this.host ?? this.lease ?? this.constant ?? this.compact ?? this.replica) === undefined;
  }

  /** Whether the host has no values for it, and must give it no memory. */
  get isAbsent(): boolean {
    return this.isVacant || this.replica?.isAhead === true;
  }

  /**
   * The elements, to read or write. Storage moves, so the array is good only until the next kernel call. It
   * may be a window on a large shared buffer: copy it with `slice()` before handing it to anyone else. A compact
   * storage gives a widened copy of all that it holds.
   */
  elements(): TypedArray {
    if (this.lease === undefined) return this.host ?? this.firstElements();
    this.dropHost();
    return this.window(this.lease);
  }

  /** One element. It widens no other. */
  at(index: number): number | bigint {
    if (this.compact === undefined) return this.elements()[index];
    const value = new Float32Array(1);
    this.decoderInto(value)(0, 1, index, 1, 1);
    return value[0];
  }

  /** For a compact storage. Like an array of elements, it is good only until the next kernel call. */
  decoderInto(target: TypedArray): Decoder {
    const { encoding, codes, scales } = this.compact!;
    const held = codes.elements() as Int16Array | Int8Array;
    const values = scales ? (scales.elements() as Float32Array) : valuesOfCodes(encoding);
    return (to, toStep, from, fromStep, count) => {
      for (; count > 0; count--, to += toStep, from += fromStep) {
        target[to] = scales ? held[from] * values[(from / SCALE_BLOCK) | 0] : values[held[from] & 0xffff];
      }
    };
  }

  /** Gives up its values. */
  vacate(): void {
    this.free();
    this.compact = undefined;
    this.isVacant = true;
  }

  /** Gives up its memory on the host, and adopts any `elements` in its place. */
  replaceElements(elements: TypedArray | undefined): void {
    this.dropHost();
    this.endLease();
    this.host = elements;
  }

  /** Takes its memory from `pool`, if it has none yet. */
  furnishFrom(pool: Pool): void {
    if (this.host !== undefined || this.lease !== undefined || this.isAbsent) return;
    const block = (this.block = pool.allocate(this, this.bytes));
    if (block) this.host = new ARRAY_TYPES[this.dtype](block.slab.buffer, block.span.address, this.length);
  }

  retain(): void {
    if (this.holders++ === 0) storageTotals.undisposed++;
  }

  release(): void {
    if (--this.holders !== 0) return;
    storageTotals.undisposed--;
    this.free();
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

  private free(): void {
    this.dropHost();
    this.endLease();
    this.replica?.free();
    this.compact?.codes.free();
    this.compact?.scales?.free();
  }

  private firstElements(): TypedArray {
    if (this.replica?.isAhead) throw this.replica.refusal();
    if (this.isVacant)
      throw new Error("This tensor was made inside skipInit, and has no values. Load it first");
    const elements = this.newArray();
    if (this.compact === undefined) return (this.host = elements);
    this.decoderInto(elements)(0, 1, 0, 1, this.length);
    return elements;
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
