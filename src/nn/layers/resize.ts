// Layers with no weights whose arguments give the sizes of their output.
import type { KnownOptions } from "../../../types/core/arguments.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type {
  AdaptivePoolLayerRule,
  GluLayerRule,
  PixelShuffleLayerRule,
  UpsampleRule,
} from "../../../types/layers/spatial.js";
import type { Extent } from "../../../types/rules/spatial/window.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { glu } from "../../ops/elementwise/rectifiers.js";
import { typed } from "../../ops/seam.js";
import { adaptiveAvgPooler, adaptiveMaxPooler } from "../../ops/spatial/adaptive.js";
import type { InterpolateOptions } from "../../ops/spatial/api/resample.js";
import { interpolator, pixelShuffle } from "../../ops/spatial/interpolate.js";
import { checkSetting } from "../../ops/spatial/rules/window.js";
import { checkWholeNumber } from "../../ops/view/rules/select.js";
import { Module } from "../module.js";
import type { Output } from "./common.js";

class Resizing<Rule> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: Rule;
  readonly #compute: (input: unknown) => RawTensor;

  constructor(compute: (input: unknown) => RawTensor) {
    super();
    this.#compute = compute;
  }

  /** `x` at its new sizes. */
  forward<Input extends TensorLike>(x: Accepted<Rule, Input>): Output<Rule, Input> {
    return typed(this.#compute(x));
  }
}

/**
 * `adaptiveAvgPool1d` as a layer: `[batch?, channels, length]` gives `[batch?, channels, Length]`.
 *
 * @example
 * ```ts
 * new AdaptiveAvgPool1d(4).forward(randn([5, 3, 50])); // Tensor<[5, 3, 4], "float32">
 * ```
 */
export class AdaptiveAvgPool1d<const out Length extends Extent<1>> extends Resizing<
  AdaptivePoolLayerRule<"AdaptiveAvgPool1d", 1, Length>
> {
  constructor(outputSize: Length) {
    super(adaptiveAvgPooler("AdaptiveAvgPool1d", 1, outputSize));
  }
}

/**
 * `adaptiveAvgPool2d` as a layer: images of any size give `[batch?, channels, …Sizes]`.
 *
 * @example
 * ```ts
 * new AdaptiveAvgPool2d(1).forward(randn([5, 3, 7, 9])); // Tensor<[5, 3, 1, 1], "float32">
 * ```
 */
export class AdaptiveAvgPool2d<const out Sizes extends Extent<2>> extends Resizing<
  AdaptivePoolLayerRule<"AdaptiveAvgPool2d", 2, Sizes>
> {
  constructor(outputSize: Sizes) {
    super(adaptiveAvgPooler("AdaptiveAvgPool2d", 2, outputSize));
  }
}

/**
 * `adaptiveMaxPool2d` as a layer: images of any size give `[batch?, channels, …Sizes]`.
 *
 * @example
 * ```ts
 * new AdaptiveMaxPool2d([2, 4]).forward(randn([5, 3, 7, 9])); // Tensor<[5, 3, 2, 4], "float32">
 * ```
 */
export class AdaptiveMaxPool2d<const out Sizes extends Extent<2>> extends Resizing<
  AdaptivePoolLayerRule<"AdaptiveMaxPool2d", 2, Sizes>
> {
  constructor(outputSize: Sizes) {
    super(adaptiveMaxPooler("AdaptiveMaxPool2d", 2, outputSize));
  }
}

/**
 * `interpolate` as a layer. Its options are part of its type.
 *
 * @example
 * ```ts
 * new Upsample({ scaleFactor: 2, mode: "bilinear" }).forward(randn([5, 3, 7, 9])); // Tensor<[5, 3, 14, 18], "float32">
 * ```
 */
export class Upsample<const in out Options extends InterpolateOptions> extends Resizing<
  UpsampleRule<Options>
> {
  constructor(options: KnownOptions<"Upsample", Options, InterpolateOptions, Options>) {
    super(interpolator("Upsample", typed(options)));
  }
}

/**
 * `pixelShuffle` as a layer: it trades `Factor`² channels for an image that is `Factor` times as high and wide.
 *
 * @example
 * ```ts
 * new PixelShuffle(3).forward(randn([5, 27, 4, 4])); // Tensor<[5, 3, 12, 12], "float32">
 * ```
 */
export class PixelShuffle<in out Factor extends number> extends Resizing<PixelShuffleLayerRule<Factor>> {
  constructor(factor: Factor) {
    checkSetting("PixelShuffle", "the factor", factor, 1);
    super((input) => pixelShuffle(input, factor, "PixelShuffle"));
  }
}

/**
 * `glu` as a layer: it halves an axis, which is the last by default.
 *
 * @example
 * ```ts
 * new GLU(1).forward(randn([5, 16, 50])); // Tensor<[5, 8, 50], "float32">
 * ```
 */
export class GLU<in out Axis extends number = -1> extends Resizing<GluLayerRule<Axis>> {
  constructor(...[dim]: [dim: Axis] | (-1 extends Axis ? [] : never)) {
    const axis = checkWholeNumber("GLU", "an axis", dim ?? -1);
    super((input) => glu(input, axis, "GLU"));
  }
}
