// Turns a row of a table of two-operand operations into its three forms: a new tensor, `{ out }`, and in place.
import type { DType } from "../../../types/dtype.js";
import { defineOp, type Differentiable } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { BinaryOp } from "../../backends/kernels.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkStorable } from "../../core/rules/destination.js";
import { withTemporaries } from "../../core/scope.js";
import { expectValue, type Value } from "../arguments.js";
import { asTensor, broadcastLayout, layoutOf, type PairKernel, runPair } from "./operands.js";
import { readOut, writeInPlace } from "./write.js";

export interface BinaryRow extends Differentiable<[RawTensor, RawTensor], DType> {
  /** The dtype of the result, in which the kernel also computes. Throws for operands that it has none for. */
  readonly dtype: (operation: string, left: Value, right: Value) => DType;
  /** A row of the table of formulas, or a function of kernels. */
  readonly kernel: BinaryOp | PairKernel;
}

export type BinaryForms = readonly [
  apply: (left: Value, right: Value, options?: unknown) => RawTensor,
  inPlace: (target: RawTensor, other: Value) => RawTensor,
];

/** For a gradient that reads both operands. */
export const bothOperands: BinaryRow["save"] & object = ({ inputs }) => inputs;

export function defineBinary(
  name: string,
  { dtype: resultDType, kernel: given, ...rules }: BinaryRow,
): BinaryForms {
  const inPlaceName = `${name}_`;
  const kernel: PairKernel =
    typeof given === "string" ? (out, left, right) => kernels.binary(given, out, left, right) : given;

  const onTensors = defineOp<[RawTensor, RawTensor], DType>({
    ...rules,
    name,
    forward: (inputs, dtype) => {
      const out = allocateLike(broadcastLayout(name, inputs[0].layout, inputs[1].layout), dtype);
      return runPair(kernel, dtype, out, inputs[0], inputs[1]);
    },
  });

  function onNumbers(operation: string, left: Value, right: Value, dtype: DType): RawTensor {
    return withTemporaries(() =>
      onTensors([asTensor(operation, left, dtype), asTensor(operation, right, dtype)], dtype),
    );
  }

  function compute(operation: string, left: Value, right: Value, dtype: DType): RawTensor {
    if (typeof left === "object" && typeof right === "object") return onTensors([left, right], dtype);
    return onNumbers(operation, left, right, dtype);
  }

  function computeInto(
    operation: string,
    out: RawTensor,
    left: Value,
    right: Value,
    dtype: DType,
  ): RawTensor {
    const direct = (_: RawTensor, [first, second]: readonly [Value, Value]): RawTensor =>
      withTemporaries(() =>
        runPair(kernel, dtype, out, asTensor(operation, first, dtype), asTensor(operation, second, dtype)),
      );
    return writeInPlace(operation, out, [left, right], {
      compute: (_, inputs) => compute(operation, inputs[0], inputs[1], dtype),
      // A wider result must be narrowed after it is computed.
      direct: dtype === out.dtype ? direct : undefined,
    });
  }

  function apply(givenLeft: Value, givenRight: Value, options?: unknown): RawTensor {
    const left = expectValue(name, givenLeft);
    const right = expectValue(name, givenRight);
    const dtype = resultDType(name, left, right);
    if (options !== undefined) {
      const out = readOut(name, options, broadcastLayout(name, layoutOf(left), layoutOf(right)).shape, dtype);
      if (out !== undefined) return computeInto(name, out, left, right, dtype);
    }
    return compute(name, left, right, dtype);
  }

  function inPlace(target: RawTensor, givenOther: Value): RawTensor {
    const other = expectValue(inPlaceName, givenOther);
    checkBroadcastsTo(inPlaceName, layoutOf(other).shape, target.layout.shape);
    const dtype = resultDType(inPlaceName, target, other);
    checkStorable(inPlaceName, dtype, target.dtype);
    return computeInto(inPlaceName, target, target, other, dtype);
  }

  return [apply, inPlace];
}
