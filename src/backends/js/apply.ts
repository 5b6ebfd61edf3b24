// Runs a row of the table of formulas over whole operands.
import type { DType } from "../../../types/dtype.js";
import { isFloat } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";
import { firstBlock, secondBlock } from "./block.js";
import { mapElements } from "./elementwise.js";
import { BINARY_FORMULAS, type BinaryOp, type Formula, UNARY_FORMULAS, type UnaryOp } from "./formulas.js";

/** Computes in the scratch blocks, and leaves the results in the first. */
export function applyFormula({ numbers, integers, bigints }: Formula, count: number, dtype: DType): void {
  if (isFloat(dtype)) return numbers(firstBlock.numbers, count, secondBlock.numbers);
  if (dtype !== "int64") (integers ?? numbers)(firstBlock.numbers, count, secondBlock.numbers);
  else if (bigints !== undefined) bigints(firstBlock.bigints, count, secondBlock.bigints);
  else throw new TypeError("A formula for floats was given int64 elements");
  if (dtype === "bool") firstBlock.truthValues(count);
}

export function unary(op: UnaryOp, out: Operand, input: Operand): void {
  mapElements(applyFormula, UNARY_FORMULAS[op], out, input);
}

export function binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): void {
  mapElements(applyFormula, BINARY_FORMULAS[op], out, left, right);
}
