// Kernels that work along one axis, a line of elements at a time.
import type { TypedArray } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import type { Operand } from "../kernels.js";
import { forEachOffset, planLoops } from "../plan.js";
import { atLeast, BLOCK_SIZE, firstBlock } from "./block.js";

/** Calls `visit` with the offset of each line in each layout. A rank-0 tensor is one line of one element. */
export function forEachLine(
  layouts: Layout[],
  axis: number,
  visit: (offsets: readonly number[]) => void,
): void {
  if (layouts[0].numel === 0) return;
  const others = [...layouts[0].shape.keys()].filter((other) => other !== axis);
  const starts = layouts.map((layout) => layout.pickAxes(others));
  forEachOffset(planLoops(starts[0].shape, starts), 0, visit);
}

export function lineOf(
  { storage, layout }: Operand,
  axis: number,
): { elements: TypedArray; length: number; step: number } {
  return { elements: storage.elements(), length: layout.shape[axis] ?? 1, step: layout.strides[axis] ?? 1 };
}

export function argReduce(op: "max" | "min", out: Operand, input: Operand, axis: number): void {
  const { elements, length, step } = lineOf(input, axis);
  const values = input.storage.dtype === "int64" ? firstBlock.bigints : firstBlock.numbers;
  const target = out.storage.elements();
  const shape = input.layout.shape.map((size, other) => (other === axis ? 1 : size));
  const wantsMax = op === "max";
  forEachLine([Layout.rowMajor(shape, out.layout.offset), input.layout], axis, (offsets) => {
    let best = elements[offsets[1]];
    let bestIndex = 0;
    for (let done = 0; done < length; done += BLOCK_SIZE) {
      const count = Math.min(BLOCK_SIZE, length - done);
      firstBlock.load(0, count, elements, offsets[1] + done * step, step);
      for (let slot = 0; slot < count; slot++) {
        // Negated, so that NaN passes the test.
        if (!(wantsMax ? values[slot] <= best : values[slot] >= best) && !Number.isNaN(best)) {
          best = values[slot];
          bestIndex = done + slot;
        }
      }
    }
    target[offsets[0]] = BigInt(bestIndex);
  });
}

export function softmax(out: Operand, input: Operand, axis: number, logarithm: boolean): void {
  const { elements, length, step } = lineOf(input, axis);
  const target = lineOf(out, axis);
  const block = atLeast(length, firstBlock);
  const values = block.numbers;
  forEachLine([out.layout, input.layout], axis, (offsets) => {
    block.load(0, length, elements, offsets[1], step);
    let largest = -Infinity;
    for (let slot = 0; slot < length; slot++) if (values[slot] > largest) largest = values[slot];
    let total = 0;
    if (logarithm) {
      for (let slot = 0; slot < length; slot++) total += Math.exp((values[slot] -= largest));
      const logTotal = Math.log(total);
      for (let slot = 0; slot < length; slot++) values[slot] -= logTotal;
    } else {
      for (let slot = 0; slot < length; slot++) total += values[slot] = Math.exp(values[slot] - largest);
      for (let slot = 0; slot < length; slot++) values[slot] /= total;
    }
    block.store(0, length, target.elements, offsets[0], target.step);
  });
}

export function cumsum(out: Operand, input: Operand, axis: number): void {
  const { elements, length, step } = lineOf(input, axis);
  const target = lineOf(out, axis);
  const [from, to] = [input.storage.dtype, out.storage.dtype];
  const { numbers, bigints } = firstBlock;
  forEachLine([out.layout, input.layout], axis, (offsets) => {
    let total = 0;
    let bigTotal = 0n;
    for (let done = 0; done < length; done += BLOCK_SIZE) {
      const count = Math.min(BLOCK_SIZE, length - done);
      firstBlock.load(0, count, elements, offsets[1] + done * step, step);
      firstBlock.convert(count, from, to);
      if (to === "int64") {
        bigints[0] += bigTotal;
        for (let slot = 1; slot < count; slot++) bigints[slot] += bigints[slot - 1];
        bigTotal = bigints[count - 1];
      } else {
        for (let slot = 0; slot < count; slot++) numbers[slot] = total += numbers[slot];
      }
      firstBlock.store(0, count, target.elements, offsets[0] + done * target.step, target.step);
    }
  });
}
