// Kernels that move elements and compute nothing.
import type { DType } from "../../../types/dtype.js";
import type { TypedArray } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";
import { forEachOffset, planLoops } from "../plan.js";
import { firstBlock, secondBlock, thirdBlock } from "./block.js";
import { mapElements } from "./elementwise.js";
import { Tile } from "./tiles.js";

/** The length from which a native copy or fill repays the cost of calling it. */
export const LONG_RUN = 64;

/** Copies neighbouring elements between two arrays of one dtype. */
export function copyRun(
  target: TypedArray,
  to: number,
  source: TypedArray,
  from: number,
  count: number,
): void {
  const run = source.subarray(from, from + count);
  if (run instanceof BigInt64Array) {
    if (target instanceof BigInt64Array) target.set(run, to);
  } else if (!(target instanceof BigInt64Array)) target.set(run, to);
}

export function fill({ storage, layout }: Operand, value: number | bigint): void {
  const target = storage.elements();
  if (layout.isContiguous) {
    const end = layout.offset + layout.numel;
    if (target instanceof BigInt64Array) target.fill(BigInt(value), layout.offset, end);
    else target.fill(Number(value), layout.offset, end);
    return;
  }
  if (storage.dtype === "int64") firstBlock.bigints.fill(BigInt(value));
  else firstBlock.numbers.fill(Number(value));
  const tile = new Tile(planLoops(layout.shape, [layout]));
  tile.sweep(() => tile.store(firstBlock, 0, target));
}

function convertBlock(to: DType, count: number, from: DType): void {
  firstBlock.convert(count, from, to);
}

/** Copies run by run if the innermost runs are long and have no gaps. Tells whether it did. */
function copyLongRuns(out: Operand, source: Operand): boolean {
  const plan = planLoops(out.layout.shape, [out.layout, source.layout]);
  const inner = plan.sizes.length - 1;
  const count = plan.sizes[inner];
  if (count < LONG_RUN || plan.strides[0][inner] !== 1 || plan.strides[1][inner] !== 1) return false;
  const [target, elements] = [out.storage.elements(), source.storage.elements()];
  forEachOffset(plan, 1, (offsets) => copyRun(target, offsets[0], elements, offsets[1], count));
  return true;
}

export function copy(out: Operand, source: Operand): void {
  const { dtype } = out.storage;
  if (dtype === source.storage.dtype && out.layout.numel > 2 * LONG_RUN && copyLongRuns(out, source)) return;
  mapElements(convertBlock, dtype, out, source);
}

function mergeBlocks(_: undefined, count: number, dtype: DType): void {
  const mask = thirdBlock.numbers;
  if (dtype === "int64") {
    const [result, whenFalse] = [firstBlock.bigints, secondBlock.bigints];
    for (let slot = 0; slot < count; slot++) if (mask[slot] === 0) result[slot] = whenFalse[slot];
  } else {
    const [result, whenFalse] = [firstBlock.numbers, secondBlock.numbers];
    for (let slot = 0; slot < count; slot++) if (mask[slot] === 0) result[slot] = whenFalse[slot];
  }
}

export function where(out: Operand, mask: Operand, whenTrue: Operand, whenFalse: Operand): void {
  mapElements(mergeBlocks, undefined, out, whenTrue, whenFalse, mask);
}
