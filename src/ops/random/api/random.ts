import type { CheckKeys, DTypeOr, KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked, Fail } from "../../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { DType, FloatDType } from "../../../../types/dtype.js";
import type { NeedFloat } from "../../../../types/rules/core/dtype-needs.js";
import type { Shape } from "../../../../types/shape.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { Result } from "../../../tensor/tensor.js";
import type { Like, NewShape, OrElse, TensorOptions } from "../../create/api/creation-types.js";
import { call } from "../../seam.js";
import type { GeneratorOption } from "../generator.js";
import type { MultinomialOptions, Picks } from "./random-methods.js";
import * as ops from "../random.js";

export { defaultGenerator, Generator, type GeneratorState, manualSeed } from "../generator.js";
export type { GeneratorOption } from "../generator.js";
export type { MultinomialOptions } from "./random-methods.js";

/**
 * The options of every function that makes a random tensor.
 *
 * @example
 * ```ts
 * const options = { dtype: "float64", generator: new Generator(1) } satisfies RandomOptions;
 * rand([2], options); // Tensor<[2], "float64">
 * ```
 */
export interface RandomOptions<Element extends DType = DType>
  extends TensorOptions<Element>, GeneratorOption {}

/**
 * Uniform draws from 0 up to, but not including, 1.
 *
 * @example
 * ```ts
 * rand([2, 3]); // Tensor<[2, 3], "float32">
 * ```
 */
export function rand<const Sizes extends Shape, Gate = unknown>(
  shape: Checked<NewShape<"rand", Sizes, Gate>, Sizes>,
): Result<NewShape<"rand", Sizes, Gate>, "float32">;
export function rand<
  const Sizes extends Shape,
  const Options extends RandomOptions<FloatDType> | undefined,
  Gate = unknown,
>(
  shape: Checked<NewShape<"rand", Sizes, Gate>, Sizes>,
  options: KnownOptions<"rand", Options, RandomOptions, Gate>,
): Result<NewShape<"rand", Sizes, Gate>, DTypeOr<"float32", Options, Gate>>;
export function rand(...values: unknown[]): unknown {
  return call<typeof rand>("rand", ops.rand, values);
}

/**
 * Draws from the standard normal distribution. For the same seed they are PyTorch's, but for rounding in the last place.
 *
 * @example
 * ```ts
 * randn([4], { dtype: "float64" }); // Tensor<[4], "float64">
 * ```
 */
export function randn<const Sizes extends Shape, Gate = unknown>(
  shape: Checked<NewShape<"randn", Sizes, Gate>, Sizes>,
): Result<NewShape<"randn", Sizes, Gate>, "float32">;
export function randn<
  const Sizes extends Shape,
  const Options extends RandomOptions<FloatDType> | undefined,
  Gate = unknown,
>(
  shape: Checked<NewShape<"randn", Sizes, Gate>, Sizes>,
  options: KnownOptions<"randn", Options, RandomOptions, Gate>,
): Result<NewShape<"randn", Sizes, Gate>, DTypeOr<"float32", Options, Gate>>;
export function randn(...values: unknown[]): unknown {
  return call<typeof randn>("randn", ops.randn, values);
}

/**
 * `rand` in the shape of `model`, and in its dtype unless `dtype` says otherwise. As in PyTorch, the axes lie
 * in memory in the same order as those of `model`.
 *
 * @example
 * ```ts
 * randLike(zeros([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function randLike<Model extends TensorLike>(
  model: Checked<NeedFloat<"randLike", DTypeOf<Model>>, Model>,
): Model;
export function randLike<
  Model extends TensorLike,
  const Options extends RandomOptions<FloatDType> | undefined,
  Gate = unknown,
>(
  model: Checked<NeedFloat<"randLike", DTypeOr<DTypeOf<Model>, Options, Gate>>, Model>,
  options: KnownOptions<"randLike", Options, RandomOptions, Gate>,
): Like<Model, Options, Gate>;
export function randLike(...values: unknown[]): unknown {
  return call<typeof randLike>("randLike", ops.randLike, values);
}

/**
 * `randn` in the shape of `model`, and in its dtype unless `dtype` says otherwise. As in PyTorch, the axes lie
 * in memory in the same order as those of `model`.
 *
 * @example
 * ```ts
 * randnLike(zeros([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function randnLike<Model extends TensorLike>(
  model: Checked<NeedFloat<"randnLike", DTypeOf<Model>>, Model>,
): Model;
export function randnLike<
  Model extends TensorLike,
  const Options extends RandomOptions<FloatDType> | undefined,
  Gate = unknown,
>(
  model: Checked<NeedFloat<"randnLike", DTypeOr<DTypeOf<Model>, Options, Gate>>, Model>,
  options: KnownOptions<"randnLike", Options, RandomOptions, Gate>,
): Like<Model, Options, Gate>;
export function randnLike(...values: unknown[]): unknown {
  return call<typeof randnLike>("randnLike", ops.randnLike, values);
}

/** The argument's shape if it is one, and otherwise `never`. */
type ShapeIn<Argument, Gate> =
  Provably<Gated<Argument, Gate>, Shape> extends true ? NewShape<"randint", Argument, Gate> : never;

