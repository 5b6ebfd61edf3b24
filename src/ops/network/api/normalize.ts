import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { Checked, Fail } from "../../../../types/core/fail.js";
import type { SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckParameter, TensorOption } from "../../../../types/rules/core/parameter.js";
import type { ChannelsOf, LayerNormRule } from "../../../../types/rules/network/linear.js";
import type { Shape } from "../../../../types/shape.js";
import { call } from "../../seam.js";
import type { FloatInput } from "./floats.js";
import * as channelOps from "../batch-norm.js";
import * as ops from "../normalize.js";

/** The options of `layerNorm`. */
export interface LayerNormOptions {
  /** Multiplies the normalized values. */
  readonly weight?: TensorLike | undefined;
  /** Is added last. */
  readonly bias?: TensorLike | undefined;
  /** Is added to the variance, against division by 0. The default is 1e-5. */
  readonly eps?: number | undefined;
}

type CheckedOptions<Operation extends string, Options, Known, Expected, Input> = Checked<
  | CheckKeys<Operation, Options, Known, Input>
  | CheckParameter<Operation, "weight", TensorOption<Options, "weight", Input>, Expected, Input>
  | CheckParameter<Operation, "bias", TensorOption<Options, "bias", Input>, Expected, Input>,
  Options
>;

/**
 * Gives the last axes, whose sizes must be `shape`, a mean of 0 and a variance of 1. Then it applies the weight and
 * bias, which have that shape too. Keeps the input's shape.
 *
 * @example
 * ```ts
 * layerNorm(randn([2, 4, 16]), [16], { weight: ones([16]), bias: zeros([16]) }); // Tensor<[2, 4, 16], "float32">
 * ```
 */
export function layerNorm<
  Input extends TensorLike,
  const Normalized extends Shape,
  Options extends LayerNormOptions | undefined = undefined,
>(
  input: FloatInput<"layerNorm", Input>,
  shape: Checked<LayerNormRule<"layerNorm", SizesOf<Input>, Box<Normalized, Input>>, Normalized>,
  options?: CheckedOptions<"layerNorm", Options, LayerNormOptions, Box<Normalized, Input>, Input>,
): Input;
export function layerNorm(...values: unknown[]): unknown {
  return call<typeof layerNorm>("layerNorm", ops.layerNorm, values, 3);
}

/** The options of `batchNorm`. */
export interface BatchNormOptions extends LayerNormOptions {
  /** Uses this batch's statistics, and updates the running ones in place. The default is `false`. */
  readonly training?: boolean | undefined;
  /** How far the running statistics move toward this batch's, from 0 to 1. The default is 0.1. */
  readonly momentum?: number | undefined;
}

type PerChannel<Input> = Exclude<ChannelsOf<"batchNorm", SizesOf<Input>>, Fail>;

/**
 * Normalizes each channel of `[batch, channels, ...]` over all the other axes. The running statistics, the weight
 * and the bias are `[channels]`; in training the statistics may be `undefined`. Keeps the input's shape.
 *
 * @example
 * ```ts
 * const [mean, variance] = [zeros([3]), ones([3])];
 * batchNorm(randn([8, 3, 4, 4]), mean, variance, { training: true }); // Tensor<[8, 3, 4, 4], "float32">
 * ```
 */
export function batchNorm<
  Input extends TensorLike,
  Mean extends TensorLike | undefined,
  Variance extends TensorLike | undefined,
  Options extends BatchNormOptions | undefined = undefined,
>(
  input: FloatInput<"batchNorm", Input, ChannelsOf<"batchNorm", SizesOf<Input>>>,
  runningMean: Checked<CheckParameter<"batchNorm", "running mean", Mean, PerChannel<Input>, Input>, Mean>,
  runningVar: Checked<
    CheckParameter<"batchNorm", "running variance", Variance, PerChannel<Input>, Input>,
    Variance
  >,
  options?: CheckedOptions<"batchNorm", Options, BatchNormOptions, PerChannel<Input>, Input>,
): Input;
export function batchNorm(...values: unknown[]): unknown {
  return call<typeof batchNorm>("batchNorm", channelOps.batchNorm, values, 4);
}
