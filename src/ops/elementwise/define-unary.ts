// Turns a row of a table of one-operand operations into its three forms: a new tensor, `{ out }`, and in place.
import type { DType } from "../../../types/dtype.js";
import { defineOp, type Differentiable } from "../../autograd/define-op.js";
import { zeroGradients } from "../../autograd/derived-rules.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Activation, UnaryOp } from "../../backends/kernels.js";
import { checkStorable } from "../../core/rules/destination.js";
import { toFloat } from "../../core/rules/promote.js";
import { runUnary } from "./operands.js";
import { readOut, writeInPlace } from "./write.js";

/** The dtype of the result, in which the kernel also computes. Throws for a dtype that it has none for. */
export type DTypeRule = (operation: string, dtype: DType) => DType;

export type Derivative = Differentiable<[RawTensor], DType>;

export type UnaryForms = readonly [
  apply: (x: RawTensor, options?: unknown) => RawTensor,
  inPlace: (x: RawTensor) => RawTensor,
];

/** The gradient times the derivative, in recorded operations. */
type Chain = (grad: RawTensor, value: RawTensor) => RawTensor;

export const asFloat: DTypeRule = (_, dtype) => toFloat(dtype);

export function fromInput(chain: Chain): Derivative {
  return { save: ({ inputs }) => inputs, gradient: (grad, { saved: [x] }) => [chain(grad, x)] };
}

export function fromOutput(chain: Chain): Derivative {
  return { save: ({ output }) => [output], gradient: (grad, { saved: [y] }) => [chain(grad, y)] };
}

/** A fused gradient, from the one value that was saved. */
export function activationGradient(op: Activation): Derivative["gradient"] {
  return (grad, { saved: [value] }) => {
    const out = allocateLike(value.layout, grad.dtype);
    kernels.activationGradient(op, out, value, grad);
    return [out];
  };
}

/** The derivative of a step function. */
export const FLAT: Derivative = { gradient: zeroGradients };

/** `name` is a row of the table of formulas. */
export function defineUnary(name: UnaryOp, resultDType: DTypeRule, derivative: Derivative): UnaryForms {
  const inPlaceName = `${name}_`;
  const compute = defineOp<[RawTensor], DType>({
    ...derivative,
    name,
    forward: (inputs, dtype) => runUnary(name, allocateLike(inputs[0].layout, dtype), inputs[0]),
  });

  function computeInto(operation: string, out: RawTensor, x: RawTensor): RawTensor {
    return writeInPlace(operation, out, [x], {
      compute: (_, inputs) => compute([inputs[0]], out.dtype),
      direct: (_, inputs) => runUnary(name, out, inputs[0]),
    });
  }

  function apply(x: RawTensor, options?: unknown): RawTensor {
    const dtype = resultDType(name, x.dtype);
    const out = options === undefined ? undefined : readOut(name, options, x.layout.shape, dtype);
    return out === undefined ? compute([x], dtype) : computeInto(name, out, x);
  }

  function inPlace(x: RawTensor): RawTensor {
    checkStorable(inPlaceName, resultDType(inPlaceName, x.dtype), x.dtype);
    return computeInto(inPlaceName, x, x);
  }

  return [apply, inPlace];
}

/** A function to floats whose derivative is found from its input. */
export function defineSmooth(name: UnaryOp, chain: Chain): UnaryForms {
  return defineUnary(name, asFloat, fromInput(chain));
}
