// oxlint-disable typescript/no-unsafe-declaration-merging
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { BatchNormRule, LayerNormRule, ListOf } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { Shape } from "../../../types/shape.js";
import { checkShape } from "../../core/rules/sizes.js";
import { checkOptions, expectAmount, readFlag } from "../../ops/arguments.js";
import { ones, zeros } from "../../ops/create/create.js";
import { add_ } from "../../ops/elementwise/arithmetic.js";
import { batchNorm } from "../../ops/network/batch-norm.js";
import { layerNorm } from "../../ops/network/normalize.js";
import { typed } from "../../ops/seam.js";
import type { Tensor } from "../../tensor/tensor.js";
import { constantParameter } from "../initialise.js";
import { Module } from "../module.js";
import { mark, markOptional } from "../parameter.js";
import { checkImages } from "../rules/layers.js";
import type { Bias, NoOptions } from "./biased.js";
import { expectFloat32, guardParameters, type Output } from "./common.js";

/** Options for `LayerNorm`. */
export interface LayerNormLayerOptions {
  /** Added to the variance; 1e-5 by default. */
  readonly eps?: number | undefined;
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
}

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
  const out Options extends LayerNormLayerOptions | undefined = LayerNormLayerOptions | undefined,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: LayerNormRule<Width>;
  /** The scale, which starts as ones. */
  weight: Tensor<ListOf<Width, 1, this>>;
  readonly #shape: Shape;
  readonly #eps: number;

  constructor(width: Width, ...none: NoOptions<Options>);
  constructor(width: Width, options: Options);
  constructor(width: Width, options?: LayerNormLayerOptions) {
    super();
    checkOptions("LayerNorm", options, ["eps", "bias"]);
    this.#shape = checkShape("LayerNorm", Array.isArray(width) ? width : [width]);
    this.#eps = expectAmount("LayerNorm", "eps", options?.eps ?? 1e-5);
    const hasBias = readFlag("LayerNorm", "bias", options?.bias, true);
    this.weight = typed(constantParameter(this.#shape, 1));
    this.bias = typed(hasBias ? constantParameter(this.#shape, 0) : undefined);
    guardParameters("LayerNorm", this, "weight", "bias");
  }

  /** `x`, normalized. */
  forward<Input extends TensorLike>(
    x: Accepted<LayerNormRule<Width>, Input>,
  ): Output<LayerNormRule<Width>, Input> {
    const options = { weight: this.weight, bias: this.bias, eps: this.#eps };
    return typed(layerNorm(expectFloat32("LayerNorm", x), this.#shape, options, "LayerNorm"));
  }
}

// As for `Biased`, whose sizes cannot mention `this`.
export interface LayerNorm<Width, Options> {
  /** The shift, which starts as zeros, unless the layer was built with `bias: false`. */
  get bias(): Bias<ListOf<Width, 1, this>, Options>;
  set bias(value: Tensor<ListOf<Width, 1, this>> | undefined);
}

/** Options for `BatchNorm2d`. */
export interface BatchNormLayerOptions {
  /** Added to the variance; 1e-5 by default. */
  readonly eps?: number | undefined;
  /** The weight of each new batch in the running statistics; 0.1 by default. `null` weighs all batches alike. */
  readonly momentum?: number | null | undefined;
}

/**
 * Normalizes each channel of `[batch, Channels, height, width]`: in training by the batch's own statistics, and
 * after `eval()` by the running statistics that training gathered.
 *
 * @example
 * ```ts
 * new BatchNorm2d(3).forward(randn([8, 3, 4, 4])); // Tensor<[8, 3, 4, 4], "float32">
 * ```
 */
export class BatchNorm2d<out Channels extends number = number> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: BatchNormRule<Channels>;
  /** The scale of each channel, which starts as 1. */
  weight: Tensor<[Channels]>;
  /** The shift of each channel, which starts as 0. */
  bias: Tensor<[Channels]>;
  /** A moving average of each channel's mean. */
  readonly running_mean: Tensor<[Channels]>;
  /** A moving average of each channel's variance. */
  readonly running_var: Tensor<[Channels]>;
  /** How many batches the averages have seen. */
  readonly num_batches_tracked: Tensor<[], "int64">;
  readonly #channels: number;
  readonly #settings: { readonly eps: number; readonly momentum: number | null };

  constructor(channels: Channels, options?: BatchNormLayerOptions) {
    super();
    checkOptions("BatchNorm2d", options, ["eps", "momentum"]);
    const shape = checkShape("BatchNorm2d", [channels]);
    this.#channels = channels;
    this.#settings = {
      eps: expectAmount("BatchNorm2d", "eps", options?.eps ?? 1e-5),
      momentum:
        options?.momentum === null
          ? null
          : expectAmount("BatchNorm2d", "momentum", options?.momentum ?? 0.1, 1),
    };
    this.weight = typed(constantParameter(shape, 1));
    this.bias = typed(constantParameter(shape, 0));
    this.running_mean = typed(mark(zeros(shape), "buffer"));
    this.running_var = typed(mark(ones(shape), "buffer"));
    this.num_batches_tracked = typed(markOptional(mark(zeros([], { dtype: "int64" }), "buffer")));
    guardParameters("BatchNorm2d", this, "weight", "bias");
  }

  /** `x`, normalized. In training this also updates the running statistics. */
  forward<Input extends TensorLike>(
    x: Accepted<BatchNormRule<Channels>, Input>,
  ): Output<BatchNormRule<Channels>, Input> {
    const input = expectFloat32("BatchNorm2d", x);
    checkImages("BatchNorm2d", input.layout.shape, this.#channels);
    const momentum =
      this.#settings.momentum ?? (this.training ? 1 / (this.num_batches_tracked.item() + 1) : 0);
    const options = {
      eps: this.#settings.eps,
      momentum,
      weight: this.weight,
      bias: this.bias,
      training: this.training,
    };
    const output = batchNorm(input, this.running_mean, this.running_var, options, "BatchNorm2d");
    if (this.training) add_(typed(this.num_batches_tracked), 1);
    return typed(output);
  }
}
