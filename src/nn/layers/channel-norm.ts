// Norms over the channels of each example on its own.
import type { BoxDType } from "../../../types/core/dtype.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { GroupNormRule, InstanceNormRule } from "../../../types/layers/spatial.js";
import type { SpatialRank } from "../../../types/rules/spatial/window.js";
import { checkShape, checkSize } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { expectAmount, readFlag } from "../../ops/arguments.js";
import { ones, zeros } from "../../ops/create/create.js";
import { instanceNorm } from "../../ops/network/batch-norm.js";
import { groupNorm } from "../../ops/network/normalize.js";
import { checkChannelGroups } from "../../ops/network/rules/normalize.js";
import { typed } from "../../ops/seam.js";
import { squeeze, unsqueeze } from "../../ops/view/reshape.js";
import type { Tensor } from "../../tensor/tensor.js";
import { constantParameter } from "../initialise.js";
import { Module } from "../module.js";
import { mark, markOptional } from "../parameter.js";
import { checkChannelsFirst, checkInstances } from "../rules/layers.js";
import {
  expectInput,
  guardParameters,
  type IfAffine,
  type Output,
  weightDType,
  type WithDType,
  type WithDTypeAnd,
} from "./common.js";

/** Options for `GroupNorm`, which also takes a `dtype`. */
export interface GroupNormLayerOptions {
  /** Added to the variance; 1e-5 by default. */
  readonly eps?: number | undefined;
  /** Whether to learn a scale and a shift for each channel. On by default. */
  readonly affine?: boolean | undefined;
}

/**
 * Normalizes each of some equal groups of the channels of `[batch, Channels, ...]`, then scales and shifts each
 * channel by learned amounts.
 *
 * @example
 * ```ts
 * new GroupNorm(4, 32).forward(randn([2, 32, 8, 8])); // Tensor<[2, 32, 8, 8], "float32">
 * new GroupNorm(4, 32, { affine: false }).weight; // undefined
 * ```
 */
