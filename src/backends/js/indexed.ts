// Kernels that read or write chosen elements. Their runs may be one element long, so they bypass the blocks.
// float32, the dtype of embeddings, has branches of its own, which no other kind of array can slow down.
import type { TypedArray } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import type { Combine, FoldOp, Operand } from "../kernels.js";
import { forEachOffset, planLoops } from "../plan.js";
import { applyFormula } from "./apply.js";
import { BLOCK_SIZE, firstBlock, secondBlock } from "./block.js";
import { copyRun, LONG_RUN } from "./copy.js";
import { BINARY_FORMULAS } from "./formulas.js";

/** Moves `count` elements, which lie `toStep` apart in the target and `fromStep` apart in the source. */
type Move = (
  target: TypedArray,
  to: number,
  toStep: number,
  source: TypedArray,
  from: number,
  fromStep: number,
  count: number,
) => void;

const overwriteRun: Move = (target, to, toStep, source, from, fromStep, count) => {
  if (count >= LONG_RUN && toStep === 1 && fromStep === 1) copyRun(target, to, source, from, count);
  else if (target instanceof Float32Array && source instanceof Float32Array) {
    for (; count > 0; count--, to += toStep, from += fromStep) target[to] = source[from];
  } else for (; count > 0; count--, to += toStep, from += fromStep) target[to] = source[from];
};

const addRun: Move = (target, to, toStep, source, from, fromStep, count) => {
  if (target instanceof Float32Array && source instanceof Float32Array) {
    for (; count > 0; count--, to += toStep, from += fromStep) target[to] += source[from];
  } else if (target instanceof BigInt64Array) {
    for (; count > 0; count--, to += toStep, from += fromStep) target[to] += BigInt(source[from]);
  } else for (; count > 0; count--, to += toStep, from += fromStep) target[to] += Number(source[from]);
};

const orRun: Move = (target, to, toStep, source, from, fromStep, count) => {
  for (; count > 0; count--, to += toStep, from += fromStep) target[to] ||= source[from];
};

/** Calls `visit` for each run of `listed` whose elements share a position, with the matching run of `whole`. */
export function forEachRun(
  listed: Layout,
  whole: Layout,
  axis: number,
  positions: Operand,
  visit: (listedAt: number, listedStep: number, wholeAt: number, wholeStep: number, count: number) => void,
): void {
  const places = positions.storage.elements();
  if (!(places instanceof Int32Array)) throw new TypeError("A kernel was given positions that are not int32");
  const stride = whole.strides[axis];
  const atZero = new Layout(listed.shape, whole.strides.with(axis, 0), whole.offset);
  const plan = planLoops(listed.shape, [listed, atZero, positions.layout]);
  const inner = plan.sizes.length - 1;
  const length = plan.sizes[inner];
  const [listedStep, wholeStep, placeStep] = plan.strides.map((strides) => strides[inner]);
  const count = placeStep === 0 ? length : 1;
  forEachOffset(plan, 1, (offsets) => {
    for (let done = 0; done < length; done += count) {
      const wholeAt = offsets[1] + done * wholeStep + places[offsets[2] + done * placeStep] * stride;
      visit(offsets[0] + done * listedStep, listedStep, wholeAt, wholeStep, count);
    }
  });
}

export function gather(out: Operand, source: Operand, axis: number, positions: Operand): void {
  const [results, elements] = [out.storage.elements(), source.storage.elements()];
  forEachRun(out.layout, source.layout, axis, positions, (to, toStep, from, fromStep, count) =>
    overwriteRun(results, to, toStep, elements, from, fromStep, count),
  );
}

export function scatter(
  target: Operand,
  values: Operand,
  axis: number,
  positions: Operand,
  combine: Combine,
): void {
  const [results, elements] = [target.storage.elements(), values.storage.elements()];
  const move = combine === "replace" ? overwriteRun : target.storage.dtype === "bool" ? orRun : addRun;
  forEachRun(values.layout, target.layout, axis, positions, (from, fromStep, to, toStep, count) =>
    move(results, to, toStep, elements, from, fromStep, count),
  );
}

export function scatterFold(
  op: FoldOp,
  target: Operand,
  values: Operand,
  axis: number,
  positions: Operand,
): void {
  const [results, elements] = [target.storage.elements(), values.storage.elements()];
  forEachRun(values.layout, target.layout, axis, positions, (from, fromStep, to, toStep, count) => {
    // A run along the axis itself meets one element again and again, so it cannot go by blocks.
    const most = toStep === 0 ? 1 : BLOCK_SIZE;
    for (let done = 0; done < count; done += most) {
      const length = Math.min(most, count - done);
      firstBlock.load(0, length, results, to + done * toStep, toStep);
      secondBlock.load(0, length, elements, from + done * fromStep, fromStep);
      applyFormula(BINARY_FORMULAS[op], length, target.storage.dtype);
      firstBlock.store(0, length, results, to + done * toStep, toStep);
    }
  });
}
