import type { KnownOptions } from "../../../types/core/arguments.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { ChannelsPerGroup, ListOf } from "../../../types/layers/built-in.js";
import type { Extent, SpatialRank } from "../../../types/rules/spatial/window.js";
import type { ConvTransposeOptions } from "../../ops/spatial/api/conv-transpose.js";
import { convTranspose1d, convTranspose2d } from "../../ops/spatial/conv-transpose.js";
import { transposeGeometry } from "../../ops/spatial/rules/conv-transpose.js";
import type { FixedOptions, layerOptions, WeightOptions, WithoutOptions } from "./common.js";
import { Convolution, type ConvolutionKind } from "./convolution.js";

/** Options for `ConvTranspose1d` and `ConvTranspose2d`. Sizes kept in a plain object widen, as for `Conv2d`. */
export interface ConvTransposeLayerOptions<
  Rank extends SpatialRank = 2,
  Element extends FloatDType = "float32",
>
  extends Omit<ConvTransposeOptions<Rank>, "bias">, WeightOptions<Element> {
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
}

const TRANSPOSED: ConvolutionKind<"ConvTranspose"> = {
  name: "ConvTranspose",
  settings: ["stride", "padding", "outputPadding", "dilation", "groups"],
  grouped: "output",
  geometry: transposeGeometry,
  operations: [convTranspose1d, convTranspose2d],
};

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
> extends Convolution<"ConvTranspose", 1, Out, [In, ChannelsPerGroup<Out, Options>, Kernel], Options> {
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
    super(TRANSPOSED, 1, inChannels, outChannels, kernel, options);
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
> extends Convolution<
  "ConvTranspose",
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
    super(TRANSPOSED, 2, inChannels, outChannels, kernel, options);
  }
}