export class GroupNorm<
  out Channels extends number = number,
  out Element extends FloatDType = "float32",
  out Affine extends boolean = true,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: GroupNormRule<Channels, BoxDType<Element, this>>;
  /** The scale of each channel, which starts as 1. */
  weight: IfAffine<Affine, Tensor<[Channels], Element>>;
  /** The shift of each channel, which starts as 0. */
  bias: IfAffine<Affine, Tensor<[Channels], Element>>;
  readonly #input: { readonly channels: number; readonly dtype: FloatDType };
  readonly #groups: number;
  readonly #eps: number;

  constructor(
    groups: number,
    channels: Channels,
    ...[options]: WithDTypeAnd<GroupNormLayerOptions, Element, "affine", Affine, true>
  ) {
    super();
    const dtype = weightDType("GroupNorm", options, "eps", "affine");
    this.#input = { channels: checkSize("GroupNorm", channels), dtype };
    this.#groups = checkChannelGroups("GroupNorm", groups, channels);
    this.#eps = expectAmount("GroupNorm", "eps", options?.eps ?? 1e-5);
    const isAffine = readFlag("GroupNorm", "affine", options?.affine, true);
    this.weight = typed(isAffine ? constantParameter([channels], 1, dtype) : undefined);
    this.bias = typed(isAffine ? constantParameter([channels], 0, dtype) : undefined);
    guardParameters("GroupNorm", this, "weight", "bias");
  }

  /** `x`, normalized. */
  forward<Input extends TensorLike>(
    x: Accepted<GroupNormRule<Channels, BoxDType<Element, this>>, Input>,
  ): Output<GroupNormRule<Channels, BoxDType<Element, this>>, Input> {
    const input = expectInput("GroupNorm", x, this.#input);
    checkChannelsFirst("GroupNorm", input.layout.shape, this.#input.channels);
    return typed(
      groupNorm(input, this.#groups, { weight: this.weight, bias: this.bias, eps: this.#eps }, "GroupNorm"),
    );
  }
}

/** Options for `InstanceNorm2d` and its kin, which also take the `dtype` of their input. */
export interface InstanceNormLayerOptions {
  /** Added to the variance; 1e-5 by default. */
  readonly eps?: number | undefined;
  /** Whether to learn a scale and a shift for each channel. Off by default. */
  readonly affine?: boolean | undefined;
  /** Whether to gather running statistics, which are used after `eval()`. Off by default. */
  readonly trackRunningStats?: boolean | undefined;
  /** The weight of each new batch in the running statistics; 0.1 by default. */
  readonly momentum?: number | undefined;
}

class InstanceNorm<
  Rank extends SpatialRank,
  Channels extends number,
  Element extends FloatDType,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: InstanceNormRule<Rank, Channels, BoxDType<Element, this>>;
  /** With `affine`, the scale of each channel. */
  weight: Tensor<[Channels], Element> | undefined;
  /** With `affine`, the shift of each channel. */
  bias: Tensor<[Channels], Element> | undefined;
  /** With `trackRunningStats`, a moving average of each channel's mean. */
  readonly running_mean: Tensor<[Channels], Element> | undefined;
  /** With `trackRunningStats`, a moving average of each channel's variance. */
  readonly running_var: Tensor<[Channels], Element> | undefined;
  /** With `trackRunningStats`, a count that stays 0, and is there because PyTorch's state has it. */
  readonly num_batches_tracked: Tensor<[], "int64"> | undefined;
  readonly #input: { readonly rank: number; readonly channels: number; readonly dtype: FloatDType };
  readonly #settings: { readonly eps: number; readonly momentum: number };

  constructor(rank: Rank, channels: Channels, options: InstanceNormLayerOptions | undefined) {
    super();
    const name = `InstanceNorm${rank}d`;
    const dtype = weightDType(name, options, "eps", "affine", "trackRunningStats", "momentum");
    const shape = checkShape(name, [channels]);
    this.#input = { rank, channels, dtype };
    this.#settings = {
      eps: expectAmount(name, "eps", options?.eps ?? 1e-5),
      momentum: expectAmount(name, "momentum", options?.momentum ?? 0.1, 1),
    };
    const isTracking = readFlag(name, "trackRunningStats", options?.trackRunningStats);
    if (readFlag(name, "affine", options?.affine)) {
      this.weight = typed(constantParameter(shape, 1, dtype));
      this.bias = typed(constantParameter(shape, 0, dtype));
    }
    if (isTracking) {
      this.running_mean = typed(mark(zeros(shape, { dtype }), "buffer"));
      this.running_var = typed(mark(ones(shape, { dtype }), "buffer"));
      this.num_batches_tracked = typed(markOptional(mark(zeros([], { dtype: "int64" }), "buffer")));
    }
    guardParameters(name, this, "weight", "bias");
  }

  /** `x`, normalized. It may lack its batch axis. */
  forward<Input extends TensorLike>(
    x: Accepted<InstanceNormRule<Rank, Channels, BoxDType<Element, this>>, Input>,
  ): Output<InstanceNormRule<Rank, Channels, BoxDType<Element, this>>, Input> {
    const { rank, channels } = this.#input;
    const name = `InstanceNorm${rank}d`;
    const input = expectInput(name, x, this.#input);
    checkInstances(name, rank, input.layout.shape, channels);
    const { weight, bias, running_mean: runningMean, running_var: runningVar } = this;
    const useInputStats = this.training || runningMean === undefined;
    const options = { ...this.#settings, weight, bias, runningMean, runningVar, useInputStats };
    if (input.ndim === rank + 2) return typed(instanceNorm(input, options, name));
    return typed(withTemporaries(() => squeeze(instanceNorm(unsqueeze(input, 0), options, name), 0)));
  }
}

/**
 * `InstanceNorm2d` for `[batch?, Channels, length]`.
 *
 * @example
 * ```ts
 * new InstanceNorm1d(3).forward(randn([8, 3, 20])); // Tensor<[8, 3, 20], "float32">
 * ```
 */
export class InstanceNorm1d<
  out Channels extends number = number,
  out Element extends FloatDType = "float32",
> extends InstanceNorm<1, Channels, Element> {
  constructor(channels: Channels, ...[options]: WithDType<InstanceNormLayerOptions, Element>) {
    super(1, channels, options);
  }
}

/**
 * Normalizes each channel of each image in `[batch?, Channels, height, width]` by its own mean and variance.
 *
 * @example
 * ```ts
 * new InstanceNorm2d(3, { affine: true }).forward(randn([8, 3, 4, 4])); // Tensor<[8, 3, 4, 4], "float32">
 * ```
 */
export class InstanceNorm2d<
  out Channels extends number = number,
  out Element extends FloatDType = "float32",
> extends InstanceNorm<2, Channels, Element> {
  constructor(channels: Channels, ...[options]: WithDType<InstanceNormLayerOptions, Element>) {
    super(2, channels, options);
  }
}

/**
 * `InstanceNorm2d` for `[batch?, Channels, depth, height, width]`.
 *
 * @example
 * ```ts
 * new InstanceNorm3d(3).forward(randn([8, 3, 2, 4, 4])); // Tensor<[8, 3, 2, 4, 4], "float32">
 * ```
 */
export class InstanceNorm3d<
  out Channels extends number = number,
  out Element extends FloatDType = "float32",
> extends InstanceNorm<3, Channels, Element> {
  constructor(channels: Channels, ...[options]: WithDType<InstanceNormLayerOptions, Element>) {
    super(3, channels, options);
  }
}