/** An argument that is neither a shape nor options, such as a number, is inferred as both, and cannot be shown. */
type Got<Argument> = [Extract<Argument, Shape>] extends [never] ? "; got an object" : "";

/** Of three arguments, the second is the shape, or else the third must be. */
type EitherShape<Second, Third, Gate> = OrElse<
  ShapeIn<Second, Gate> | ShapeIn<Third, Gate>,
  Fail<`randint: a shape is an array of sizes, such as [2, 3]${Got<Third>}`>
>;

/**
 * Whole numbers from `low` up to, but not including, `high`: `randint(high, shape)` or `randint(low, high, shape)`,
 * and then the options. The dtype is `int64` unless `dtype` says otherwise, and must hold the whole range exactly.
 *
 * @example
 * ```ts
 * randint(10, [3]); // Tensor<[3], "int64">
 * randint(1, 7, [2, 2], { dtype: "uint8" }); // Tensor<[2, 2], "uint8">
 * ```
 */
export function randint<const Sizes extends Shape, Gate = unknown>(
  high: number | bigint,
  shape: Checked<NewShape<"randint", Sizes, Gate>, Sizes>,
): Result<NewShape<"randint", Sizes, Gate>, "int64">;
/** `randint(low, high, shape)`, or `randint(high, shape)` with options. */
export function randint<
  const Second extends number | bigint | Shape,
  const Third extends Shape | RandomOptions | undefined,
  Gate = unknown,
>(
  lowOrHigh: number | bigint,
  highOrShape: Checked<ShapeIn<Second, Gate>, Second>,
  shapeOrOptions: Checked<
    EitherShape<Second, Third, Gate> | CheckKeys<"randint", Third, RandomOptions, Gate>,
    Third
  >,
): Result<EitherShape<Second, Third, Gate>, DTypeOr<"int64", Third, Gate>>;
/** `randint(low, high, shape)` with options. */
export function randint<
  const Sizes extends Shape,
  const Options extends RandomOptions | undefined,
  Gate = unknown,
>(
  low: number | bigint,
  high: number | bigint,
  shape: Checked<NewShape<"randint", Sizes, Gate>, Sizes>,
  options: KnownOptions<"randint", Options, RandomOptions, Gate>,
): Result<NewShape<"randint", Sizes, Gate>, DTypeOr<"int64", Options, Gate>>;
export function randint(...values: unknown[]): unknown {
  return call<typeof randint>("randint", ops.randint, values);
}

/**
 * The numbers from 0 to `length - 1` in a random order, as `int64` unless `dtype` says otherwise.
 *
 * @example
 * ```ts
 * randperm(10); // Tensor<[10], "int64">
 * ```
 */
export function randperm<Length extends number, Gate = unknown>(
  length: Checked<NewShape<"randperm", [Length], Gate>, Length>,
): Result<NewShape<"randperm", [Length], Gate>, "int64">;
export function randperm<
  Length extends number,
  const Options extends RandomOptions | undefined,
  Gate = unknown,
>(
  length: Checked<NewShape<"randperm", [Length], Gate>, Length>,
  options: KnownOptions<"randperm", Options, RandomOptions, Gate>,
): Result<NewShape<"randperm", [Length], Gate>, DTypeOr<"int64", Options, Gate>>;
export function randperm(...values: unknown[]): unknown {
  return call<typeof randperm>("randperm", ops.randperm, values);
}

/**
 * 1 with the probability that each element gives, and otherwise 0, in the same shape and dtype.
 *
 * @example
 * ```ts
 * bernoulli(full([2, 3], 0.25)); // Tensor<[2, 3], "float32">
 * ```
 */
export function bernoulli<Probabilities extends TensorLike>(
  probabilities: Checked<NeedFloat<"bernoulli", DTypeOf<Probabilities>>, Probabilities>,
  options?: GeneratorOption,
): Probabilities;
export function bernoulli(...values: unknown[]): unknown {
  return call<typeof bernoulli>("bernoulli", ops.bernoulli, values);
}

/**
 * Draws `samples` indices from each row of weights: `[C]` gives `[samples]`, and `[N, C]` gives `[N, samples]`.
 * The weights need not sum to 1. Without replacement each row needs `samples` weights above 0; PyTorch would
 * go on to draw those that are 0.
 *
 * @example
 * ```ts
 * multinomial(tensor([1, 2, 7]), 5, { replacement: true }); // Tensor<[5], "int64">
 * ```
 */
export function multinomial<
  Weights extends TensorLike,
  Samples extends number,
  Replacement extends boolean = false,
>(
  weights: Checked<NeedFloat<"multinomial", DTypeOf<Weights>>, Weights>,
  samples: Checked<Picks<Weights, Samples, Replacement>, Samples>,
  options?: MultinomialOptions<Replacement>,
): Result<Picks<Weights, Samples, Replacement>, "int64">;
export function multinomial(...values: unknown[]): unknown {
  return call<typeof multinomial>("multinomial", ops.multinomial, values);
}
