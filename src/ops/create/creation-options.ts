import type { DType } from "../../../types/dtype.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkDType, isFloat } from "../../core/dtype.js";
import { DTypeError } from "../../core/errors.js";
import { checkOptions, readFlag } from "../arguments.js";
import { requiresGrad_ } from "../gradients/gradients.js";

/** The options of every function that makes a tensor. */
export interface CreationOptions {
  readonly dtype?: DType | undefined;
  readonly requiresGrad?: boolean | undefined;
}

/** Checks the options, where `others` are the operation's own, and gives the dtype of the new tensor. */
export function creationDType(
  operation: string,
  options: CreationOptions | undefined,
  fallback: DType,
  ...others: string[]
): DType {
  if (options === undefined) return fallback;
  checkOptions(operation, options, [...others, "dtype", "requiresGrad"]);
  const dtype = options.dtype === undefined ? fallback : checkDType(operation, options.dtype);
  if (readFlag(operation, "requiresGrad", options.requiresGrad) && !isFloat(dtype)) {
    throw new DTypeError(`${operation}: only floats have gradients; got ${dtype}`);
  }
  return dtype;
}

/** A finished new tensor, as a leaf of the gradient graph if the options ask for that. */
export function created(result: RawTensor, options: CreationOptions | undefined): RawTensor {
  return options?.requiresGrad ? requiresGrad_(result) : result;
}
