// Kernels in which each element of a line depends on the result before it. Floats are carried as float64.
import type { FoldOp, Operand } from "../kernels.js";
import { atLeast, firstBlock, secondBlock } from "./block.js";
import { BINARY_FORMULAS, type Formula } from "./formulas.js";
import { forEachLine, lineOf } from "./lines.js";

export function scan(op: FoldOp, out: Operand, input: Operand, axis: number): void {
  const { elements, length, step } = lineOf(input, axis);
  const target = lineOf(out, axis);
  const block = atLeast(length, firstBlock);
  const { numbers, bigints }: Formula = BINARY_FORMULAS[op];
  const [laterNumbers, laterBigints] = [block.numbers.subarray(1), block.bigints.subarray(1)];
  forEachLine([out.layout, input.layout], axis, (offsets) => {
    block.load(0, length, elements, offsets[1], step);
    // A formula's loop runs in order, so a second operand that lags by one slot is the running result.
    if (input.storage.dtype === "int64") bigints?.(laterBigints, length - 1, block.bigints);
    else numbers(laterNumbers, length - 1, block.numbers);
    block.store(0, length, target.elements, offsets[0], target.step);
  });
}

export function recurrence(out: Operand, terms: Operand, factors: Operand, axis: number): void {
  const [target, termLine, factorLine] = [out, terms, factors].map((operand) => lineOf(operand, axis));
  const { length } = target;
  const [totals, scales] = [atLeast(length, firstBlock), atLeast(length, secondBlock)];
  forEachLine([out.layout, terms.layout, factors.layout], axis, (offsets) => {
    totals.load(0, length, termLine.elements, offsets[1], termLine.step);
    scales.load(1, length - 1, factorLine.elements, offsets[2], factorLine.step);
    const { numbers } = totals;
    for (let slot = 1; slot < length; slot++) numbers[slot] += scales.numbers[slot] * numbers[slot - 1];
    totals.store(0, length, target.elements, offsets[0], target.step);
  });
}
