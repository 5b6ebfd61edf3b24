import type { KnownOptions } from "../../../types/core/arguments.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { ChannelsPerGroup, ListOf } from "../../../types/layers/built-in.js";
import type { Extent, SpatialRank } from "../../../types/rules/spatial/window.js";
import type { ConvOptions } from "../../ops/spatial/api/conv.js";
import { conv1d, conv2d, conv3d } from "../../ops/spatial/conv.js";
import { convGeometry } from "../../ops/spatial/rules/conv.js";
import type { FixedOptions, layerOptions, WeightOptions, WithoutOptions } from "./common.js";
import { Convolution, type ConvolutionKind } from "./convolution.js";

/** Options for `Conv1d`, `Conv2d` and `Conv3d`. Sizes kept in a plain object widen, and make the output's sizes unknown. */
export interface ConvLayerOptions<Rank extends SpatialRank = 2, Element extends FloatDType = "float32">
  extends Omit<ConvOptions<Rank>, "bias">, WeightOptions<Element> {
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
}

const PLAIN: ConvolutionKind<"Conv"> = {
  name: "Conv",
  settings: ["stride", "padding", "dilation", "groups"],
  grouped: "input",
  geometry: convGeometry,
  operations: [conv1d, conv2d, conv3d],
};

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
> extends Convolution<"Conv", 1, Out, [Out, ChannelsPerGroup<In, Options>, Kernel], Options> {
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
    super(PLAIN, 1, inChannels, outChannels, kernel, options);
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
> extends Convolution<
  "Conv",
  2,
  Out,
  [Out, ChannelsPerGroup<In, Options>, ...ListOf<Kernel, 2, Options>],
  Options
> {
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
    super(PLAIN, 2, inChannels, outChannels, kernel, options);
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
> extends Convolution<
  "Conv",
  3,
  Out,
  [Out, ChannelsPerGroup<In, Options>, ...ListOf<Kernel, 3, Options>],
  Options
> {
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
    super(PLAIN, 3, inChannels, outChannels, kernel, options);
  }
}
