// What elementwise operations share: the result's layout, conversion of operands, and numbers as operands.
// Nothing here records a gradient.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import type { Operand, UnaryOp } from "../../backends/kernels.js";
import { broadcastShape } from "../../core/rules/broadcast.js";
import { promote, promoteWithNumber } from "../../core/rules/promote.js";
import { showValue } from "../../core/show.js";
import { toElement } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { expectTensor } from "../arguments.js";
import { repeatsElements } from "../../core/overlap.js";

/** A tensor, or a number that stands for one. */
export type Value = RawTensor | number | bigint;

/** A kernel of two inputs, which already have the dtype that it computes in. */
export type PairKernel = (out: Operand, left: Operand, right: Operand) => void;

export const SCALAR_LAYOUT: Layout = Layout.rowMajor([]);

/** A caller's operand. */
export function expectValue(operation: string, value: unknown): Value {
  if (value instanceof RawTensor || typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "object" && value !== null) return expectTensor(operation, value);
  throw new TypeError(`${operation}: expected a tensor or a number; got ${showValue(value)}`);
}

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

/** A row-major tensor for a kernel to fill. It shares `layout` where it can, which spares small operations. */
export function allocateLike(layout: Layout, dtype: DType): RawTensor {
  const rowMajor = layout.isContiguous && layout.offset === 0 ? layout : Layout.rowMajor(layout.shape);
  return new RawTensor(new Storage(dtype, layout.numel), rowMajor);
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

/** A copy that broadcasts as `source` does: an expanded axis shrinks back to size 1. */
export function compactCopy({ storage, layout }: Operand, dtype: DType): RawTensor {
  const distinct = repeatsElements(layout)
    ? new Layout(
        layout.shape.map((size, axis) => (layout.strides[axis] === 0 ? 1 : size)),
        layout.strides,
        layout.offset,
      )
    : layout;
  const copy = allocateLike(distinct, dtype);
  kernels.copy(copy, { storage, layout: distinct });
  return copy;
}

/** A value as a tensor. A number becomes a new one of rank 0, if `dtype` can hold it. */
export function asTensor(operation: string, value: Value, dtype: DType): RawTensor {
  if (typeof value === "object") return value;
  const element = toElement(operation, value, dtype);
  const result = allocateLike(SCALAR_LAYOUT, dtype);
  result.storage.elements()[0] = element;
  return result;
}

const borrowed: Partial<Record<DType, Operand>> = {};

/** A value as a kernel reads it. A number borrows one cell per dtype, good until the next such call. */
export function asOperand(operation: string, value: Value, dtype: DType): Operand {
  if (typeof value === "object") return value;
  const element = toElement(operation, value, dtype);
  const cell = (borrowed[dtype] ??= { storage: new Storage(dtype, 1), layout: SCALAR_LAYOUT });
  cell.storage.elements()[0] = element;
  return cell;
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

/** `value` at every index of `layout`. */
export function filledLike(layout: Layout, dtype: DType, value: number | bigint): RawTensor {
  const out = allocateLike(layout, dtype);
  kernels.fill(out, value);
  return out;
}

/** `values` where `mask` holds and 0 elsewhere. Multiplying by the mask would let NaN and infinity through. */
export function keepWhere(mask: RawTensor, values: RawTensor): RawTensor {
  const out = allocateLike(broadcastLayout("where", values.layout, mask.layout), values.dtype);
  kernels.where(out, mask, values, asOperand("where", 0, values.dtype));
  return out;
}

/** `values` with 0 where `mask` holds. */
export function zeroWhere(mask: RawTensor, values: RawTensor): RawTensor {
  const out = allocateLike(broadcastLayout("where", values.layout, mask.layout), values.dtype);
  kernels.where(out, mask, asOperand("where", 0, values.dtype), values);
  return out;
}

/** Whether any element of a `bool` tensor is true. */
export function anyTrue(mask: RawTensor): boolean {
  if (mask.numel === 0) return false;
  const found = allocateLike(SCALAR_LAYOUT, "bool");
  kernels.reduce("max", found, mask, [...mask.layout.shape.keys()]);
  const answer = found.storage.elements()[0] !== 0;
  found.dispose();
  return answer;
}
