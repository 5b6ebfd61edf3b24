import type { DType } from "../../../types/dtype.js";
import { isFloat } from "../../core/dtype.js";
import type { BinaryOp, Operand } from "../kernels.js";
import {
  bigFloorDivide,
  bigPower,
  bigRemainder,
  floorDivide,
  integerPower,
  power,
  remainder,
} from "./arithmetic.js";
import { firstBlock, secondBlock } from "./block.js";
import { mapElements } from "./elementwise.js";

function combineFloats(op: BinaryOp, left: Float64Array, right: Float64Array, count: number): void {
  switch (op) {
    case "add":
      for (let slot = 0; slot < count; slot++) left[slot] += right[slot];
      return;
    case "sub":
      for (let slot = 0; slot < count; slot++) left[slot] -= right[slot];
      return;
    case "mul":
      for (let slot = 0; slot < count; slot++) left[slot] *= right[slot];
      return;
    case "div":
      for (let slot = 0; slot < count; slot++) left[slot] /= right[slot];
      return;
    case "pow":
      for (let slot = 0; slot < count; slot++) left[slot] = power(left[slot], right[slot]);
      return;
    case "remainder":
      for (let slot = 0; slot < count; slot++) left[slot] = remainder(left[slot], right[slot]);
      return;
    case "floorDivide":
      for (let slot = 0; slot < count; slot++) left[slot] = floorDivide(left[slot], right[slot]);
      return;
    case "maximum":
      for (let slot = 0; slot < count; slot++) left[slot] = Math.max(left[slot], right[slot]);
      return;
    case "minimum":
      for (let slot = 0; slot < count; slot++) left[slot] = Math.min(left[slot], right[slot]);
      return;
    default:
      op satisfies never;
  }
}

/** Up to 32 bits, only a product can outgrow the whole numbers that a float64 holds exactly. */
function combineIntegers(op: BinaryOp, left: Float64Array, right: Float64Array, count: number): void {
  switch (op) {
    case "mul":
      for (let slot = 0; slot < count; slot++) left[slot] = Math.imul(left[slot], right[slot]);
      return;
    case "pow":
      for (let slot = 0; slot < count; slot++) left[slot] = integerPower(left[slot], right[slot]);
      return;
    default:
      combineFloats(op, left, right, count);
  }
}

function combineBigints(op: BinaryOp, left: BigInt64Array, right: BigInt64Array, count: number): void {
  switch (op) {
    case "add":
      for (let slot = 0; slot < count; slot++) left[slot] += right[slot];
      return;
    case "sub":
      for (let slot = 0; slot < count; slot++) left[slot] -= right[slot];
      return;
    case "mul":
      for (let slot = 0; slot < count; slot++) left[slot] *= right[slot];
      return;
    case "pow":
      for (let slot = 0; slot < count; slot++) left[slot] = bigPower(left[slot], right[slot]);
      return;
    case "remainder":
      for (let slot = 0; slot < count; slot++) left[slot] = bigRemainder(left[slot], right[slot]);
      return;
    case "floorDivide":
      for (let slot = 0; slot < count; slot++) left[slot] = bigFloorDivide(left[slot], right[slot]);
      return;
    case "maximum":
      for (let slot = 0; slot < count; slot++) if (right[slot] > left[slot]) left[slot] = right[slot];
      return;
    case "minimum":
      for (let slot = 0; slot < count; slot++) if (right[slot] < left[slot]) left[slot] = right[slot];
      return;
  }
}

function compute(op: BinaryOp, count: number, dtype: DType): void {
  if (isFloat(dtype)) combineFloats(op, firstBlock.numbers, secondBlock.numbers, count);
  else if (dtype === "int64") combineBigints(op, firstBlock.bigints, secondBlock.bigints, count);
  else combineIntegers(op, firstBlock.numbers, secondBlock.numbers, count);
  if (dtype === "bool") firstBlock.truthValues(count);
}

export function binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): void {
  mapElements(compute, op, out, left, right);
}
