import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { expectTensor } from "../ops/arguments.js";
import { DTypeError, ShapeError } from "../shape/errors.js";
import { showShape } from "../shape/show.js";
import { checkSizes, sameShape } from "../shape/sizes.js";
import { checkDType } from "../storage/dtype.js";
import type { AnyTensor } from "../tensor/tensor.js";

/** Why `actual` does not have the `expected` shape, if it does not. Bad arguments throw instead. */
export function whyNotShape(operation: string, actual: unknown, expected: unknown): Error | undefined {
  const { shape } = expectTensor(operation, actual);
  const sizes = checkSizes(operation, expected);
  if (sameShape(shape, sizes)) return undefined;
  return new ShapeError(`${operation}: expected ${showShape(sizes)}; got ${showShape(shape)}`);
}

/** Why `actual` does not have the `expected` dtype, if it does not. Bad arguments throw instead. */
export function whyNotDType(operation: string, actual: unknown, expected: unknown): Error | undefined {
  const { dtype } = expectTensor(operation, actual);
  if (dtype === checkDType(operation, expected)) return undefined;
  return new DTypeError(`${operation}: expected ${expected}; got ${dtype}`);
}

export function expectShape(actual: AnyTensor, shape: Shape, dtype?: DType): void {
  const failure =
    whyNotShape("expectShape", actual, shape) ??
    (dtype === undefined ? undefined : whyNotDType("expectShape", actual, dtype));
  if (failure !== undefined) throw failure;
}
