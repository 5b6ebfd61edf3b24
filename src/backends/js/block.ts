// A JavaScript loop that meets many kinds of typed array runs many times slower than one that meets one kind.
// So kernels load their operands into blocks of 64-bit slots, compute there, and store the result. Only `load`
// and `store` see every dtype, and they keep a separate loop for each: their branches are alike on purpose.
import type { DType } from "../../../types/dtype.js";
import type { TypedArray } from "../../core/dtype.js";

/** Small enough that a few blocks stay in the processor's first cache. */
export const BLOCK_SIZE = 512;

/** Slots that hold `int64` elements as `bigints`, and those of any other dtype, exactly, as `numbers`. */
export class Block {
  declare readonly numbers: Float64Array;
  declare readonly bigints: BigInt64Array;
  /** The same memory as 32-bit halves, low half first. */
  declare readonly words: Int32Array;

  constructor(size: number) {
    this.numbers = new Float64Array(size);
    this.bigints = new BigInt64Array(this.numbers.buffer);
    this.words = new Int32Array(this.numbers.buffer);
  }

  /** Fills `count` slots, starting at `slot`, from `source[at]`, `source[at + step]` and so on. */
  load(slot: number, count: number, source: TypedArray, at: number, step: number): void {
    const { numbers, bigints } = this;
    const end = slot + count;
    if (source instanceof Float32Array) for (; slot < end; slot++, at += step) numbers[slot] = source[at];
    else if (source instanceof Float64Array)
      for (; slot < end; slot++, at += step) numbers[slot] = source[at];
    else if (source instanceof BigInt64Array)
      for (; slot < end; slot++, at += step) bigints[slot] = source[at];
    else if (source instanceof Int32Array) for (; slot < end; slot++, at += step) numbers[slot] = source[at];
    else for (; slot < end; slot++, at += step) numbers[slot] = source[at];
  }

  /** The reverse of `load`. Integers wrap around. */
  store(slot: number, count: number, target: TypedArray, at: number, step: number): void {
    const { numbers, bigints } = this;
    const end = slot + count;
    if (target instanceof Float32Array) for (; slot < end; slot++, at += step) target[at] = numbers[slot];
    else if (target instanceof Float64Array)
      for (; slot < end; slot++, at += step) target[at] = numbers[slot];
    else if (target instanceof BigInt64Array)
      for (; slot < end; slot++, at += step) target[at] = bigints[slot];
    else if (target instanceof Int32Array) for (; slot < end; slot++, at += step) target[at] = numbers[slot];
    else for (; slot < end; slot++, at += step) target[at] = numbers[slot];
  }

  /** Makes `count` slots that hold elements of one dtype ready to be stored as another. */
  convert(count: number, from: DType, to: DType): void {
    if (from === to) return;
    if (from === "int64") this.narrow(count, to);
    else if (to === "int64") this.widen(count);
    if (to === "bool") this.truthValues(count);
  }

  /** Turns every number but 0 into 1. */
  truthValues(count: number): void {
    const { numbers } = this;
    for (let slot = 0; slot < count; slot++) numbers[slot] = Number(numbers[slot] !== 0);
  }

  private widen(count: number): void {
    const { numbers, words } = this;
    for (let slot = 0; slot < count; slot++) {
      const whole = Math.trunc(numbers[slot]);
      words[2 * slot] = whole;
      words[2 * slot + 1] = Math.floor(whole / 2 ** 32);
    }
  }

  private narrow(count: number, to: DType): void {
    const { numbers, words } = this;
    if (to !== "float32" && to !== "float64" && to !== "bool") {
      for (let slot = 0; slot < count; slot++) numbers[slot] = words[2 * slot];
      return;
    }
    const roundsAgain = to === "float32";
    for (let slot = 0; slot < count; slot++) {
      const high = words[2 * slot + 1];
      let low = words[2 * slot];
      // Rounding twice could break a tie wrongly, so the bits that a float64 may drop are folded into one.
      if (roundsAgain && Math.abs(high) >= 2 ** 21 && (low & 0xfff) !== 0) low = (low & ~0xfff) | 0x800;
      numbers[slot] = high * 2 ** 32 + (low >>> 0);
    }
  }
}

/** Scratch space for all kernels, none of which runs inside another. */
export const firstBlock: Block = /* @__PURE__ */ new Block(BLOCK_SIZE);
export const secondBlock: Block = /* @__PURE__ */ new Block(BLOCK_SIZE);
export const thirdBlock: Block = /* @__PURE__ */ new Block(BLOCK_SIZE);

/** `scratch` if it has `size` slots, else a new block that does. */
export function atLeast(size: number, scratch: Block): Block {
  return size <= BLOCK_SIZE ? scratch : new Block(size);
}
