import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { NeedNumeric } from "../../../../types/rules/core/dtype-needs.js";
import type { GluRule } from "../../../../types/rules/network/glu.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as ops from "../rectifiers.js";

/** The options of `leakyRelu`. */
export interface LeakyReluOptions {
  /** Multiplies the negative elements. The default is 0.01. */
  readonly negativeSlope?: number | undefined;
}

/**
 * Keeps positive elements, and shrinks the others. Keeps the shape.
 *
 * @example
 * ```ts
 * leakyRelu(randn([2, 8]), { negativeSlope: 0.2 }); // Tensor<[2, 8], "float32">
 * ```
 */
export function leakyRelu<Input extends TensorLike>(
  input: FloatInput<"leakyRelu", Input>,
  options?: LeakyReluOptions,
): Input;
export function leakyRelu(...values: unknown[]): unknown {
  return call<typeof leakyRelu>("leakyRelu", ops.leakyRelu, values);
}

/** The options of `elu`. */
export interface EluOptions {
  /** How far below 0 the result can go. The default is 1. */
  readonly alpha?: number | undefined;
}

/**
 * Keeps positive elements, and gives `alpha × (exp(x) - 1)` for the others. Keeps the shape.
 *
 * @example
 * ```ts
 * elu(randn([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export function elu<Input extends TensorLike>(input: FloatInput<"elu", Input>, options?: EluOptions): Input;
export function elu(...values: unknown[]): unknown {
  return call<typeof elu>("elu", ops.elu, values);
}

/**
 * `elu`, with the constants that preserve a mean of 0 and a variance of 1 from layer to layer. Keeps the shape.
 *
 * @example
 * ```ts
 * selu(randn([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export function selu<Input extends TensorLike>(input: FloatInput<"selu", Input>): Input;
export function selu(...values: unknown[]): unknown {
  return call<typeof selu>("selu", ops.selu, values);
}

/** The options of `softplus`. */
export interface SoftplusOptions {
  /** How sharp the bend is. The default is 1. */
  readonly beta?: number | undefined;
  /** Where `beta × x` is above this, the result is `x` itself. The default is 20. */
  readonly threshold?: number | undefined;
}

/**
 * `log(1 + exp(beta × x)) / beta`, a smooth `relu`. Keeps the shape.
 *
 * @example
 * ```ts
 * softplus(randn([2, 8]), { beta: 2 }); // Tensor<[2, 8], "float32">
 * ```
 */
export function softplus<Input extends TensorLike>(
  input: FloatInput<"softplus", Input>,
  options?: SoftplusOptions,
): Input;
export function softplus(...values: unknown[]): unknown {
  return call<typeof softplus>("softplus", ops.softplus, values);
}

/**
 * `x × tanh(softplus(x))`. Keeps the shape.
 *
 * @example
 * ```ts
 * mish(randn([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export function mish<Input extends TensorLike>(input: FloatInput<"mish", Input>): Input;
export function mish(...values: unknown[]): unknown {
  return call<typeof mish>("mish", ops.mish, values);
}

/** The options of `hardtanh`. */
export interface HardtanhOptions {
  /** The lower bound. The default is -1. */
  readonly minVal?: number | undefined;
  /** The upper bound. The default is 1. */
  readonly maxVal?: number | undefined;
}

/**
 * Clamps each element. Unlike in `clamp`, one that is on a bound gets no gradient. Keeps the shape and dtype.
 *
 * @example
 * ```ts
 * hardtanh(randn([2, 8]), { minVal: -2, maxVal: 2 }); // Tensor<[2, 8], "float32">
 * ```
 */
export function hardtanh<Input extends TensorLike>(
  input: Checked<NeedNumeric<"hardtanh", DTypeOf<Input>>, Input>,
  options?: HardtanhOptions,
): Input;
export function hardtanh(...values: unknown[]): unknown {
  return call<typeof hardtanh>("hardtanh", ops.hardtanh, values);
}

/**
 * `hardtanh` from 0 to 6. Keeps the shape and dtype.
 *
 * @example
 * ```ts
 * relu6(randn([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export function relu6<Input extends TensorLike>(
  input: Checked<NeedNumeric<"relu6", DTypeOf<Input>>, Input>,
): Input;
export function relu6(...values: unknown[]): unknown {
  return call<typeof relu6>("relu6", ops.relu6, values);
}

/**
 * `relu6(x + 3) / 6`, a sigmoid of straight lines. Keeps the shape.
 *
 * @example
 * ```ts
 * hardsigmoid(randn([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export function hardsigmoid<Input extends TensorLike>(input: FloatInput<"hardsigmoid", Input>): Input;
export function hardsigmoid(...values: unknown[]): unknown {
  return call<typeof hardsigmoid>("hardsigmoid", ops.hardsigmoid, values);
}

/**
 * `x × hardsigmoid(x)`. Keeps the shape.
 *
 * @example
 * ```ts
 * hardswish(randn([2, 8])); // Tensor<[2, 8], "float32">
 * ```
 */
export function hardswish<Input extends TensorLike>(input: FloatInput<"hardswish", Input>): Input;
export function hardswish(...values: unknown[]): unknown {
  return call<typeof hardswish>("hardswish", ops.hardswish, values);
}

type Halved<Input, Axis> = GluRule<"glu", SizesOf<Input>, AxisOr<-1, Axis, Input>>;

// An optional parameter would hide an axis that may be `undefined`, and the sizes would then be false.
interface Glu {
  <Input extends TensorLike>(
    input: FloatInput<"glu", Input, Halved<Input, undefined>>,
  ): Result<Halved<Input, undefined>, DTypeOf<Input>>;

  <Input extends TensorLike, Axis extends number | undefined>(
    input: FloatInput<"glu", Input>,
    dim: Checked<Halved<Input, Axis>, Axis>,
  ): Result<Halved<Input, Axis>, DTypeOf<Input>>;
}

/**
 * The gated linear unit: the first half of an axis (the last by default), times the sigmoid of its second half.
 *
 * @example
 * ```ts
 * glu(randn([2, 16, 100]), 1); // Tensor<[2, 8, 100], "float32">
 * //@ts-expect-error
 * const wrong = () => glu(randn([2, 5]));
 * ```
 */
export const glu: Glu = (...values: unknown[]) => call<typeof glu>("glu", ops.glu, values, 2);
