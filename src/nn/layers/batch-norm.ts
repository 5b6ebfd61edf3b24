import type { BoxDType } from "../../../types/core/dtype.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { BatchNormRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import { checkShape } from "../../core/rules/sizes.js";
import { expectAmount } from "../../ops/arguments.js";
import { ones, zeros } from "../../ops/create/create.js";
import { add_ } from "../../ops/elementwise/arithmetic.js";
import { batchNorm } from "../../ops/network/batch-norm.js";
import { typed } from "../../ops/seam.js";
import type { Tensor } from "../../tensor/tensor.js";
import { constantParameter } from "../initialise.js";
import { Module } from "../module.js";
import { mark, markOptional } from "../parameter.js";
import { checkChannels, checkImages } from "../rules/layers.js";
import { expectInput, guardParameters, type Output, weightDType, type WithDType } from "./common.js";

/** Options for `BatchNorm1d` and `BatchNorm2d`, which also take a `dtype`. */
export interface BatchNormLayerOptions {
  /** Added to the variance; 1e-5 by default. */
  readonly eps?: number | undefined;
  /** The weight of each new batch in the running statistics; 0.1 by default. `null` weighs all batches alike. */
  readonly momentum?: number | null | undefined;
}

class BatchNorm<Name extends string, Channels extends number, Element extends FloatDType> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: BatchNormRule<Name, Channels, BoxDType<Element, this>>;
  /** The scale of each channel, which starts as 1. */
  weight: Tensor<[Channels], Element>;
  /** The shift of each channel, which starts as 0. */
  bias: Tensor<[Channels], Element>;
  /** A moving average of each channel's mean. */
  readonly running_mean: Tensor<[Channels], Element>;
  /** A moving average of each channel's variance. */
  readonly running_var: Tensor<[Channels], Element>;
  /** How many batches the averages have seen. */
  readonly num_batches_tracked: Tensor<[], "int64">;
  readonly #name: string;
  readonly #channels: number;
  readonly #settings: { readonly eps: number; readonly momentum: number | null };

  constructor(name: Name, channels: Channels, options: BatchNormLayerOptions | undefined) {
    super();
    const dtype = weightDType(name, options, "eps", "momentum");
    const shape = checkShape(name, [channels]);
    this.#name = name;
    this.#channels = channels;
    this.#settings = {
      eps: expectAmount(name, "eps", options?.eps ?? 1e-5),
      momentum:
        options?.momentum === null ? null : expectAmount(name, "momentum", options?.momentum ?? 0.1, 1),
    };
    this.weight = typed(constantParameter(shape, 1, dtype));
    this.bias = typed(constantParameter(shape, 0, dtype));
    this.running_mean = typed(mark(zeros(shape, { dtype }), "buffer"));
    this.running_var = typed(mark(ones(shape, { dtype }), "buffer"));
    this.num_batches_tracked = typed(markOptional(mark(zeros([], { dtype: "int64" }), "buffer")));
    guardParameters(name, this, "weight", "bias");
  }

  /** `x`, normalized. In training this also updates the running statistics. */
  forward<Input extends TensorLike>(
    x: Accepted<BatchNormRule<Name, Channels, BoxDType<Element, this>>, Input>,
  ): Output<BatchNormRule<Name, Channels, BoxDType<Element, this>>, Input> {
    const input = expectInput(this.#name, x, this.weight);
    (this.#name === "BatchNorm1d" ? checkChannels : checkImages)(
      this.#name,
      input.layout.shape,
      this.#channels,
    );
    const momentum =
      this.#settings.momentum ?? (this.training ? 1 / (this.num_batches_tracked.item() + 1) : 0);
    const options = {
      eps: this.#settings.eps,
      momentum,
      weight: this.weight,
      bias: this.bias,
      training: this.training,
    };
    const output = batchNorm(input, this.running_mean, this.running_var, options, this.#name);
    if (this.training) add_(typed(this.num_batches_tracked), 1);
    return typed(output);
  }
}

/**
 * `BatchNorm2d` for `[batch, Channels]` or `[batch, Channels, length]`.
 *
 * @example
 * ```ts
 * new BatchNorm1d(3).forward(randn([8, 3])); // Tensor<[8, 3], "float32">
 * ```
 */
export class BatchNorm1d<
  out Channels extends number = number,
  out Element extends FloatDType = "float32",
> extends BatchNorm<"BatchNorm1d", Channels, Element> {
  constructor(channels: Channels, ...[options]: WithDType<BatchNormLayerOptions, Element>) {
    super("BatchNorm1d", channels, options);
  }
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
export class BatchNorm2d<
  out Channels extends number = number,
  out Element extends FloatDType = "float32",
> extends BatchNorm<"BatchNorm2d", Channels, Element> {
  constructor(channels: Channels, ...[options]: WithDType<BatchNormLayerOptions, Element>) {
    super("BatchNorm2d", channels, options);
  }
}
