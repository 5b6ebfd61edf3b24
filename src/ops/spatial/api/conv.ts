import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CheckParameter,
  CheckParameterDType,
  TensorOption,
} from "../../../../types/rules/core/parameter.js";
import type { BiasOf } from "../../../../types/rules/network/linear.js";
import type { ConvRule } from "../../../../types/rules/spatial/conv.js";
import type { EachAxis, SpatialRank } from "../../../../types/rules/spatial/window.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as ops from "../conv.js";

/** The options of a convolution over `Rank` axes. A setting is one number, or a list with one for each of them. */
export interface ConvOptions<Rank extends SpatialRank = 2> {
  /** One number for each output channel, which is added to it. */
  readonly bias?: TensorLike | undefined;
  /** How far the window moves at each step. The default is 1. */
  readonly stride?: number | Readonly<EachAxis<number, Rank>> | undefined;
  /** Zeros added at both ends. `"same"` keeps the size, and needs a stride of 1. The default is 0, or `"valid"`. */
  readonly padding?: number | Readonly<EachAxis<number, Rank>> | "same" | "valid" | undefined;
  /** The distance between the elements of a window. The default is 1. */
  readonly dilation?: number | Readonly<EachAxis<number, Rank>> | undefined;
  /** Splits the input and output channels into this many groups that do not mix. The default is 1. */
  readonly groups?: number | undefined;
}

type Outcome<Rank extends SpatialRank, Input, Weight, Options> = ConvRule<
  `conv${Rank}d`,
  Rank,
  SizesOf<Input>,
  SizesOf<Weight>,
  Options
>;

type CheckedWeight<Rank extends SpatialRank, Input, Weight, Options> = Checked<
  | Outcome<Rank, Input, Weight, Options>
  | CheckParameterDType<`conv${Rank}d`, "weight", DTypeOf<Weight>, DTypeOf<Input>>,
  Weight
>;

// An optional parameter would hide options that may be `undefined`, and the sizes would then be false.
interface Conv<Rank extends SpatialRank> {
  <Input extends TensorLike, Weight extends TensorLike>(
    input: FloatInput<`conv${Rank}d`, Input>,
    weight: CheckedWeight<Rank, Input, Weight, undefined>,
  ): Result<Outcome<Rank, Input, Weight, undefined>, DTypeOf<Input>>;

  <Input extends TensorLike, Weight extends TensorLike, const Options extends ConvOptions<Rank> | undefined>(
    input: FloatInput<`conv${Rank}d`, Input>,
    weight: CheckedWeight<Rank, Input, Weight, Options>,
    options: Checked<
      | CheckKeys<`conv${Rank}d`, Options, ConvOptions, Input>
      | CheckParameter<
          `conv${Rank}d`,
          "bias",
          TensorOption<Options, "bias", Input>,
          BiasOf<SizesOf<Weight>>,
          Input
        >,
      Options
    >,
  ): Result<Outcome<Rank, Input, Weight, Options>, DTypeOf<Input>>;
}

/**
 * Slides filters along a signal. `[batch?, in × groups, length]` and a weight of `[out, in, kernel]` give
 * `[batch?, out, windows]`, counted as in `conv2d`.
 *
 * @example
 * ```ts
 * conv1d(randn([8, 2, 100]), randn([16, 2, 5]), { stride: 2 }); // Tensor<[8, 16, 48], "float32">
 * ```
 */
export const conv1d: Conv<1> = (...values: unknown[]) => call<typeof conv1d>("conv1d", ops.conv1d, values, 3);

/**
 * Slides filters over images. `[batch?, in × groups, height, width]` and a weight of `[out, in, kernelHeight,
 * kernelWidth]` give `[batch?, out, rows, columns]`. Along each axis there are
 * `floor((size + 2 × padding - dilation × (kernel - 1) - 1) / stride) + 1` windows.
 *
 * Sizes and settings may be symbols, and then give that formula.
 *
 * Larger 3 × 3 convolutions in `float32` use Winograd's method, where an infinite input gives NaN.
 *
 * @example
 * ```ts
 * const images = randn([8, 3, 32, 32]);
 * conv2d(images, randn([16, 3, 5, 5])); // Tensor<[8, 16, 28, 28], "float32">
 * conv2d(images, randn([16, 3, 3, 3]), { stride: [2, 1], padding: 1 }); // Tensor<[8, 16, 16, 32], "float32">
 * ```
 */
export const conv2d: Conv<2> = (...values: unknown[]) => call<typeof conv2d>("conv2d", ops.conv2d, values, 3);

/**
 * Slides filters through volumes. `[batch?, in × groups, depth, height, width]` and a weight of `[out, in, …kernel]`
 * give `[batch?, out, …windows]`, counted as in `conv2d`.
 *
 * @example
 * ```ts
 * conv3d(randn([2, 3, 8, 16, 16]), randn([4, 3, 3, 3, 3]), { stride: [1, 2, 2] }); // Tensor<[2, 4, 6, 7, 7], "float32">
 * ```
 */
export const conv3d: Conv<3> = (...values: unknown[]) => call<typeof conv3d>("conv3d", ops.conv3d, values, 3);
