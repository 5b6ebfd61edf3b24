// oxlint-disable typescript/no-unsafe-declaration-merging
import type { BoxDType } from "../../../types/core/dtype.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { LayerNormRule, ListOf, WeightsOf } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { Shape } from "../../../types/shape.js";
import { checkShape } from "../../core/rules/sizes.js";
import { expectAmount, readFlag } from "../../ops/arguments.js";
import { layerNorm, rmsNorm } from "../../ops/network/normalize.js";
import { typed } from "../../ops/seam.js";
import type { Tensor } from "../../tensor/tensor.js";
import { constantParameter } from "../initialise.js";
import { Module } from "../module.js";
import type { Bias, NoOptions } from "./biased.js";
import {
  expectInput,
  guardParameters,
  type IfAffine,
  type Output,
  type WeightDType,
  weightDType,
  type WeightOptions,
  type WithDTypeAnd,
} from "./common.js";

/** Options for `LayerNorm`. */
export interface LayerNormLayerOptions<
  Element extends FloatDType = "float32",
  Affine extends boolean = true,
> extends WeightOptions<Element> {
  /** Added to the variance; 1e-5 by default. */
  readonly eps?: number | undefined;
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
  /** Whether to learn a scale and a shift at all. On by default. */
  readonly elementwiseAffine?: Affine | undefined;
}

/** Whether a `LayerNorm` that was built with `Options` learns anything. */
type AffineOf<Options> = Options extends
  | undefined
  | (object & { readonly elementwiseAffine?: true | undefined })
  ? true
  : Options extends { readonly elementwiseAffine: false }
    ? false
    : boolean;

/**
 * Gives each vector along the last axis a mean of 0 and a variance of 1, then scales and shifts it by learned
 * amounts. For several last axes together, give their sizes as an array.
 *
 * @example
 * ```ts
 * new LayerNorm(768).forward(randn([2, 5, 768])); // Tensor<[2, 5, 768], "float32">
 * ```
 */
export class LayerNorm<
  const out Width extends number | Shape = number,
  const out Options extends LayerNormLayerOptions<FloatDType, boolean> | undefined =
    | LayerNormLayerOptions
    | undefined,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: LayerNormRule<Width, WeightsOf<Options>>;
  /** The scale, which starts as ones. */
  weight: IfAffine<AffineOf<Options>, Tensor<ListOf<Width, 1, this>, WeightDType<Options>>>;
  readonly #dtype: FloatDType;
  readonly #shape: Shape;
  readonly #eps: number;

  constructor(width: Width, ...none: NoOptions<Options>);
  constructor(width: Width, options: Options);
  constructor(width: Width, options?: LayerNormLayerOptions<FloatDType, boolean>) {
    super();
    this.#dtype = weightDType("LayerNorm", options, "eps", "bias", "elementwiseAffine");
    this.#shape = checkShape("LayerNorm", Array.isArray(width) ? width : [width]);
    this.#eps = expectAmount("LayerNorm", "eps", options?.eps ?? 1e-5);
    const hasBias = readFlag("LayerNorm", "bias", options?.bias, true);
    const isAffine = readFlag("LayerNorm", "elementwiseAffine", options?.elementwiseAffine, true);
    this.weight = typed(isAffine ? constantParameter(this.#shape, 1, this.#dtype) : undefined);
    this.bias = typed(isAffine && hasBias ? constantParameter(this.#shape, 0, this.#dtype) : undefined);
    guardParameters("LayerNorm", this, "weight", "bias");
  }

  /** `x`, normalized. */
  forward<Input extends TensorLike>(
    x: Accepted<LayerNormRule<Width, WeightsOf<Options>>, Input>,
  ): Output<LayerNormRule<Width, WeightsOf<Options>>, Input> {
    const options = { weight: this.weight, bias: this.bias, eps: this.#eps };
    return typed(
      layerNorm(
        expectInput("LayerNorm", x, this.weight ?? { dtype: this.#dtype }),
        this.#shape,
        options,
        "LayerNorm",
      ),
    );
  }
}

// As for `Biased`, whose sizes cannot mention `this`.
export interface LayerNorm<Width, Options> {
  /** The shift, which starts as zeros, unless the layer was built with `bias: false`. */
  get bias(): IfAffine<AffineOf<Options>, Bias<ListOf<Width, 1, this>, Options>>;
  set bias(value: Tensor<ListOf<Width, 1, this>, WeightDType<Options>> | undefined);
}

/** Options for `RMSNorm`, which also takes a `dtype`. */
export interface RMSNormLayerOptions {
  /** Added to the mean square; the dtype's machine epsilon by default. */
  readonly eps?: number | undefined;
  /** Whether to learn a scale. On by default. */
  readonly elementwiseAffine?: boolean | undefined;
}

/**
 * Divides each vector along the last axis by its root mean square, then scales it by learned amounts. For several
 * last axes together, give their sizes as an array.
 *
 * @example
 * ```ts
 * new RMSNorm(768, { eps: 1e-6 }).forward(randn([2, 5, 768])); // Tensor<[2, 5, 768], "float32">
 * new RMSNorm(768, { elementwiseAffine: false }).weight; // undefined
 * ```
 */
export class RMSNorm<
  const out Width extends number | Shape = number,
  out Element extends FloatDType = "float32",
  out Affine extends boolean = true,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: LayerNormRule<Width, BoxDType<Element, this>, "RMSNorm">;
  /** The scale, which starts as ones. */
  weight: IfAffine<Affine, Tensor<ListOf<Width, 1, this>, Element>>;
  readonly #dtype: FloatDType;
  readonly #shape: Shape;
  readonly #eps: number | undefined;

  constructor(
    width: Width,
    ...[options]: WithDTypeAnd<RMSNormLayerOptions, Element, "elementwiseAffine", Affine, true>
  ) {
    super();
    this.#dtype = weightDType("RMSNorm", options, "eps", "elementwiseAffine");
    this.#shape = checkShape("RMSNorm", Array.isArray(width) ? width : [width]);
    this.#eps = options?.eps === undefined ? undefined : expectAmount("RMSNorm", "eps", options.eps);
    const isAffine = readFlag("RMSNorm", "elementwiseAffine", options?.elementwiseAffine, true);
    this.weight = typed(isAffine ? constantParameter(this.#shape, 1, this.#dtype) : undefined);
    guardParameters("RMSNorm", this, "weight");
  }

  /** `x`, normalized. */
  forward<Input extends TensorLike>(
    x: Accepted<LayerNormRule<Width, BoxDType<Element, this>, "RMSNorm">, Input>,
  ): Output<LayerNormRule<Width, BoxDType<Element, this>, "RMSNorm">, Input> {
    const options = { weight: this.weight, eps: this.#eps };
    return typed(rmsNorm(expectInput("RMSNorm", x, { dtype: this.#dtype }), this.#shape, options, "RMSNorm"));
  }
}
