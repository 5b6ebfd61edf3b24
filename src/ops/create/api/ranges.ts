import type { CheckKeys, DTypeOr, KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DType } from "../../../../types/dtype.js";
import type { ArangeRule } from "../../../../types/rules/create/arange.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { NewShape, NumberIn, OrElse, TensorOptions } from "./creation-types.js";
import * as ops from "../create.js";

type Bound = number | bigint;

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
  : Provably<Gated<First | Second | Third, Gate>, bigint | TensorOptions | undefined> extends true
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
export function arange<End extends Bound, Gate = unknown>(
  end: Checked<RangeShape<End, never, never, Gate>, End>,
): Result<RangeShape<End, never, never, Gate>, RangeDType<End, never, never, Gate>>;
/** `arange(start, end)`, or `arange(end)` with options. */
export function arange<
  First extends Bound,
  const Second extends Bound | TensorOptions | undefined,
  Gate = unknown,
>(
  startOrEnd: Checked<RangeShape<First, Second, never, Gate>, First>,
  endOrOptions: KnownOptions<"arange", Second, TensorOptions, Gate>,
): Result<
  RangeShape<First, Second, never, Gate>,
  DTypeOr<RangeDType<First, Second, never, Gate>, Second, Gate>
>;
/** `arange(start, end, step)`, or `arange(start, end)` with options. */
export function arange<
  Start extends Bound,
  End extends Bound,
  const Third extends Bound | TensorOptions | undefined,
  Gate = unknown,
>(
  start: Start,
  end: End,
  stepOrOptions: Checked<
    RangeShape<Start, End, Third, Gate> | CheckKeys<"arange", Third, TensorOptions, Gate>,
    Third
  >,
): Result<RangeShape<Start, End, Third, Gate>, DTypeOr<RangeDType<Start, End, Third, Gate>, Third, Gate>>;
/** `arange(start, end, step)` with options. */
export function arange<
  Start extends Bound,
  End extends Bound,
  Step extends Bound,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  start: Start,
  end: End,
  step: Checked<RangeShape<Start, End, Step, Gate>, Step>,
  options: KnownOptions<"arange", Options, TensorOptions, Gate>,
): Result<RangeShape<Start, End, Step, Gate>, DTypeOr<RangeDType<Start, End, Step, Gate>, Options, Gate>>;
export function arange(...values: unknown[]): unknown {
  return call<typeof arange>("arange", ops.arange, values, 4);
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
export function linspace<Steps extends number, Gate = unknown>(
  start: number,
  end: number,
  steps: Checked<NewShape<"linspace", [Steps], Gate>, Steps>,
): Result<NewShape<"linspace", [Steps], Gate>, "float32">;
export function linspace<
  Steps extends number,
  const Options extends TensorOptions<Exclude<DType, "bool">> | undefined,
  Gate = unknown,
>(
  start: number,
  end: number,
  steps: Checked<NewShape<"linspace", [Steps], Gate>, Steps>,
  options: KnownOptions<"linspace", Options, TensorOptions, Gate>,
): Result<NewShape<"linspace", [Steps], Gate>, DTypeOr<"float32", Options, Gate>>;
export function linspace(...values: unknown[]): unknown {
  return call<typeof linspace>("linspace", ops.linspace, values);
}
