import type { DType } from "../../types/dtype.js";
import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { DTypeError, ShapeError } from "../core/errors.js";
import { sameShape } from "../core/rules/sizes.js";
import { withTemporaries } from "../core/scope.js";
import { showShape } from "../core/show.js";
import { checkOptions, expectTensor } from "../ops/arguments.js";
import { tensor } from "../ops/create/create.js";
import { toTypedArray } from "../ops/values/read.js";
import type { AnyTensor } from "../tensor/tensor.js";
import { checkTolerance, findDifference, indexAt, type Tolerance } from "./difference.js";
import { AssertionError } from "./errors.js";

/** A value, or nested arrays of them, as `tensor()` takes. */
export type NestedValues = number | bigint | boolean | readonly NestedValues[];

/** How close is close. An element passes if `|actual - expected| <= atol + rtol * |expected|`. */
export interface CloseOptions {
  /** The relative tolerance: by default 1.3e-6 for `float32`, 1e-7 for `float64`, and 0 otherwise. */
  readonly rtol?: number | undefined;
  /** The absolute tolerance: by default 1e-5 for `float32`, 1e-7 for `float64`, and 0 otherwise. */
  readonly atol?: number | undefined;
  /** Whether NaN equals NaN. By default it does not. */
  readonly equalNan?: boolean | undefined;
  /** Whether two tensors must have the same dtype. By default they must. */
  readonly checkDType?: boolean | undefined;
}

const DEFAULT_TOLERANCES: Partial<Record<DType, { rtol: number; atol: number }>> = {
  float32: { rtol: 1.3e-6, atol: 1e-5 },
  float64: { rtol: 1e-7, atol: 1e-7 },
};

function readAllowance(operation: string, dtypes: readonly DType[], options: CloseOptions = {}): Tolerance {
  const loosest = (name: "rtol" | "atol"): number =>
    Math.max(...dtypes.map((dtype) => DEFAULT_TOLERANCES[dtype]?.[name] ?? 0));
  return {
    rtol: checkTolerance(operation, "rtol", options.rtol ?? loosest("rtol")),
    atol: checkTolerance(operation, "atol", options.atol ?? loosest("atol")),
    equalNan: options.equalNan === true,
  };
}

/** An element with no more digits than its dtype has. */
function showElement(element: number | bigint, dtype: DType): string {
  if (dtype === "bool") return String(element !== 0);
  if (dtype !== "float32") return String(element);
  const candidates = [6, 7, 8, 9].map((digits) => Number(Number(element).toPrecision(digits)));
  return String(candidates.find((short) => Math.fround(short) === element) ?? element);
}

function compareValues(
  operation: string,
  actual: RawTensor,
  expected: RawTensor,
  options?: CloseOptions,
): Error | undefined {
  const tolerance = readAllowance(operation, [actual.dtype, expected.dtype], options);
  if (!sameShape(actual.shape, expected.shape)) {
    return new ShapeError(
      `${operation}: expected shape ${showShape(expected.shape)}; got ${showShape(actual.shape)}`,
    );
  }
  if (actual.dtype !== expected.dtype && options?.checkDType !== false) {
    return new DTypeError(`${operation}: expected ${expected.dtype}; got ${actual.dtype}`);
  }
  const [got, wanted] = [toTypedArray(actual), toTypedArray(expected)];
  const difference = findDifference(got, wanted, tolerance);
  if (difference === undefined) return undefined;
  const { count, position, distance, allowed } = difference;
  return new AssertionError(
    `${operation}: ${count} of ${got.length} elements differ. The worst is at ${showShape(indexAt(actual.shape, position))}: ` +
      `got ${showElement(got[position], actual.dtype)}, expected ${showElement(wanted[position], expected.dtype)} ` +
      `(off by ${Number(distance.toPrecision(3))}; ${Number(allowed.toPrecision(3))} allowed)`,
  );
}

/** Why two values are not close, if they are not. Bad arguments throw instead. */
export function whyNotClose(
  operation: string,
  actual: unknown,
  expected: unknown,
  options?: CloseOptions,
): Error | undefined {
  const got = expectTensor(operation, actual);
  checkOptions(operation, options, ["rtol", "atol", "equalNan", "checkDType"]);
  return withTemporaries(() => {
    const wanted = isTensor(expected)
      ? expectTensor(operation, expected)
      : tensor(expected, { dtype: got.dtype });
    return compareValues(operation, got, wanted, options);
  });
}

/**
 * Throws unless `actual` has the shape and dtype of `expected` and close values, like PyTorch's
 * `torch.testing.assert_close` and with its default tolerances. Nothing is broadcast. The message gives the
 * index of the worst element and both its values. `expected` may also be plain values, read in `actual`'s dtype.
 *
 * @example
 * ```ts
 * assertClose(tensor([1, 4]).sqrt(), tensor([1, 2]));
 * assertClose(tensor([[1, 2]]).div(3), [[0.333, 0.667]], { atol: 1e-3 });
 * ```
 */
export function assertClose(
  actual: AnyTensor,
  expected: AnyTensor | NestedValues,
  options?: CloseOptions,
): void {
  const failure = whyNotClose("assertClose", actual, expected, options);
  if (failure !== undefined) throw failure;
}
