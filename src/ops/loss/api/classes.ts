import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckClassWeight, CheckedClasses, Losses } from "../../../../types/rules/loss/classes.js";
import type { ReducedLoss } from "../../../../types/rules/loss/loss.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import type { LossOptions } from "./losses.js";
import * as ops from "../cross-entropy.js";

/** The options of `crossEntropy`. */
export interface CrossEntropyOptions extends LossOptions {
  /** How much each class counts, as `[classes]`. It gets no gradient. */
  readonly weight?: TensorLike | undefined;
  /** A class index that gives no loss and does not count toward the mean. The default is -100. */
  readonly ignoreIndex?: number | undefined;
  /** The share of each target, from 0 to 1, that is spread evenly over all classes. The default is 0. */
  readonly labelSmoothing?: number | undefined;
}

// An optional parameter would hide options that may be `undefined`, and with them a scalar result.
interface ClassLoss<Operation extends string, Known> {
  <Logits extends TensorLike, Target extends TensorLike>(
    logits: FloatInput<Operation, Logits, Losses<Operation, Logits>>,
    target: CheckedClasses<Operation, Logits, Target>,
  ): Result<[], DTypeOf<Logits>>;

  <Logits extends TensorLike, Target extends TensorLike, const Options extends Known | undefined>(
    logits: FloatInput<Operation, Logits, Losses<Operation, Logits>>,
    target: CheckedClasses<Operation, Logits, Target>,
    options: Checked<
      CheckKeys<Operation, Options, Known, Logits> | CheckClassWeight<Operation, Options, Logits>,
      Options
    >,
  ): Result<ReducedLoss<Losses<Operation, Logits>, Options, Logits>, DTypeOf<Logits>>;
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
export const crossEntropy: ClassLoss<"crossEntropy", CrossEntropyOptions> = (...values: unknown[]) =>
  call<typeof crossEntropy>("crossEntropy", ops.crossEntropy, values);

/**
 * Minus the log-probability of each target class: `crossEntropy` without its `logSoftmax`. The target holds indices.
 *
 * @example
 * ```ts
 * nllLoss(randn([4, 10]).logSoftmax(1), randint(10, [4])); // Tensor<[], "float32">
 * ```
 */
export const nllLoss: ClassLoss<"nllLoss", Omit<CrossEntropyOptions, "labelSmoothing">> = (
  ...values: unknown[]
) => call<typeof nllLoss>("nllLoss", ops.nllLoss, values);
