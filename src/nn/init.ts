import type { Checked, Then } from "../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { NeedFloat } from "../../types/rules/core/dtype-needs.js";
import type { SplitMatrices } from "../../types/rules/linalg/matrices.js";
import type { CheckTwoAxes } from "../../types/rules/nn/layers.js";
import type { GeneratorOption } from "../ops/random/generator.js";
import { typed } from "../ops/seam.js";
import { INITIALISERS } from "./fills.js";

/** What follows a layer, which decides the scale of its weights. */
export type Nonlinearity =
  | "linear"
  | `conv${1 | 2 | 3}d`
  | `conv_transpose${1 | 2 | 3}d`
  | "sigmoid"
  | "tanh"
  | "relu"
  | "leaky_relu"
  | "selu";

/** Options for `init.kaimingUniform_` and `init.kaimingNormal_`. */
export interface KaimingOptions extends GeneratorOption {
  /** The negative slope of `"leaky_relu"`; 0 by default. */
  readonly a?: number | undefined;
  /** Keeps the variance going forward (`"fan_in"`, the default) or backward. */
  readonly mode?: "fan_in" | "fan_out" | undefined;
  /** `"leaky_relu"` by default. */
  readonly nonlinearity?: Nonlinearity | undefined;
}

/** Options for `init.xavierUniform_`, `init.xavierNormal_` and `init.orthogonal_`. */
export interface GainOptions extends GeneratorOption {
  /** Scales the values; 1 by default. */
  readonly gain?: number | undefined;
}

/** Options for `init.truncNormal_`. */
export interface TruncNormalOptions extends GeneratorOption {
  /** 0 by default. */
  readonly mean?: number | undefined;
  /** Before the tails are cut off; 1 by default. */
  readonly std?: number | undefined;
  /** The lowest value; -2 by default. */
  readonly a?: number | undefined;
  /** The highest value; 2 by default. */
  readonly b?: number | undefined;
}

type Floats<Name extends string, Target> = Checked<NeedFloat<Name, DTypeOf<Target>>, Target>;
type Weight<Name extends string, Target> = Checked<
  Then<NeedFloat<Name, DTypeOf<Target>>, SplitMatrices<Name, SizesOf<Target>>>,
  Target
>;

interface Initialisers {
  /** Uniform values whose variance suits a rectifier. */
  kaimingUniform_<Target extends TensorLike>(
    weight: Weight<"kaimingUniform_", Target>,
    options?: KaimingOptions,
  ): Target;
  /** Normal values whose variance suits a rectifier. */
  kaimingNormal_<Target extends TensorLike>(
    weight: Weight<"kaimingNormal_", Target>,
    options?: KaimingOptions,
  ): Target;
  /** Uniform values with a variance of 2 over the sum of the inputs and outputs. */
  xavierUniform_<Target extends TensorLike>(
    weight: Weight<"xavierUniform_", Target>,
    options?: GainOptions,
  ): Target;
  /** Normal values with a variance of 2 over the sum of the inputs and outputs. */
  xavierNormal_<Target extends TensorLike>(
    weight: Weight<"xavierNormal_", Target>,
    options?: GainOptions,
  ): Target;
  /** Random orthonormal rows, or columns if there are fewer. All axes but the first count as columns. */
  orthogonal_<Target extends TensorLike>(
    weight: Weight<"orthogonal_", Target>,
    options?: GainOptions,
  ): Target;
  /** Normal values that lie between two bounds. */
  truncNormal_<Target extends TensorLike>(
    weight: Floats<"truncNormal_", Target>,
    options?: TruncNormalOptions,
  ): Target;
  /** Uniform values, from 0 to 1 by default. */
  uniform_<Target extends TensorLike>(
    weight: Floats<"uniform_", Target>,
    low?: number,
    high?: number,
    options?: GeneratorOption,
  ): Target;
  /** Normal values, standard by default. */
  normal_<Target extends TensorLike>(
    weight: Floats<"normal_", Target>,
    mean?: number,
    std?: number,
    options?: GeneratorOption,
  ): Target;
  /** One value everywhere. */
  constant_<Target extends TensorLike>(weight: Target, value: number): Target;
  /** Zeros. */
  zeros_<Target extends TensorLike>(weight: Target): Target;
  /** Ones. */
  ones_<Target extends TensorLike>(weight: Target): Target;
  /** The identity matrix, which need not be square. */
  eye_<Target extends TensorLike>(weight: Checked<CheckTwoAxes<"eye_", SizesOf<Target>>, Target>): Target;
  /** The `gain` that suits a nonlinearity. The `slope` of `"leaky_relu"` is 0.01 by default. */
  calculateGain(nonlinearity: Nonlinearity, slope?: number): number;
}

/**
 * Other ways to start a weight, as in `torch.nn.init`. Each fills a tensor in place, records no gradient, and
 * returns the tensor.
 *
 * @example
 * ```ts
 * const { weight, bias } = new Linear(4, 8);
 * init.kaimingUniform_(weight, { nonlinearity: "relu" }); // Tensor<[8, 4], "float32">
 * init.kaimingNormal_(weight, { mode: "fan_out" });
 * init.xavierUniform_(weight, { gain: init.calculateGain("tanh") });
 * init.xavierNormal_(weight);
 * init.orthogonal_(weight);
 * init.truncNormal_(weight, { std: 0.02 });
 * init.eye_(weight);
 * init.uniform_(bias, -0.1, 0.1);
 * init.normal_(bias, 0, 0.02);
 * init.constant_(bias, 0.5);
 * init.ones_(bias);
 * init.zeros_(bias);
 * ```
 */
export const init: Initialisers = /* @__PURE__ */ typed(INITIALISERS);
