import type { DType } from "../../../types/dtype.js";
import type { CompareOp, Operand } from "../kernels.js";
import { firstBlock, secondBlock } from "./block.js";
import { mapElements } from "./elementwise.js";

/** Replaces each pair of int64 values by a pair of numbers that compare in the same way. */
function keepOrderOnly(count: number): void {
  const [left, right] = [firstBlock.words, secondBlock.words];
  for (let slot = 0; slot < count; slot++) {
    const [low, high] = [2 * slot, 2 * slot + 1];
    firstBlock.numbers[slot] = left[high] - right[high] || (left[low] >>> 0) - (right[low] >>> 0);
    secondBlock.numbers[slot] = 0;
  }
}

function compareBlocks(op: CompareOp, count: number, dtype: DType): void {
  if (dtype === "int64") keepOrderOnly(count);
  const left = firstBlock.numbers;
  const right = secondBlock.numbers;
  switch (op) {
    case "eq":
      for (let slot = 0; slot < count; slot++) left[slot] = Number(left[slot] === right[slot]);
      return;
    case "ne":
      for (let slot = 0; slot < count; slot++) left[slot] = Number(left[slot] !== right[slot]);
      return;
    case "lt":
      for (let slot = 0; slot < count; slot++) left[slot] = Number(left[slot] < right[slot]);
      return;
    case "le":
      for (let slot = 0; slot < count; slot++) left[slot] = Number(left[slot] <= right[slot]);
      return;
    case "gt":
      for (let slot = 0; slot < count; slot++) left[slot] = Number(left[slot] > right[slot]);
      return;
    case "ge":
      for (let slot = 0; slot < count; slot++) left[slot] = Number(left[slot] >= right[slot]);
      return;
  }
}

export function compare(op: CompareOp, out: Operand, left: Operand, right: Operand): void {
  mapElements(compareBlocks, op, out, left, right);
}
