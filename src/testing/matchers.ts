import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { showShape } from "../core/show.js";
import type { AnyTensor } from "../tensor/tensor.js";
import { type CloseOptions, type NestedValues, whyNotClose } from "./assert-close.js";
import { whyNotDType, whyNotShape } from "./expect-shape.js";

/**
 * The types of `tensorMatchers`. Merge them into Vitest's, once, in a setup file.
 *
 * @example
 * ```ts no-run
 * import "vitest";
 * import type { TensorMatchers } from "shapewise/testing";
 *
 * declare module "vitest" {
 *   interface Matchers extends TensorMatchers {}
 * }
 * ```
 */
export interface TensorMatchers<Result = void> {
  /** The tensor has exactly this shape at run time. `expectShape` checks its type too. */
  toHaveShape(shape: Shape): Result;
  /** The tensor has this dtype. */
  toHaveDType(dtype: DType): Result;
  /** The tensor passes `assertClose`. */
  toBeCloseToTensor(expected: AnyTensor | NestedValues, options?: CloseOptions): Result;
}

/** What `expect.extend` wants from a matcher. */
export interface MatcherResult {
  /** Whether the value matches, whether or not `.not` was used. */
  pass: boolean;
  /** What to report if the assertion fails. */
  message: () => string;
}

function verdict(failure: Error | undefined, whenNegated: string): MatcherResult {
  return { pass: failure === undefined, message: () => failure?.message ?? whenNegated };
}

/**
 * Matchers for `expect.extend`: `toHaveShape`, `toHaveDType` and `toBeCloseToTensor`. A value that is not a
 * tensor fails them all, with `.not` too. `TensorMatchers` gives their types.
 *
 * @example
 * ```ts no-run
 * import { expect } from "vitest";
 * import { tensorMatchers } from "shapewise/testing";
 *
 * expect.extend(tensorMatchers);
 * ```
 */
export const tensorMatchers: {
  [Name in keyof TensorMatchers]: (
    received: unknown,
    ...expected: Parameters<TensorMatchers[Name]>
  ) => MatcherResult;
} = {
  toHaveShape: (received, shape) =>
    verdict(
      whyNotShape("toHaveShape", received, shape),
      `toHaveShape: expected any shape but ${showShape(shape)}`,
    ),
  toHaveDType: (received, dtype) =>
    verdict(whyNotDType("toHaveDType", received, dtype), `toHaveDType: expected any dtype but ${dtype}`),
  toBeCloseToTensor: (received, expected, options) =>
    verdict(
      whyNotClose("toBeCloseToTensor", received, expected, options),
      "toBeCloseToTensor: expected the tensors to differ, but they are close",
    ),
};
