import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkDType } from "../../core/dtype.js";
import { checkPattern, matchDType, matchPattern, patternProblem } from "./rules/pattern.js";

export function hasShape(tensor: RawTensor, pattern: unknown, dtype?: unknown): boolean {
  const entries = checkPattern("hasShape", pattern);
  if (dtype !== undefined && checkDType("hasShape", dtype) !== tensor.dtype) return false;
  return patternProblem(tensor.layout.shape, entries) === undefined;
}

/** Returns the same handle: only its type changes. */
export function assertShape(tensor: RawTensor, pattern: unknown, dtype?: unknown): RawTensor {
  matchPattern("assertShape", tensor.layout.shape, checkPattern("assertShape", pattern));
  if (dtype !== undefined) matchDType("assertShape", tensor.dtype, checkDType("assertShape", dtype));
  return tensor;
}
