import type { Box } from "../../types/core/box.js";
import type { BoxDType } from "../../types/core/dtype.js";
import type { Checked } from "../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { DType } from "../../types/dtype.js";
import type { ExpectDTypeRule, ExpectShapeRule } from "../../types/rules/testing/expect-shape.js";
import type { Shape } from "../../types/shape.js";
import { checkDType } from "../core/dtype.js";
import { DTypeError, ShapeError } from "../core/errors.js";
import { checkSizes, sameShape } from "../core/rules/sizes.js";
import { showShape } from "../core/show.js";
import { expectTensor } from "../ops/arguments.js";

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

/**
 * Asserts a tensor's shape, and its dtype if one is given, both at compile time and at run time.
 *
 * The type must say exactly this shape: `any`, an unknown rank and a size widened to `number` are compile errors.
 * Type parameters and `Dim`s pass when they are the same ones. To check only the value, use `assertShape`.
 *
 * @example
 * ```ts
 * const scores = randn([2, 5]).matmul(randn([5, 3]));
 * expectShape(scores, [2, 3]);
 * expectShape(scores.argmax(1), [2], "int64");
 * //@ts-expect-error
 * const wrong = () => expectShape(scores, [3, 2]);
 * ```
 */
export function expectShape<
  Actual extends TensorLike,
  const Expected extends Shape,
  Name extends DType = DType,
>(
  actual: Actual,
  shape: Checked<ExpectShapeRule<SizesOf<Actual>, Box<Expected, Actual>>, Expected>,
  dtype?: Checked<ExpectDTypeRule<DTypeOf<Actual>, BoxDType<Name, Actual>>, Name>,
): void {
  const failure =
    whyNotShape("expectShape", actual, shape) ??
    (dtype === undefined ? undefined : whyNotDType("expectShape", actual, dtype));
  if (failure !== undefined) throw failure;
}
