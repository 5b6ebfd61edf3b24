// Elementwise tests. Their results are `bool`, so none has a gradient.
import type { DType } from "../../../types/dtype.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { CompareOp } from "../../backends/kernels.js";
import { bytesPerElement, isFloat } from "../../core/dtype.js";
import { promote } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor, expectValue, type Value } from "../arguments.js";
import { asTensor, broadcastLayout, type PairKernel, runPair, runUnary } from "./operands.js";

type Comparison = (left: unknown, right: unknown) => RawTensor;

function comparison(operation: string, op: CompareOp): Comparison {
  const kernel: PairKernel = (out, left, right) => kernels.compare(op, out, left, right);
  return (givenLeft, givenRight) => {
    const left = expectValue(operation, typeof givenLeft === "boolean" ? Number(givenLeft) : givenLeft);
    const right = expectValue(operation, typeof givenRight === "boolean" ? Number(givenRight) : givenRight);
    if (typeof left !== "object" || typeof right !== "object")
      return compareWithNumber(operation, kernel, left, right);
    return compareTensors(operation, kernel, promote(left.dtype, right.dtype), left, right);
  };
}

function compareTensors(
  operation: string,
  kernel: PairKernel,
  dtype: DType,
  left: RawTensor,
  right: RawTensor,
): RawTensor {
  const out = allocateLike(broadcastLayout(operation, left.layout, right.layout), "bool");
  return runPair(kernel, dtype, out, left, right);
}

function compareWithNumber(operation: string, kernel: PairKernel, left: Value, right: Value): RawTensor {
  const [tensor, number] = typeof left === "object" ? [left, right] : [right, left];
  const dtype =
    typeof tensor === "object" && typeof number !== "object" ? dtypeAgainst(tensor, number) : "float64";
  return withTemporaries(() => {
    const first = asTensor(operation, keepOrder(left, right, dtype), dtype);
    return compareTensors(
      operation,
      kernel,
      dtype,
      first,
      asTensor(operation, keepOrder(right, left, dtype), dtype),
    );
  });
}

/** A number that an integer tensor cannot hold still has a right answer against it, which float64 gives. */
export function dtypeAgainst(tensor: RawTensor, value: number | bigint): DType {
  return canHold(tensor.dtype, value) ? tensor.dtype : "float64";
}

function canHold(dtype: DType, value: number | bigint): boolean {
  if (isFloat(dtype)) return true;
  if (typeof value === "number" && !Number.isInteger(value)) return false;
  const count = dtype === "bool" ? 2 : 256 ** bytesPerElement(dtype);
  const lowest = dtype === "bool" || dtype === "uint8" ? 0 : -count / 2;
  return value >= lowest && value < lowest + count;
}

/** In float64 the largest int64 values round to ±2^63, so a number beyond them must move further out. */
function keepOrder(value: Value, partner: Value, dtype: DType): Value {
  if (typeof value === "object" || typeof partner !== "object" || partner.dtype === dtype) return value;
  return Math.abs(Number(value)) >= 2 ** 63 ? Number(value) * Infinity : value;
}

export const eq: Comparison = comparison("eq", "eq");
export const ne: Comparison = comparison("ne", "ne");
export const lt: Comparison = comparison("lt", "lt");
export const le: Comparison = comparison("le", "le");
export const gt: Comparison = comparison("gt", "gt");
export const ge: Comparison = comparison("ge", "ge");
export const notEqual: Comparison = comparison("notEqual", "ne");
export const less: Comparison = comparison("less", "lt");
export const lessEqual: Comparison = comparison("lessEqual", "le");
export const greater: Comparison = comparison("greater", "gt");
export const greaterEqual: Comparison = comparison("greaterEqual", "ge");

/** An operation on truth values, where anything but 0 is true. */
function logical(operation: string, kernel: PairKernel): Comparison {
  return (givenLeft, givenRight) => {
    const [left, right] = [expectTensor(operation, givenLeft), expectTensor(operation, givenRight)];
    const out = allocateLike(broadcastLayout(operation, left.layout, right.layout), "bool");
    return runPair(kernel, "bool", out, left, right);
  };
}

export const logicalAnd: Comparison = logical("logicalAnd", (...operands) =>
  kernels.binary("minimum", ...operands),
);
export const logicalOr: Comparison = logical("logicalOr", (...operands) =>
  kernels.binary("maximum", ...operands),
);
export const logicalXor: Comparison = logical("logicalXor", (...operands) =>
  kernels.compare("ne", ...operands),
);

export function logicalNot(x: RawTensor): RawTensor {
  return eq(x, 0);
}

export function isnan(x: RawTensor): RawTensor {
  return ne(x, x);
}

export function isinf(x: RawTensor): RawTensor {
  return isFloat(x.dtype) ? withTemporaries(() => eq(magnitude(x), Infinity)) : ne(x, x);
}

export function isfinite(x: RawTensor): RawTensor {
  return isFloat(x.dtype) ? withTemporaries(() => lt(magnitude(x), Infinity)) : eq(x, x);
}

function magnitude(x: RawTensor): RawTensor {
  return runUnary("abs", allocateLike(x.layout, x.dtype), x);
}
