// Cuts the two innermost loops of a plan into tiles that fit a block, so that short rows share the overhead.
import type { TypedArray } from "../../core/dtype.js";
import { forEachOffset, type LoopPlan } from "../plan.js";
import { type Block, BLOCK_SIZE } from "./block.js";

/** The width of a tile when an operand is transposed, so that each cache line fetched serves several rows. */
const TRANSPOSED_WIDTH = 32;

/** A window that moves over every operand of a plan at once. */
export class Tile {
  private rows = 0;
  private columns = 0;
  private row = 0;
  private column = 0;
  private offsets: readonly number[];
  private readonly plan: LoopPlan;
  private readonly inner: number;

  constructor(plan: LoopPlan) {
    this.plan = plan;
    this.offsets = plan.offsets;
    this.inner = plan.sizes.length - 1;
  }

  /** Calls `visit` with the number of elements under the tile, at each of its positions. */
  sweep(visit: (count: number) => void): void {
    const { plan, inner } = this;
    const columns = plan.sizes[inner];
    const rows = inner > 0 ? plan.sizes[inner - 1] : 1;
    const transposed = inner > 0 && plan.strides.some((strides) => Math.abs(strides[inner]) > 1);
    const width = Math.min(columns, transposed ? TRANSPOSED_WIDTH : BLOCK_SIZE);
    const height = Math.floor(BLOCK_SIZE / width);
    forEachOffset(plan, 2, (offsets) => {
      this.offsets = offsets;
      for (this.row = 0; this.row < rows; this.row += height) {
        this.rows = Math.min(height, rows - this.row);
        for (this.column = 0; this.column < columns; this.column += width) {
          this.columns = Math.min(width, columns - this.column);
          visit(this.rows * this.columns);
        }
      }
    });
  }

  /** Loads the part of an operand that is under the tile. `shift` is added to the operand's offset. */
  load(block: Block, operand: number, elements: TypedArray, shift = 0): void {
    const { rows, columns } = this;
    const step = this.plan.strides[operand][this.inner];
    for (let row = 0; row < rows; row++) {
      block.load(row * columns, columns, elements, this.rowStart(operand, row) + shift, step);
    }
  }

  store(block: Block, operand: number, elements: TypedArray): void {
    const { rows, columns } = this;
    const step = this.plan.strides[operand][this.inner];
    for (let row = 0; row < rows; row++) {
      block.store(row * columns, columns, elements, this.rowStart(operand, row), step);
    }
  }

  private rowStart(operand: number, row: number): number {
    const strides = this.plan.strides[operand];
    const down = this.inner > 0 ? (this.row + row) * strides[this.inner - 1] : 0;
    return this.offsets[operand] + down + this.column * strides[this.inner];
  }
}
