import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckParameterDType } from "../../../../types/rules/core/parameter.js";
import type { InterpolateRule } from "../../../../types/rules/spatial/interpolate.js";
import type { GridSampleRule, PixelShuffleRule } from "../../../../types/rules/spatial/resize.js";
import type { AsSetting } from "../../../../types/rules/spatial/window.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as sampling from "../grid-sample.js";
import * as ops from "../interpolate.js";

/** The options of `interpolate`, which needs either `size` or `scaleFactor`. */
export interface InterpolateOptions {
  /** The new size of every spatial axis, or a list with that of each. */
  readonly size?: number | readonly number[] | undefined;
  /** Multiplies every spatial size, or each. The product is rounded down. */
  readonly scaleFactor?: number | readonly number[] | undefined;
  /**
   * `"nearest"`, the default, and `"nearest-exact"` (which is centred) take any dtype. `"linear"` is for one spatial
   * axis, `"bilinear"` and `"bicubic"` for two, and `"trilinear"` for three. `"area"` is adaptive average pooling.
   */
  readonly mode?:
    | "nearest"
    | "nearest-exact"
    | "area"
    | "linear"
    | "bilinear"
    | "trilinear"
    | "bicubic"
    | undefined;
  /** In the linear and cubic modes, lines up the centres of the corner pixels and not their edges. The default is `false`. */
  readonly alignCorners?: boolean | undefined;
  /** Spaces the new pixels by the ratio of the sizes, and not by `scaleFactor` itself. The default is `false`. */
  readonly recomputeScaleFactor?: boolean | undefined;
  /** In the modes `"bilinear"` and `"bicubic"`, lets every pixel count when shrinking, as Pillow does. The default is `false`. */
  readonly antialias?: boolean | undefined;
}

/**
 * Resizes the 1 to 3 spatial axes of `[batch, channels, …sizes]`. A scale factor gives a formula if it is a whole
 * number of sixteenths, such as 2 or 0.5. Any other gives `number`, since its rounding decides the size.
 *
 * @example
 * ```ts
 * const images = randn([8, 3, 10, 15]);
 * interpolate(images, { scaleFactor: 2 }); // Tensor<[8, 3, 20, 30], "float32">
 * interpolate(images, { size: [32, 24], mode: "bilinear" }); // Tensor<[8, 3, 32, 24], "float32">
 * ```
 */
export function interpolate<Input extends TensorLike, const Options extends InterpolateOptions>(
  input: Input,
  options: Checked<
    | InterpolateRule<"interpolate", SizesOf<Input>, DTypeOf<Input>, Options>
    | CheckKeys<"interpolate", Options, InterpolateOptions, Input>,
    Options
  >,
): Result<InterpolateRule<"interpolate", SizesOf<Input>, DTypeOf<Input>, Options>, DTypeOf<Input>>;
export function interpolate(...values: unknown[]): unknown {
  return call<typeof interpolate>("interpolate", ops.interpolate, values);
}

/**
 * Spreads channels out over space. `[..., channels × factor², height, width]` gives
 * `[..., channels, height × factor, width × factor]`.
 *
 * @example
 * ```ts
 * pixelShuffle(randn([8, 12, 5, 7]), 2); // Tensor<[8, 3, 10, 14], "float32">
 * ```
 */
export function pixelShuffle<Input extends TensorLike, Factor extends number>(
  input: Input,
  factor: Checked<PixelShuffleRule<"pixelShuffle", SizesOf<Input>, AsSetting<Factor, Input>>, Factor>,
): Result<PixelShuffleRule<"pixelShuffle", SizesOf<Input>, AsSetting<Factor, Input>>, DTypeOf<Input>>;
export function pixelShuffle(...values: unknown[]): unknown {
  return call<typeof pixelShuffle>("pixelShuffle", ops.pixelShuffle, values);
}

/** The options of `gridSample`. */
export interface GridSampleOptions {
  /** How to read between pixels. The default is `"bilinear"`, which for volumes is trilinear. `"nearest"` gives the grid no gradient. */
  readonly mode?: "bilinear" | "nearest" | "bicubic" | undefined;
  /** What lies outside the input. The default is `"zeros"`. */
  readonly paddingMode?: "zeros" | "border" | "reflection" | undefined;
  /** Whether -1 and 1 are the centres of the corner pixels, and not their edges. The default is `false`. */
  readonly alignCorners?: boolean | undefined;
}

/**
 * Reads images at the points of a grid, each `(x, y)` from -1 to 1. `[batch, channels, height, width]` and a grid of
 * `[batch, rows, columns, 2]` give `[batch, channels, rows, columns]`. Volumes have one more axis, and `(x, y, z)`.
 *
 * @example
 * ```ts
 * gridSample(randn([8, 3, 32, 32]), rand([8, 5, 7, 2])); // Tensor<[8, 3, 5, 7], "float32">
 * ```
 */
export function gridSample<Input extends TensorLike, Grid extends TensorLike>(
  input: FloatInput<"gridSample", Input>,
  grid: Checked<
    | GridSampleRule<SizesOf<Input>, SizesOf<Grid>>
    | CheckParameterDType<"gridSample", "grid", DTypeOf<Grid>, DTypeOf<Input>>,
    Grid
  >,
  options?: GridSampleOptions,
): Result<GridSampleRule<SizesOf<Input>, SizesOf<Grid>>, DTypeOf<Input>>;
export function gridSample(...values: unknown[]): unknown {
  return call<typeof gridSample>("gridSample", sampling.gridSample, values);
}
