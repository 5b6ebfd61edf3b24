// Seeded operands of odd sizes and layouts, large enough for the compiled kernels. It runs in browsers too.
import type { Operand } from "../../../src/backends/kernels.js";
import { ARRAY_TYPES, isFloat, type TypedArray } from "../../../src/core/dtype.js";
import { Layout } from "../../../src/core/layout.js";
import { Storage } from "../../../src/core/storage.js";
import type { DType, Shape } from "../../../types/index.js";

export const DTYPES = ["bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64"] as const;
export const FLOATS = ["float32", "float64"] as const;

const SIZES = [1, 2, 3, 4, 5, 7, 8, 15, 16, 17, 31, 33, 64, 100, 129, 257, 300, 515, 1030, 4099, 17001];
const EDGES = [NaN, Infinity, -Infinity, 0, -0, 0.5, -2.5, 3e9, -3e9, 1e19, -1e19, 1e30, 1e-40];

/** "small" keeps sums and products exact, "wide" fills the dtype, and "edges" adds NaN and the like. */
export type Values = "small" | "wide" | "edges";

export class Dice {
  constructor(private state: number) {}

  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const ranked = items.map((item) => ({ item, rank: this.fraction() }));
    return ranked.sort((one, other) => one.rank - other.rank).map(({ item }) => item);
  }

  /** A shape of at most `most` elements. */
  shape(most: number, rank = 1 + this.below(4)): number[] {
    let room = most;
    const sizes = Array.from({ length: rank }, (_, axis) => {
      const takesRest = axis === rank - 1 && this.below(2) === 0;
      const size = takesRest ? Math.floor(room) : this.pick(SIZES.filter((size) => size <= room));
      room /= size;
      return size;
    });
    return this.shuffle(sizes);
  }

  /** A shape that broadcasts to `shape`. */
  partner(shape: Shape): Shape {
    if (this.below(2)) return shape;
    return shape
      .map((size) => (this.below(3) ? size : 1))
      .slice(this.below(2) * this.below(shape.length + 1));
  }

  elements(dtype: DType, length: number, values: Values): TypedArray {
    const elements = new ARRAY_TYPES[dtype](length);
    for (let at = 0; at < length; at++) {
      let value = dtype === "bool" ? this.below(2) : this.below(9) - 4;
      if (values !== "small" && dtype !== "bool" && this.below(4)) {
        value = isFloat(dtype) ? this.fraction() * 20 - 10 : this.below(2 ** 32) - 2 ** 31;
      }
      if (values === "edges" && isFloat(dtype) && this.below(50) === 0) value = this.pick(EDGES);
      elements[at] = dtype === "int64" ? BigInt(value) ** (values === "small" ? 1n : 3n) : value;
    }
    return elements;
  }

  /** A contiguous operand with other elements before and after it, to show a write that strays. */
  dense(dtype: DType, shape: Shape, values: Values = "small"): Operand {
    const layout = Layout.rowMajor(shape, this.below(4));
    return this.holding(dtype, layout, layout.offset + layout.numel + 20, values);
  }

  /** An operand whose axes may be permuted, stepped, padded and reversed. */
  view(dtype: DType, shape: Shape, values: Values = "small"): Operand {
    const style = this.below(3);
    if (style === 0) return this.dense(dtype, shape, values);
    const strides = shape.map(() => 0);
    let [span, offset] = [1, this.below(4)];
    const axes = [...shape.keys()].reverse();
    for (const axis of this.below(3) ? this.shuffle(axes) : axes) {
      const step = style === 1 ? 1 : this.pick([1, 1, 1, 2, -1]);
      strides[axis] = span * step;
      if (step < 0) offset += span * (shape[axis] - 1);
      span = span * shape[axis] * Math.abs(step) + (style === 1 ? 0 : this.pick([0, 0, 3]));
    }
    return this.holding(dtype, new Layout(shape, strides, offset), span + 24, values);
  }

  /** A view to read, which may also repeat itself along an axis. */
  input(dtype: DType, shape: Shape, values: Values = "small"): Operand {
    if (this.below(6)) return this.view(dtype, shape, values);
    const { storage, layout } = this.view(dtype, this.partner(shape), values);
    return { storage, layout: layout.broadcastTo(shape) };
  }

  private holding(dtype: DType, layout: Layout, length: number, values: Values): Operand {
    return { storage: new Storage(dtype, length, this.elements(dtype, length, values)), layout };
  }
}
