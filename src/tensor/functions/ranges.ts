import type { BoxDType } from "../../../types/core/dtype.js";
import type { Checked } from "../../../types/core/fail.js";
import type { DType } from "../../../types/dtype.js";
import type { ArangeRule } from "../../../types/rules/arange.js";
import type { Gated, Provably } from "../../../types/size/probe.js";
import * as ops from "../../ops/create.js";
import { call } from "../seam.js";
import type { Result } from "../tensor.js";
import type { DTypeIn, NewShape, NumberIn, OrElse, TensorOptions } from "./creation-types.js";

type FromBounds<First, Second, Third> = [Second] extends [never]
  ? ArangeRule<0, First, 1>
  : ArangeRule<First, Second, OrElse<Third, 1>>;

type RangeShape<First, Second, Third, Gate> = FromBounds<
  NumberIn<First, Gate>,
  NumberIn<Second, Gate>,
  NumberIn<Third, Gate>
>;

/** Whether an argument was given, and is certainly a number. */
type IsNumber<Argument, Gate> =
  Provably<Gated<Argument, Gate>, never> extends true ? false : Provably<Gated<Argument, Gate>, number>;

/** `int64` if every bound is a bigint, and `float32` if one is a number. */
type RangeDType<First, Second, Third, Gate> = true extends
  | IsNumber<First, Gate>
  | IsNumber<Second, Gate>
  | IsNumber<Third, Gate>
  ? "float32"
  : Provably<Gated<First | Second | Third, Gate>, bigint | TensorOptions> extends true
    ? "int64"
    : "int64" | "float32";

/**
 * Values from `start` up to, but not including, `end`: `arange(end)`, `arange(start, end)` or
 * `arange(start, end, step)`, and then the options. `arange(t)` has the shape `[T]`, and whole literals give a
 * literal size.
 *
 * Numbers give `float32`, where PyTorch makes whole numbers `int64`. For indices pass `{ dtype: "int64" }`, or bigints.
 *
 * @example
 * ```ts
 * arange(2, 10, 2); // Tensor<[4], "float32">
 * arange(5, { dtype: "int64" }); // Tensor<[5], "int64">
 * arange(0, 1, 0.1); // Tensor<[number], "float32">
 * ```
 */
export function arange<
  First extends number | bigint,
  const Second extends number | bigint | TensorOptions = never,
  const Third extends number | bigint | TensorOptions = never,
  Element extends DType = never,
  Gate = unknown,
>(
  startOrEnd: Checked<RangeShape<First, Second, Third, Gate>, First>,
  end?: Second,
  step?: Third,
  options?: TensorOptions<Element>,
): Result<
  RangeShape<First, Second, Third, Gate>,
  OrElse<
    DTypeIn<Second, Gate> | DTypeIn<Third, Gate> | BoxDType<Element, Gate>,
    RangeDType<First, Second, Third, Gate>
  >
> {
  return call(ops.arange, startOrEnd, end, step, options);
}

/**
 * `steps` evenly spaced values from `start` to `end`, both included. For an integer dtype the ends must be whole,
 * and the values between them are truncated, as in PyTorch.
 *
 * @example
 * ```ts
 * linspace(0, 1, 5); // Tensor<[5], "float32">
 * ```
 */
export function linspace<
  Steps extends number,
  Element extends Exclude<DType, "bool"> = "float32",
  Gate = unknown,
>(
  start: number,
  end: number,
  steps: Checked<NewShape<"linspace", [Steps], Gate>, Steps>,
  options?: TensorOptions<Element>,
): Result<NewShape<"linspace", [Steps], Gate>, BoxDType<Element, Gate>> {
  return call(ops.linspace, start, end, steps, options);
}
