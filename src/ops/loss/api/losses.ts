import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckParameter, TensorOption } from "../../../../types/rules/core/parameter.js";
import type { PromoteRule } from "../../../../types/rules/core/promote.js";
import type {
  CheckClassTarget,
  CheckLossWeight,
  CheckTargetShape,
  ClassesOf,
  ReducedLoss,
  WithoutClasses,
} from "../../../../types/rules/loss/loss.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as classes from "../cross-entropy.js";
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

/** The options of `crossEntropy`. */
export interface CrossEntropyOptions extends LossOptions {
  /** How much each class counts, as `[classes]`. It gets no gradient. */
  readonly weight?: TensorLike | undefined;
  /** A class index that gives no loss and does not count toward the mean. The default is -100. */
  readonly ignoreIndex?: number | undefined;
  /** The share of each target, from 0 to 1, that is spread evenly over all classes. The default is 0. */
  readonly labelSmoothing?: number | undefined;
}

type CheckedTarget<Operation extends string, Prediction, Target> = Checked<
  CheckTargetShape<Operation, SizesOf<Prediction>, SizesOf<Target>>,
  Target
>;

// Here and below, an optional parameter would hide options that may be `undefined`, and with them a scalar result.
interface ElementwiseLoss<Operation extends string, Known> {
  <Prediction extends TensorLike, Target extends TensorLike>(
    prediction: FloatInput<Operation, Prediction>,
    target: CheckedTarget<Operation, Prediction, Target>,
  ): Result<[], PromoteRule<DTypeOf<Prediction>, DTypeOf<Target>>>;

  <Prediction extends TensorLike, Target extends TensorLike, const Options extends Known | undefined>(
    prediction: FloatInput<Operation, Prediction>,
    target: CheckedTarget<Operation, Prediction, Target>,
    options: Checked<
      | CheckKeys<Operation, Options, Known, Prediction>
      | CheckLossWeight<Operation, "weight", TensorOption<Options, "weight", Prediction>, Prediction>
      | CheckLossWeight<Operation, "posWeight", TensorOption<Options, "posWeight", Prediction>, Prediction>,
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

type Losses<Logits> = WithoutClasses<"crossEntropy", SizesOf<Logits>>;

interface CrossEntropy {
  <Logits extends TensorLike, Target extends TensorLike>(
    logits: FloatInput<"crossEntropy", Logits, Losses<Logits>>,
    target: Checked<CheckClassTarget<"crossEntropy", Logits, Target>, Target>,
  ): Result<[], DTypeOf<Logits>>;

  <
    Logits extends TensorLike,
    Target extends TensorLike,
    const Options extends CrossEntropyOptions | undefined,
  >(
    logits: FloatInput<"crossEntropy", Logits, Losses<Logits>>,
    target: Checked<CheckClassTarget<"crossEntropy", Logits, Target>, Target>,
    options: Checked<
      | CheckKeys<"crossEntropy", Options, CrossEntropyOptions, Logits>
      | CheckParameter<
          "crossEntropy",
          "weight",
          TensorOption<Options, "weight", Logits>,
          ClassesOf<SizesOf<Logits>>,
          Logits
        >,
      Options
    >,
  ): Result<ReducedLoss<Losses<Logits>, Options, Logits>, DTypeOf<Logits>>;
}

/**
 * The cross-entropy of `softmax(logits)`. Logits are `[batch, classes, ...]` or `[classes]`. An integer target holds
 * class indices and has that shape without the classes; a float target holds probabilities and has all of it.
 *
 * @example
 * ```ts
 * const labels = tensor([3, 0, 9, 1], { dtype: "int64" });
 * crossEntropy(randn([4, 10]), labels); // Tensor<[], "float32">
 * crossEntropy(randn([4, 10]), labels, { reduction: "none" }); // Tensor<[4], "float32">
 * ```
 */
export const crossEntropy: CrossEntropy = (...values: unknown[]) =>
  call<typeof crossEntropy>("crossEntropy", classes.crossEntropy, values);
