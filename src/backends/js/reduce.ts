import type { DType } from "../../../types/dtype.js";
import { Layout } from "../../core/layout.js";
import type { Operand, ReduceOp } from "../kernels.js";
import { forEachOffset, planLoops } from "../plan.js";
import { BLOCK_SIZE, firstBlock } from "./block.js";
import { Tile } from "./tiles.js";

/** Folds the elements that pass through the first block into one value. */
interface Accumulator {
  reset(): void;
  add(count: number): void;
  /** Leaves the result in the first slot of that block. */
  finish(): void;
}

function blockSum(count: number): number {
  const { numbers } = firstBlock;
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let slot = 0;
  for (; slot + 4 <= count; slot += 4) {
    first += numbers[slot];
    second += numbers[slot + 1];
    third += numbers[slot + 2];
    fourth += numbers[slot + 3];
  }
  for (; slot < count; slot++) first += numbers[slot];
  return first + second + (third + fourth);
}

/** Adds the blocks' sums with Neumaier's compensation, so the error does not grow with the length. */
class FloatSum implements Accumulator {
  private total = 0;
  private lost = 0;

  reset(): void {
    this.total = this.lost = 0;
  }

  add(count: number): void {
    const { total } = this;
    const part = blockSum(count);
    this.total += part;
    this.lost += Math.abs(total) >= Math.abs(part) ? total - this.total + part : part - this.total + total;
  }

  finish(): void {
    firstBlock.numbers[0] = Number.isFinite(this.total) ? this.total + this.lost : this.total;
  }
}

class NumberFold implements Accumulator {
  private result = 0;
  private readonly op: ReduceOp;

  constructor(op: ReduceOp) {
    this.op = op;
  }

  reset(): void {
    this.result = this.op === "prod" ? 1 : this.op === "max" ? -Infinity : Infinity;
  }

  add(count: number): void {
    const { numbers } = firstBlock;
    let { result } = this;
    if (this.op === "prod") for (let slot = 0; slot < count; slot++) result *= numbers[slot];
    else if (this.op === "max")
      for (let slot = 0; slot < count; slot++) result = Math.max(result, numbers[slot]);
    else for (let slot = 0; slot < count; slot++) result = Math.min(result, numbers[slot]);
    this.result = result;
  }

  finish(): void {
    firstBlock.numbers[0] = this.result;
  }
}

const INT64_START: Record<ReduceOp, bigint> = { sum: 0n, prod: 1n, max: -(2n ** 63n), min: 2n ** 63n - 1n };

class Int64Fold implements Accumulator {
  /** An array, because writing to it wraps around. */
  private readonly result = new BigInt64Array(1);
  private readonly op: ReduceOp;
  private readonly from: DType;

  constructor(op: ReduceOp, from: DType) {
    this.op = op;
    this.from = from;
  }

  reset(): void {
    this.result[0] = INT64_START[this.op];
  }

  add(count: number): void {
    const { op, result } = this;
    if (op === "sum" && this.from !== "int64") {
      // One block of 32-bit integers cannot add up to anything near 2^53, so this is exact.
      result[0] += BigInt(blockSum(count));
      return;
    }
    firstBlock.convert(count, this.from, "int64");
    const { bigints } = firstBlock;
    for (let slot = 0; slot < count; slot++) {
      if (op === "sum") result[0] += bigints[slot];
      else if (op === "prod") result[0] *= bigints[slot];
      else if (op === "max" ? bigints[slot] > result[0] : bigints[slot] < result[0])
        result[0] = bigints[slot];
    }
  }

  finish(): void {
    firstBlock.bigints[0] = this.result[0];
  }
}

function accumulatorFor(op: ReduceOp, from: DType, to: DType): Accumulator {
  if (to === "int64") return new Int64Fold(op, from);
  return op === "sum" ? new FloatSum() : new NumberFold(op);
}

/** A function that feeds `accumulator` the elements of `axes`, starting from an offset in the input. */
function feeder(accumulator: Accumulator, input: Operand, axes: readonly number[]): (start: number) => void {
  const elements = input.storage.elements();
  const reduced = input.layout.pickAxes(axes);
  const plan = planLoops(reduced.shape, [reduced]);
  if (plan.sizes.length === 1) {
    const [length, step] = [plan.sizes[0], plan.strides[0][0]];
    return (start) => {
      for (let done = 0; done < length; done += BLOCK_SIZE) {
        const count = Math.min(BLOCK_SIZE, length - done);
        firstBlock.load(0, count, elements, start + done * step, step);
        accumulator.add(count);
      }
    };
  }
  const tile = new Tile(plan);
  return (start) =>
    tile.sweep((count) => {
      tile.load(firstBlock, 0, elements, start - reduced.offset);
      accumulator.add(count);
    });
}

export function reduce(op: ReduceOp, out: Operand, input: Operand, axes: readonly number[]): void {
  const kept = input.layout.pickAxes([...input.layout.shape.keys()].filter((axis) => !axes.includes(axis)));
  const accumulator = accumulatorFor(op, input.storage.dtype, out.storage.dtype);
  const feed = feeder(accumulator, input, axes);
  const target = out.storage.elements();
  forEachOffset(
    planLoops(kept.shape, [Layout.rowMajor(kept.shape, out.layout.offset), kept]),
    0,
    (offsets) => {
      accumulator.reset();
      feed(offsets[1]);
      accumulator.finish();
      firstBlock.store(0, 1, target, offsets[0], 1);
    },
  );
}
