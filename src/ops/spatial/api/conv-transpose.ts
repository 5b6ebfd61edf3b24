import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CheckParameter,
  CheckParameterDType,
  TensorOption,
} from "../../../../types/rules/core/parameter.js";
import type { ConvTransposeRule, TransposeBiasOf } from "../../../../types/rules/spatial/conv-transpose.js";
import type { Extent, SpatialRank } from "../../../../types/rules/spatial/window.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as ops from "../conv-transpose.js";

/** The options of a transposed convolution over `Rank` axes: those of the convolution whose shape it undoes. */
export interface ConvTransposeOptions<Rank extends SpatialRank = 2> {
  /** One number for each output channel, which is added to it. */
  readonly bias?: TensorLike | undefined;
  /** How far apart the copies of the kernel are placed. The default is 1. */
  readonly stride?: Extent<Rank> | undefined;
  /** Is cut from both ends of the result. The default is 0. */
  readonly padding?: Extent<Rank> | undefined;
  /** Lengthens the far end of the result. It is below the stride or the dilation, and 0 by default. */
  readonly outputPadding?: Extent<Rank> | undefined;
  /** The distance between the elements of the kernel. The default is 1. */
  readonly dilation?: Extent<Rank> | undefined;
  /** Splits the input and output channels into this many groups that do not mix. The default is 1. */
  readonly groups?: number | undefined;
}

type Name<Rank extends SpatialRank> = `convTranspose${Rank}d`;

type Outcome<Rank extends SpatialRank, Input, Weight, Options> = ConvTransposeRule<
  Name<Rank>,
  Rank,
  SizesOf<Input>,
  SizesOf<Weight>,
  Options
>;

type CheckedWeight<Rank extends SpatialRank, Input, Weight, Options> = Checked<
  | Outcome<Rank, Input, Weight, Options>
  | CheckParameterDType<Name<Rank>, "weight", DTypeOf<Weight>, DTypeOf<Input>>,
  Weight
>;

// An optional parameter would hide options that may be `undefined`, and the sizes would then be false.
interface ConvTranspose<Rank extends SpatialRank> {
  <Input extends TensorLike, Weight extends TensorLike>(
    input: FloatInput<Name<Rank>, Input>,
    weight: CheckedWeight<Rank, Input, Weight, undefined>,
  ): Result<Outcome<Rank, Input, Weight, undefined>, DTypeOf<Input>>;

  <
    Input extends TensorLike,
    Weight extends TensorLike,
    const Options extends ConvTransposeOptions<Rank> | undefined,
  >(
    input: FloatInput<Name<Rank>, Input>,
    weight: CheckedWeight<Rank, Input, Weight, Options>,
    options: Checked<
      | CheckKeys<Name<Rank>, Options, ConvTransposeOptions, Input>
      | CheckParameter<
          Name<Rank>,
          "bias",
          TensorOption<Options, "bias", Input>,
          TransposeBiasOf<SizesOf<Weight>, Options>,
          Input
        >,
      Options
    >,
  ): Result<Outcome<Rank, Input, Weight, Options>, DTypeOf<Input>>;
}

/**
 * `convTranspose2d` along one axis. `[batch?, in, length]` and a weight of `[in, out, kernel]` give
 * `[batch?, out × groups, newLength]`.
 *
 * @example
 * ```ts
 * convTranspose1d(randn([8, 16, 24]), randn([16, 2, 8]), { stride: 4 }); // Tensor<[8, 2, 100], "float32">
 * ```
 */
export const convTranspose1d: ConvTranspose<1> = (...values: unknown[]) =>
  call<typeof convTranspose1d>("convTranspose1d", ops.convTranspose1d, values, 3);

/**
 * Adds up a copy of the kernel for each pixel, which undoes what `conv2d` does to a shape. `[batch?, in, height, width]`
 * and a weight of `[in, out, kernelHeight, kernelWidth]` give `[batch?, out × groups, rows, columns]`. Each size becomes
 * `(size - 1) × stride - 2 × padding + dilation × (kernel - 1) + outputPadding + 1`.
 *
 * @example
 * ```ts
 * const weight = randn([16, 3, 4, 4]);
 * convTranspose2d(randn([8, 16, 7, 7]), weight, { stride: 2, padding: 1 }); // Tensor<[8, 3, 14, 14], "float32">
 * ```
 */
export const convTranspose2d: ConvTranspose<2> = (...values: unknown[]) =>
  call<typeof convTranspose2d>("convTranspose2d", ops.convTranspose2d, values, 3);
