import type { KnownOptions } from "../../../types/core/arguments.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { ChannelsPerGroup, ListOf, WeightDType } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { ConvTransposeLayerRule } from "../../../types/layers/spatial.js";
import type { Extent, SpatialRank } from "../../../types/rules/spatial/window.js";
import type { Shape } from "../../../types/shape.js";
import { checkSize } from "../../core/rules/sizes.js";
import { typed } from "../../ops/seam.js";
import type { ConvTransposeOptions } from "../../ops/spatial/api/conv-transpose.js";
import { convTranspose1d, convTranspose2d } from "../../ops/spatial/conv-transpose.js";
import { transposeGeometry } from "../../ops/spatial/rules/conv-transpose.js";
import { checkGroups } from "../../ops/spatial/rules/conv.js";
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
  weightDType,
  type WeightOptions,
  type WithoutOptions,
} from "./common.js";

/** Options for `ConvTranspose1d` and `ConvTranspose2d`. Sizes kept in a plain object widen, as for `Conv2d`. */
export interface ConvTransposeLayerOptions<
  Rank extends SpatialRank = 2,
  Element extends FloatDType = "float32",
>
  extends Omit<ConvTransposeOptions<Rank>, "bias">, WeightOptions<Element> {
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
}

class TransposedConvolution<
  Rank extends SpatialRank,
  Out extends number,
  Weight extends Shape,
  Options,
> extends Biased<[Out], Options> {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: ConvTransposeLayerRule<`ConvTranspose${Rank}d`, Rank, Weight, Options>;
  /** `[in, out / groups, …kernel]`. */
  weight: Tensor<Weight, WeightDType<Options>>;
  readonly #rank: Rank;
  readonly #settings: object;

  constructor(rank: Rank, inChannels: number, outChannels: number, kernel: unknown, options: unknown) {
    super();
    const name = `ConvTranspose${rank}d`;
    const dtype = weightDType(
      name,
      options,
      "stride",
      "padding",
      "outputPadding",
      "dilation",
      "groups",
      "bias",
    );
    const { bias, dtype: _, ...settings }: ConvTransposeLayerOptions = typed(options ?? {});
    const [inputs, outputs] = [inChannels, outChannels].map((channels) => checkSize(name, channels));
    const sizes = checkSettings(name, "the kernel size", kernel, rank, 1);
    const { groups } = transposeGeometry(name, rank, [inputs, outputs, ...sizes], settings);
    checkGroups(name, groups, outputs, "output");
    [this.weight, this.bias] = typed(
      weightAndBias(name, [inputs, outputs / groups, ...sizes], dtype, bias, outputs),
    );
    guardParameters(name, this, "weight", "bias");
    this.#rank = rank;
    this.#settings = copySettings(settings);
  }

  /** Adds up a copy of the kernels for each element of `x`, which may lack its batch axis. */
  forward<Input extends TensorLike>(
    x: Accepted<ConvTransposeLayerRule<`ConvTranspose${Rank}d`, Rank, Weight, Options>, Input>,
  ): Output<ConvTransposeLayerRule<`ConvTranspose${Rank}d`, Rank, Weight, Options>, Input> {
    const name = `ConvTranspose${this.#rank}d`;
    const spread = this.#rank === 1 ? convTranspose1d : convTranspose2d;
    return typed(
      spread(expectInput(name, x, this.weight), this.weight, { ...this.#settings, bias: this.bias }, name),
    );
  }
}

/**
 * A learned upsampling from `[batch, In, length]` to `[batch, Out, newLength]`, as `convTranspose1d` computes it.
 *
 * @example
 * ```ts
 * new ConvTranspose1d(8, 2, 8, { stride: 4 }).forward(randn([3, 8, 24])); // Tensor<[3, 2, 100], "float32">
 * ```
 */
export class ConvTranspose1d<
  out In extends number,
  out Out extends number,
  out Kernel extends number,
  const in out Options extends ConvTransposeLayerOptions<1, FloatDType> | undefined = undefined,
> extends TransposedConvolution<1, Out, [In, ChannelsPerGroup<Out, Options>, Kernel], Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(inChannels: In, outChannels: Out, kernel: WithoutOptions<Options, Kernel>);
  constructor(
    inChannels: In,
    outChannels: Out,
    kernel: Kernel,
    options: KnownOptions<"ConvTranspose1d", Options, ConvTransposeLayerOptions<1, FloatDType>, Options>,
  );
  constructor(inChannels: number, outChannels: number, kernel: unknown, options?: unknown) {
    super(1, inChannels, outChannels, kernel, options);
  }
}

/**
 * A learned upsampling from `[batch, In, height, width]` to `[batch, Out, rows, columns]`, as `convTranspose2d`
 * computes it. The options are part of the type, as for `Conv2d`.
 *
 * @example
 * ```ts
 * new ConvTranspose2d(8, 3, 4, { stride: 2, padding: 1 }).forward(randn([5, 8, 7, 7])); // Tensor<[5, 3, 14, 14], "float32">
 * ```
 */
export class ConvTranspose2d<
  out In extends number,
  out Out extends number,
  const out Kernel extends Extent<2>,
  const in out Options extends ConvTransposeLayerOptions<2, FloatDType> | undefined = undefined,
> extends TransposedConvolution<
  2,
  Out,
  [In, ChannelsPerGroup<Out, Options>, ...ListOf<Kernel, 2, Options>],
  Options
> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(inChannels: In, outChannels: Out, kernel: WithoutOptions<Options, Kernel>);
  constructor(
    inChannels: In,
    outChannels: Out,
    kernel: Kernel,
    options: KnownOptions<"ConvTranspose2d", Options, ConvTransposeLayerOptions<2, FloatDType>, Options>,
  );
  constructor(inChannels: number, outChannels: number, kernel: unknown, options?: unknown) {
    super(2, inChannels, outChannels, kernel, options);
  }
}
