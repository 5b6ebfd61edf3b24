// Turns the rule of a two-operand operation into its three forms: a new tensor, `{ out }`, and in place.
import type { DType } from "../../../types/dtype.js";
import { primitive, wouldRecord, type Primitive } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkStorable } from "../../core/rules/destination.js";
import { withTemporaries } from "../../core/scope.js";
import {
  allocateLike,
  asOperand,
  asTensor,
  broadcastLayout,
  expectValue,
  layoutOf,
  runPair,
  type PairKernel,
  type Value,
} from "./operands.js";
import { readOut, writeInPlace } from "./write.js";

export interface BinaryRule {
  readonly name: string;
  /** The dtype of the result, in which the kernel also computes. Throws for operands that it has none for. */
  readonly dtype: (operation: string, left: Value, right: Value) => DType;
  readonly kernel: PairKernel;
  readonly gradient: Primitive<[RawTensor, RawTensor], DType>["gradient"];
}

export interface BinaryForms {
  readonly apply: (left: unknown, right: unknown, options?: unknown) => RawTensor;
  readonly inPlace: (target: RawTensor, other: unknown) => RawTensor;
}

export function binaryForms({ name, dtype: resultDType, kernel, gradient }: BinaryRule): BinaryForms {
  const inPlaceName = `${name}_`;

  const onTensors = primitive<[RawTensor, RawTensor], DType>({
    name,
    forward: (inputs, dtype) => {
      const out = allocateLike(broadcastLayout(name, inputs[0].layout, inputs[1].layout), dtype);
      return runPair(kernel, dtype, out, inputs[0], inputs[1]);
    },
    gradient,
  });

  /** For a number that the graph must hold on to, or two numbers. */
  function onWrappedNumbers(operation: string, left: Value, right: Value, dtype: DType): RawTensor {
    return withTemporaries(() =>
      onTensors([asTensor(operation, left, dtype), asTensor(operation, right, dtype)], dtype),
    );
  }

  function compute(operation: string, left: Value, right: Value, dtype: DType): RawTensor {
    if (typeof left === "object" && typeof right === "object") return onTensors([left, right], dtype);
    const tensor = typeof left === "object" ? left : right;
    if (typeof tensor !== "object" || wouldRecord([tensor])) {
      return onWrappedNumbers(operation, left, right, dtype);
    }
    const first = asOperand(operation, left, dtype);
    const second = asOperand(operation, right, dtype);
    return runPair(kernel, dtype, allocateLike(tensor.layout, dtype), first, second);
  }

  function computeInto(
    operation: string,
    out: RawTensor,
    left: Value,
    right: Value,
    dtype: DType,
  ): RawTensor {
    // Two numbers cannot both borrow a cell, and a wider result must be narrowed after it is computed.
    const isDirect = dtype === out.dtype && (typeof left === "object" || typeof right === "object");
    return writeInPlace(operation, out, [left, right], {
      compute: (_, inputs) => compute(operation, inputs[0], inputs[1], dtype),
      direct: isDirect
        ? (_, inputs) =>
            runPair(
              kernel,
              dtype,
              out,
              asOperand(operation, inputs[0], dtype),
              asOperand(operation, inputs[1], dtype),
            )
        : undefined,
    });
  }

  function apply(givenLeft: unknown, givenRight: unknown, options?: unknown): RawTensor {
    const left = expectValue(name, givenLeft);
    const right = expectValue(name, givenRight);
    const dtype = resultDType(name, left, right);
    if (options !== undefined) {
      const out = readOut(name, options, broadcastLayout(name, layoutOf(left), layoutOf(right)).shape, dtype);
      if (out !== undefined) return computeInto(name, out, left, right, dtype);
    }
    return compute(name, left, right, dtype);
  }

  function inPlace(target: RawTensor, givenOther: unknown): RawTensor {
    const other = expectValue(inPlaceName, givenOther);
    checkBroadcastsTo(inPlaceName, layoutOf(other).shape, target.layout.shape);
    const dtype = resultDType(inPlaceName, target, other);
    checkStorable(inPlaceName, dtype, target.dtype);
    return computeInto(inPlaceName, target, target, other, dtype);
  }

  return { apply, inPlace };
}
