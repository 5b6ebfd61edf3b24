import type { Shape } from "../../../types/shape.js";
import { copyAs } from "../../autograd/fit.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { checkParameterDType, checkParameterShape } from "../../core/rules/parameter.js";
import { showValue } from "../../core/show.js";
import { expectTensor } from "../arguments.js";

/** A caller's float tensor. */
export function expectFloats(operation: string, value: unknown): RawTensor {
  const tensor = expectTensor(operation, value);
  needFloat(operation, tensor.dtype);
  return tensor;
}

/** A caller's tensor that must have the dtype of `input`. */
export function expectPartner(operation: string, role: string, value: unknown, input: RawTensor): RawTensor {
  const tensor = expectTensor(operation, value);
  checkParameterDType(operation, role, tensor.dtype, input.dtype);
  return tensor;
}

/** A caller's bias or the like, if there is one. It must have `shape`, and the dtype of `input`. */
export function optionalParameter(
  operation: string,
  role: string,
  value: unknown,
  shape: Shape,
  input: RawTensor,
): RawTensor | undefined {
  if (value === undefined || value === null) return undefined;
  const tensor = expectPartner(operation, role, value, input);
  checkParameterShape(operation, role, tensor.layout.shape, shape);
  return tensor;
}

/** A caller's number from 0 to `highest`. */
export function expectAmount(operation: string, name: string, value: unknown, highest = Infinity): number {
  if (typeof value === "number" && value >= 0 && value <= highest) return value;
  const range = highest === Infinity ? "0 or more" : `from 0 to ${highest}`;
  const Refusal = typeof value === "number" ? RangeError : TypeError;
  throw new Refusal(`${operation}: ${name} must be a number, ${range}; got ${showValue(value)}`);
}

/** `tensor`, or if a fused kernel could not read it, a contiguous copy for the caller's scope to free. */
export function dense(tensor: RawTensor): RawTensor {
  return tensor.layout.isContiguous ? tensor : copyAs(tensor, tensor.dtype);
}
