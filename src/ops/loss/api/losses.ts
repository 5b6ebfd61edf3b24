import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { PromoteRule } from "../../../../types/rules/core/promote.js";
import type { CheckLossWeights, CheckTargetShape, ReducedLoss } from "../../../../types/rules/loss/loss.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as ops from "../losses.js";

/** The options of every loss. */
export interface LossOptions {
  /** `"mean"`, the default, and `"sum"` give a scalar. `"none"` gives each loss. */
  readonly reduction?: "mean" | "sum" | "none" | undefined;
}

/** The options of `binaryCrossEntropyWithLogits`. Both tensors broadcast to the shape of the logits. */
export interface BinaryCrossEntropyOptions extends LossOptions {
  /** Multiplies each loss. */
  readonly weight?: TensorLike | undefined;
  /** Multiplies the part of each loss that is due to a positive target. */
  readonly posWeight?: TensorLike | undefined;
}

type CheckedTarget<Operation extends string, Prediction, Target> = Checked<
  CheckTargetShape<Operation, SizesOf<Prediction>, SizesOf<Target>>,
  Target
>;

// An optional parameter would hide options that may be `undefined`, and with them a scalar result.
interface ElementwiseLoss<Operation extends string, Known> {
  <Prediction extends TensorLike, Target extends TensorLike>(
    prediction: FloatInput<Operation, Prediction>,
    target: CheckedTarget<Operation, Prediction, Target>,
  ): Result<[], PromoteRule<DTypeOf<Prediction>, DTypeOf<Target>>>;

  <Prediction extends TensorLike, Target extends TensorLike, const Options extends Known | undefined>(
    prediction: FloatInput<Operation, Prediction>,
    target: CheckedTarget<Operation, Prediction, Target>,
    options: Checked<
      CheckKeys<Operation, Options, Known, Prediction> | CheckLossWeights<Operation, Options, Prediction>,
      Options
    >,
  ): Result<
    ReducedLoss<SizesOf<Prediction>, Options, Prediction>,
    PromoteRule<DTypeOf<Prediction>, DTypeOf<Target>>
  >;
}

/**
 * The mean squared difference. Unlike in PyTorch, prediction and target must have equal shapes, since broadcasting
 * `[N, 1]` against `[N]` silently gives the wrong loss.
 *
 * @example
 * ```ts
 * mseLoss(randn([8, 1]), randn([8, 1])); // Tensor<[], "float32">
 * //@ts-expect-error
 * const wrong = () => mseLoss(randn([8, 1]), randn([8]));
 * ```
 */
export const mseLoss: ElementwiseLoss<"mseLoss", LossOptions> = (...values: unknown[]) =>
  call<typeof mseLoss>("mseLoss", ops.mseLoss, values);

/**
 * The cross-entropy of `sigmoid(logits)` against targets from 0 to 1, computed without overflow. The two must have
 * equal shapes. Unlike in PyTorch, the target may also be `bool` or an integer.
 *
 * @example
 * ```ts
 * binaryCrossEntropyWithLogits(randn([8]), rand([8]).round()); // Tensor<[], "float32">
 * ```
 */
export const binaryCrossEntropyWithLogits: ElementwiseLoss<
  "binaryCrossEntropyWithLogits",
  BinaryCrossEntropyOptions
> = (...values: unknown[]) =>
  call<typeof binaryCrossEntropyWithLogits>(
    "binaryCrossEntropyWithLogits",
    ops.binaryCrossEntropyWithLogits,
    values,
  );

/**
 * The cross-entropy of probabilities against targets of the same shape. A value outside 0 to 1 is a `RangeError`, and
 * no loss is above 100. `binaryCrossEntropyWithLogits` is more accurate than this after a sigmoid.
 *
 * @example
 * ```ts
 * binaryCrossEntropy(randn([8]).sigmoid(), ones([8])); // Tensor<[], "float32">
 * ```
 */
export const binaryCrossEntropy: ElementwiseLoss<
  "binaryCrossEntropy",
  Omit<BinaryCrossEntropyOptions, "posWeight">
> = (...values: unknown[]) =>
  call<typeof binaryCrossEntropy>("binaryCrossEntropy", ops.binaryCrossEntropy, values);

/**
 * The mean absolute difference. Prediction and target must have equal shapes.
 *
 * @example
 * ```ts
 * l1Loss(randn([8, 2]), randn([8, 2]), { reduction: "none" }); // Tensor<[8, 2], "float32">
 * ```
 */
export const l1Loss: ElementwiseLoss<"l1Loss", LossOptions> = (...values: unknown[]) =>
  call<typeof l1Loss>("l1Loss", ops.l1Loss, values);

/** The options of `smoothL1Loss`. */
export interface SmoothL1LossOptions extends LossOptions {
  /** The difference below which the loss is quadratic. The default is 1, and 0 gives `l1Loss`. */
  readonly beta?: number | undefined;
}

/**
 * `l1Loss` with its corner rounded: `d² / (2 × beta)` for a difference below `beta`, and `|d| - beta / 2` beyond.
 *
 * @example
 * ```ts
 * smoothL1Loss(randn([8, 4]), randn([8, 4]), { beta: 0.5 }); // Tensor<[], "float32">
 * ```
 */
export const smoothL1Loss: ElementwiseLoss<"smoothL1Loss", SmoothL1LossOptions> = (...values: unknown[]) =>
  call<typeof smoothL1Loss>("smoothL1Loss", ops.smoothL1Loss, values);

/** The options of `huberLoss`. */
export interface HuberLossOptions extends LossOptions {
  /** The difference below which the loss is quadratic. It is above 0, and 1 by default. */
  readonly delta?: number | undefined;
}

/**
 * `d² / 2` for a difference below `delta`, and `delta × (|d| - delta / 2)` beyond.
 *
 * @example
 * ```ts
 * huberLoss(randn([8, 4]), randn([8, 4]), { delta: 2 }); // Tensor<[], "float32">
 * ```
 */
export const huberLoss: ElementwiseLoss<"huberLoss", HuberLossOptions> = (...values: unknown[]) =>
  call<typeof huberLoss>("huberLoss", ops.huberLoss, values);

/** The options of `klDiv`. */
export interface KlDivOptions {
  /** `"batchmean"` divides the sum by the first size, which gives the divergence as it is defined. The default is `"mean"`. */
  readonly reduction?: LossOptions["reduction"] | "batchmean";
  /** Whether the target holds logarithms too. The default is `false`. */
  readonly logTarget?: boolean | undefined;
}

/**
 * The Kullback-Leibler divergence, `target × (log(target) - prediction)`, where the prediction holds log-probabilities.
 *
 * @example
 * ```ts
 * const [student, teacher] = [randn([8, 10]).logSoftmax(1), randn([8, 10]).softmax(1)];
 * klDiv(student, teacher, { reduction: "batchmean" }); // Tensor<[], "float32">
 * ```
 */
export const klDiv: ElementwiseLoss<"klDiv", KlDivOptions> = (...values: unknown[]) =>
  call<typeof klDiv>("klDiv", ops.klDiv, values);
