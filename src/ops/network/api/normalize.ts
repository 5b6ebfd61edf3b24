import type { CheckKeys, KnownOptions } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { Checked, Fail } from "../../../../types/core/fail.js";
import type { SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { ResolveAxis } from "../../../../types/rules/core/axis.js";
import type {
  CheckParameter,
  OptionOf,
  SizeOption,
  TensorOption,
} from "../../../../types/rules/core/parameter.js";
import type {
  ChannelsOf,
  CheckChannelGroups,
  CheckSeveralPerChannel,
  LayerNormRule,
} from "../../../../types/rules/network/normalize.js";
import type { AsSetting } from "../../../../types/rules/spatial/window.js";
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

type CheckedOptions<Operation extends string, Options, Known, Expected, Input, Checks = never> = Checked<
  | Checks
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

type PerChannel<Input> = Exclude<ChannelsOf<"", SizesOf<Input>>, Fail>;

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

/** The options of `rmsNorm`. */
export interface RmsNormOptions {
  /** Multiplies the normalized values. */
  readonly weight?: TensorLike | undefined;
  /** Is added to the mean square. The default is the dtype's machine epsilon. */
  readonly eps?: number | undefined;
}

/**
 * Divides the last axes, whose sizes must be `shape`, by their root mean square. Then it applies the weight, which
 * has that shape too. Keeps the input's shape.
 *
 * @example
 * ```ts
 * rmsNorm(randn([2, 4, 16]), [16], { weight: ones([16]), eps: 1e-6 }); // Tensor<[2, 4, 16], "float32">
 * ```
 */
export function rmsNorm<
  Input extends TensorLike,
  const Normalized extends Shape,
  Options extends RmsNormOptions | undefined = undefined,
>(
  input: FloatInput<"rmsNorm", Input>,
  shape: Checked<LayerNormRule<"rmsNorm", SizesOf<Input>, Box<Normalized, Input>>, Normalized>,
  options?: CheckedOptions<"rmsNorm", Options, RmsNormOptions, Box<Normalized, Input>, Input>,
): Input;
export function rmsNorm(...values: unknown[]): unknown {
  return call<typeof rmsNorm>("rmsNorm", ops.rmsNorm, values, 3);
}

/**
 * Splits the channels of `[batch, channels, ...]` into equal groups, and gives each group of each example a mean of 0
 * and a variance of 1. The weight and the bias are `[channels]`. Keeps the input's shape.
 *
 * @example
 * ```ts
 * groupNorm(randn([8, 32, 4, 4]), 8, { weight: ones([32]) }); // Tensor<[8, 32, 4, 4], "float32">
 * //@ts-expect-error
 * const wrong = () => groupNorm(randn([8, 32, 4, 4]), 5);
 * ```
 */
export function groupNorm<
  Input extends TensorLike,
  Groups extends number,
  Options extends LayerNormOptions | undefined = undefined,
>(
  input: FloatInput<"groupNorm", Input, ChannelsOf<"groupNorm", SizesOf<Input>>>,
  groups: Checked<CheckChannelGroups<"groupNorm", SizesOf<Input>, AsSetting<Groups, Input>>, Groups>,
  options?: CheckedOptions<"groupNorm", Options, LayerNormOptions, PerChannel<Input>, Input>,
): Input;
export function groupNorm(...values: unknown[]): unknown {
  return call<typeof groupNorm>("groupNorm", ops.groupNorm, values, 3);
}

/** The options of `instanceNorm`. Each tensor is `[channels]`. */
export interface InstanceNormOptions extends LayerNormOptions {
  /** Is updated in place, or used if `useInputStats` is `false`. */
  readonly runningMean?: TensorLike | undefined;
  /** The same for the variance. */
  readonly runningVar?: TensorLike | undefined;
  /** With `false`, the running statistics stand in for the input's own. The default is `true`. */
  readonly useInputStats?: boolean | undefined;
  /** How far the running statistics move toward this batch's, from 0 to 1. The default is 0.1. */
  readonly momentum?: number | undefined;
}

type CheckRunning<Role extends string, Key, Options, Input> = CheckParameter<
  "instanceNorm",
  Role,
  TensorOption<Options, Key, Input>,
  PerChannel<Input>,
  Input
>;

/**
 * Gives each channel of each example in `[batch, channels, ...]` a mean of 0 and a variance of 1. Keeps the shape.
 *
 * @example
 * ```ts
 * instanceNorm(randn([8, 3, 4, 4])); // Tensor<[8, 3, 4, 4], "float32">
 * ```
 */
export function instanceNorm<
  Input extends TensorLike,
  Options extends InstanceNormOptions | undefined = undefined,
>(
  input: FloatInput<
    "instanceNorm",
    Input,
    | ChannelsOf<"instanceNorm", SizesOf<Input>>
    | (false extends OptionOf<Options, "useInputStats", true, boolean, Input>
        ? never
        : CheckSeveralPerChannel<"instanceNorm", SizesOf<Input>>)
  >,
  options?: CheckedOptions<
    "instanceNorm",
    Options,
    InstanceNormOptions,
    PerChannel<Input>,
    Input,
    | CheckRunning<"running mean", "runningMean", Options, Input>
    | CheckRunning<"running variance", "runningVar", Options, Input>
  >,
): Input;
export function instanceNorm(...values: unknown[]): unknown {
  return call<typeof instanceNorm>("instanceNorm", channelOps.instanceNorm, values, 2);
}

/** The options of `normalize`. */
export interface NormalizeOptions {
  /** The axis along which the vectors lie. The default is 1. */
  readonly dim?: number | undefined;
  /** The order of the norm. The default is 2. */
  readonly p?: number | undefined;
  /** The least that a vector is divided by. The default is 1e-12. */
  readonly eps?: number | undefined;
}

/**
 * Divides each vector along an axis by its norm, so that its length is 1. Keeps the shape.
 *
 * @example
 * ```ts
 * normalize(randn([8, 64]), { dim: -1 }); // Tensor<[8, 64], "float32">
 * ```
 */
export function normalize<
  Input extends TensorLike,
  const Options extends NormalizeOptions | undefined = undefined,
>(
  input: FloatInput<
    "normalize",
    Input,
    ResolveAxis<"normalize", SizesOf<Input>, AsSetting<SizeOption<Options, "dim", 1, Input>, Input>>
  >,
  options?: KnownOptions<"normalize", Options, NormalizeOptions, Input>,
): Input;
export function normalize(...values: unknown[]): unknown {
  return call<typeof normalize>("normalize", ops.normalize, values);
}
