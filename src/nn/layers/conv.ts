import type { KnownOptions } from "../../../types/core/arguments.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { ChannelsPerGroup, ConvLayerRule, ListOf } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { Extent, SpatialRank } from "../../../types/rules/spatial/window.js";
import type { Shape } from "../../../types/shape.js";
import { checkSize } from "../../core/rules/sizes.js";
import { typed } from "../../ops/seam.js";
import type { ConvOptions } from "../../ops/spatial/api/conv.js";
import { conv1d, conv2d, conv3d } from "../../ops/spatial/conv.js";
import { checkGroups, convGeometry } from "../../ops/spatial/rules/conv.js";
import { checkSettings } from "../../ops/spatial/rules/window.js";
import type { Tensor } from "../../tensor/tensor.js";
import { weightAndBias } from "../initialise.js";
import { Biased } from "./biased.js";
import {
  copySettings,
  expectInput,
  type FixedOptions,
  guardParameters,
  type layerOptions,
  type Output,
  type WeightDType,
  weightDType,
  type WeightOptions,
  type WithoutOptions,
} from "./common.js";

/** Options for `Conv1d`, `Conv2d` and `Conv3d`. Sizes kept in a plain object widen, and make the output's sizes unknown. */
export interface ConvLayerOptions<Rank extends SpatialRank = 2, Element extends FloatDType = "float32">
  extends Omit<ConvOptions<Rank>, "bias">, WeightOptions<Element> {
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
}

// The subclasses state their variances, which would cost a user's compiler more to measure than a whole model.
class Convolution<Rank extends SpatialRank, Out extends number, Weight extends Shape, Options> extends Biased<
  [Out],
  Options
> {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: ConvLayerRule<`Conv${Rank}d`, Rank, Weight, Options>;
  /** `[out, in / groups, …kernel]`. */
  weight: Tensor<Weight, WeightDType<Options>>;
  readonly #rank: Rank;
  readonly #settings: object;

  constructor(rank: Rank, inChannels: number, outChannels: number, kernel: unknown, options: unknown) {
    super();
    const name = `Conv${rank}d`;
    const dtype = weightDType(name, options, "stride", "padding", "dilation", "groups", "bias");
    const { bias, dtype: _, ...settings }: ConvLayerOptions = typed(options ?? {});
    const [inputs, outputs] = [inChannels, outChannels].map((channels) => checkSize(name, channels));
    const sizes = checkSettings(name, "the kernel size", kernel, rank, 1);
    const { groups } = convGeometry(name, rank, [outputs, inputs, ...sizes], settings);
    checkGroups(name, groups, inputs, "input");
    [this.weight, this.bias] = typed(weightAndBias(name, [outputs, inputs / groups, ...sizes], dtype, bias));
    guardParameters(name, this, "weight", "bias");
    this.#rank = rank;
    this.#settings = copySettings(settings);
  }

  /** Slides the kernels over `x`, which may lack its batch axis. */
  forward<Input extends TensorLike>(
    x: Accepted<ConvLayerRule<`Conv${Rank}d`, Rank, Weight, Options>, Input>,
  ): Output<ConvLayerRule<`Conv${Rank}d`, Rank, Weight, Options>, Input> {
    const name = `Conv${this.#rank}d`;
    const convolve = [conv1d, conv2d, conv3d][this.#rank - 1];
    return typed(
      convolve(expectInput(name, x, this.weight), this.weight, { ...this.#settings, bias: this.bias }, name),
    );
  }
}

/**
 * A learned convolution from `[batch, In, length]` to `[batch, Out, windows]`.
 *
 * @example
 * ```ts
 * new Conv1d(4, 8, 5, { stride: 2 }).forward(randn([3, 4, 101])); // Tensor<[3, 8, 49], "float32">
 * ```
 */
export class Conv1d<
  out In extends number,
  out Out extends number,
  out Kernel extends number,
  const in out Options extends ConvLayerOptions<1, FloatDType> | undefined = undefined,
> extends Convolution<1, Out, [Out, ChannelsPerGroup<In, Options>, Kernel], Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(inChannels: In, outChannels: Out, kernel: WithoutOptions<Options, Kernel>);
  constructor(
    inChannels: In,
    outChannels: Out,
    kernel: Kernel,
    options: KnownOptions<"Conv1d", Options, ConvLayerOptions<1, FloatDType>, Options>,
  );
  constructor(inChannels: number, outChannels: number, kernel: unknown, options?: unknown) {
    super(1, inChannels, outChannels, kernel, options);
  }
}

/**
 * A learned convolution from `[batch, In, height, width]` to `[batch, Out, rows, columns]`. The kernel is one size
 * or `[height, width]`. The compiler works out the output's sizes from the options, which are part of the type.
 *
 * @example
 * ```ts
 * new Conv2d(1, 8, 3, { padding: 1 }).forward(randn([5, 1, 8, 8])); // Tensor<[5, 8, 8, 8], "float32">
 * new Conv2d(3, 16, [5, 3], { stride: 2 }).forward(randn([5, 3, 32, 32])); // Tensor<[5, 16, 14, 15], "float32">
 * ```
 */
export class Conv2d<
  out In extends number,
  out Out extends number,
  const out Kernel extends Extent<2>,
  const in out Options extends ConvLayerOptions<2, FloatDType> | undefined = undefined,
> extends Convolution<2, Out, [Out, ChannelsPerGroup<In, Options>, ...ListOf<Kernel, 2, Options>], Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(inChannels: In, outChannels: Out, kernel: WithoutOptions<Options, Kernel>);
  constructor(
    inChannels: In,
    outChannels: Out,
    kernel: Kernel,
    options: KnownOptions<"Conv2d", Options, ConvLayerOptions<2, FloatDType>, Options>,
  );
  constructor(inChannels: number, outChannels: number, kernel: unknown, options?: unknown) {
    super(2, inChannels, outChannels, kernel, options);
  }
}

/**
 * `Conv2d` for volumes: from `[batch, In, depth, height, width]` to `[batch, Out, …windows]`.
 *
 * @example
 * ```ts
 * new Conv3d(1, 8, [1, 3, 3]).forward(randn([2, 1, 4, 8, 8])); // Tensor<[2, 8, 4, 6, 6], "float32">
 * ```
 */
export class Conv3d<
  out In extends number,
  out Out extends number,
  const out Kernel extends Extent<3>,
  const in out Options extends ConvLayerOptions<3, FloatDType> | undefined = undefined,
> extends Convolution<3, Out, [Out, ChannelsPerGroup<In, Options>, ...ListOf<Kernel, 3, Options>], Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(inChannels: In, outChannels: Out, kernel: WithoutOptions<Options, Kernel>);
  constructor(
    inChannels: In,
    outChannels: Out,
    kernel: Kernel,
    options: KnownOptions<"Conv3d", Options, ConvLayerOptions<3, FloatDType>, Options>,
  );
  constructor(inChannels: number, outChannels: number, kernel: unknown, options?: unknown) {
    super(3, inChannels, outChannels, kernel, options);
  }
}
