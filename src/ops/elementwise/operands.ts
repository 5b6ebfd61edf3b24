// What elementwise operations share: the result's layout, conversion of operands, and numbers as operands.
// Nothing here records a gradient.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { compactCopy } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Operand, UnaryOp } from "../../backends/kernels.js";
import { toElement } from "../../core/dtype.js";
import { Layout, SCALAR_LAYOUT } from "../../core/layout.js";
import { broadcastShape } from "../../core/rules/broadcast.js";
import { promote, promoteWithNumber } from "../../core/rules/promote.js";
import { Storage } from "../../core/storage.js";
import type { Value } from "../arguments.js";

/** A kernel of two inputs, which already have the dtype that it computes in. */
export type PairKernel = (out: Operand, left: Operand, right: Operand) => void;

/** The dtype in which two operands meet. A number adopts its partner's. */
export function commonDType(left: Value, right: Value): DType {
  if (typeof left === "object") {
    return typeof right === "object" ? promote(left.dtype, right.dtype) : promoteWithNumber(left.dtype);
  }
  return typeof right === "object" ? promoteWithNumber(right.dtype) : "float32";
}

export function layoutOf(value: Value): Layout {
  return typeof value === "object" ? value.layout : SCALAR_LAYOUT;
}

/** A layout whose shape is the broadcast of the two: one of them, unless each stretches the other. */
export function broadcastLayout(operation: string, left: Layout, right: Layout): Layout {
  if (left === right || stretchesTo(right.shape, left.shape)) return left;
  if (stretchesTo(left.shape, right.shape)) return right;
  return Layout.rowMajor(broadcastShape(operation, left.shape, right.shape));
}

function stretchesTo(source: Shape, target: Shape): boolean {
  const lead = target.length - source.length;
  if (lead < 0) return false;
  for (let axis = 0; axis < source.length; axis++) {
    if (source[axis] !== target[lead + axis] && source[axis] !== 1) return false;
  }
  return true;
}

/**
 * A value as a tensor. A number becomes a constant of rank 0, if `dtype` can hold it. The caller's scope frees
 * that, and it must never be written to or reach the user.
 */
export function asTensor(operation: string, value: Value, dtype: DType): RawTensor {
  if (typeof value === "object") return value;
  return new RawTensor(Storage.holding(dtype, toElement(operation, value, dtype)), SCALAR_LAYOUT);
}

/** Runs `kernel` on two operands in `dtype`, freeing the copies that this takes. */
export function runPair(
  kernel: PairKernel,
  dtype: DType,
  out: RawTensor,
  left: Operand,
  right: Operand,
): RawTensor {
  const leftCopy = left.storage.dtype === dtype ? undefined : compactCopy(left, dtype);
  const rightCopy = right.storage.dtype === dtype ? undefined : compactCopy(right, dtype);
  kernel(out, leftCopy ?? left, rightCopy ?? right);
  leftCopy?.dispose();
  rightCopy?.dispose();
  return out;
}

/** Applies a unary kernel in the dtype of `out`, which also holds the converted input if one is needed. */
export function runUnary(op: UnaryOp, out: RawTensor, input: RawTensor): RawTensor {
  if (input.dtype !== out.dtype) kernels.copy(out, input);
  kernels.unary(op, out, input.dtype === out.dtype ? input : out);
  return out;
}
