// The losses as layers, which hold their options.
import type { KnownOptions } from "../../../types/core/arguments.js";
import type { Checked } from "../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../types/core/tensor-like.js";
import type { TensorOption } from "../../../types/rules/core/parameter.js";
import type { PromoteRule } from "../../../types/rules/core/promote.js";
import type { CheckClassWeight, CheckedClasses, Losses } from "../../../types/rules/loss/classes.js";
import type { CheckLossWeights, CheckTargetShape, ReducedLoss } from "../../../types/rules/loss/loss.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkOptions, expectTensor } from "../../ops/arguments.js";
import type { CrossEntropyOptions } from "../../ops/loss/api/classes.js";
import type {
  BinaryCrossEntropyOptions,
  HuberLossOptions,
  KlDivOptions,
  LossOptions,
  SmoothL1LossOptions,
} from "../../ops/loss/api/losses.js";
import { crossEntropy, nllLoss } from "../../ops/loss/cross-entropy.js";
import * as losses from "../../ops/loss/losses.js";
import { LOSS_OPTIONS } from "../../ops/loss/options.js";
import type { FloatInput } from "../../ops/network/api/floats.js";
import { typed } from "../../ops/seam.js";
import type { Result } from "../../tensor/tensor.js";
import { Module } from "../module.js";
import { buffer } from "../parameter.js";

type Loss = (prediction: unknown, target: unknown, options: object) => RawTensor;

/** The options may be left out only where the layer's type names none. */
type Given<Name extends string, Options, Known> =
  | [options: KnownOptions<Name, Options, Known, Options>]
  | (undefined extends Options ? [] : never);

class LossLayer<Options> extends Module {
  /** The option `weight`, as a buffer. */
  readonly weight: TensorOption<Options, "weight", this>;
  /** The option `posWeight`, as a buffer. */
  readonly pos_weight: TensorOption<Options, "posWeight", this>;
  readonly #loss: Loss;
  readonly #settings: object;

  constructor(name: string, loss: Loss, known: readonly string[], options: unknown) {
    super();
    checkOptions(name, options, known);
    const { weight, posWeight, ...settings }: Record<string, unknown> = typed(options ?? {});
    [this.weight, this.pos_weight] = typed(
      [weight, posWeight].map((given) =>
        given === undefined ? given : buffer<TensorLike>(typed(expectTensor(name, given))),
      ),
    );
    this.#loss = loss;
    this.#settings = settings;
  }

  protected compute(prediction: unknown, target: unknown): RawTensor {
    const factors = Object.entries({ weight: this.weight, posWeight: this.pos_weight });
    const held = Object.fromEntries(factors.filter(([, value]) => value !== undefined));
    return this.#loss(prediction, target, { ...this.#settings, ...held });
  }
}

class ElementwiseLossLayer<Operation extends string, Options> extends LossLayer<Options> {
  /** The loss of `prediction` against a `target` of the same shape. */
  forward<Prediction extends TensorLike, Target extends TensorLike>(
    prediction: FloatInput<Operation, Prediction>,
    target: Checked<
      | CheckTargetShape<Operation, SizesOf<Prediction>, SizesOf<Target>>
      | CheckLossWeights<Operation, Options, Prediction>,
      Target
    >,
  ): Result<
    ReducedLoss<SizesOf<Prediction>, Options, Prediction>,
    PromoteRule<DTypeOf<Prediction>, DTypeOf<Target>>
  > {
    return typed(this.compute(prediction, target));
  }
}

class ClassLossLayer<Operation extends string, Options> extends LossLayer<Options> {
  /** The loss of `[batch, classes, ...]` against the `target` classes. */
  forward<Logits extends TensorLike, Target extends TensorLike>(
    logits: FloatInput<
      Operation,
      Logits,
      Losses<Operation, Logits> | CheckClassWeight<Operation, Options, Logits>
    >,
    target: CheckedClasses<Operation, Logits, Target>,
  ): Result<ReducedLoss<Losses<Operation, Logits>, Options, Logits>, DTypeOf<Logits>> {
    return typed(this.compute(logits, target));
  }
}

/**
 * `mseLoss` as a layer.
 *
 * @example
 * ```ts
 * new MSELoss().forward(randn([8, 2]), randn([8, 2])); // Tensor<[], "float32">
 * ```
 */
export class MSELoss<
  const in out Options extends LossOptions | undefined = undefined,
> extends ElementwiseLossLayer<"mseLoss", Options> {
  constructor(...[options]: Given<"MSELoss", Options, LossOptions>) {
    super("MSELoss", losses.mseLoss, LOSS_OPTIONS.mseLoss, options);
  }
}

/**
 * `l1Loss` as a layer.
 *
 * @example
 * ```ts
 * new L1Loss({ reduction: "none" }).forward(randn([8, 2]), randn([8, 2])); // Tensor<[8, 2], "float32">
 * ```
 */
export class L1Loss<
  const in out Options extends LossOptions | undefined = undefined,
> extends ElementwiseLossLayer<"l1Loss", Options> {
  constructor(...[options]: Given<"L1Loss", Options, LossOptions>) {
    super("L1Loss", losses.l1Loss, LOSS_OPTIONS.l1Loss, options);
  }
}

/**
 * `smoothL1Loss` as a layer.
 *
 * @example
 * ```ts
 * new SmoothL1Loss({ beta: 0.5 }).forward(randn([8, 2]), randn([8, 2])); // Tensor<[], "float32">
 * ```
 */
export class SmoothL1Loss<
  const in out Options extends SmoothL1LossOptions | undefined = undefined,
> extends ElementwiseLossLayer<"smoothL1Loss", Options> {
  constructor(...[options]: Given<"SmoothL1Loss", Options, SmoothL1LossOptions>) {
    super("SmoothL1Loss", losses.smoothL1Loss, LOSS_OPTIONS.smoothL1Loss, options);
  }
}

/**
 * `huberLoss` as a layer.
 *
 * @example
 * ```ts
 * new HuberLoss({ delta: 2 }).forward(randn([8, 2]), randn([8, 2])); // Tensor<[], "float32">
 * ```
 */
export class HuberLoss<
  const in out Options extends HuberLossOptions | undefined = undefined,
> extends ElementwiseLossLayer<"huberLoss", Options> {
  constructor(...[options]: Given<"HuberLoss", Options, HuberLossOptions>) {
    super("HuberLoss", losses.huberLoss, LOSS_OPTIONS.huberLoss, options);
  }
}

/**
 * `klDiv` as a layer.
 *
 * @example
 * ```ts
 * new KLDivLoss({ reduction: "batchmean" }).forward(rand([8, 2]).log(), rand([8, 2])); // Tensor<[], "float32">
 * ```
 */
export class KLDivLoss<
  const in out Options extends KlDivOptions | undefined = undefined,
> extends ElementwiseLossLayer<"klDiv", Options> {
  constructor(...[options]: Given<"KLDivLoss", Options, KlDivOptions>) {
    super("KLDivLoss", losses.klDiv, LOSS_OPTIONS.klDiv, options);
  }
}

/**
 * `binaryCrossEntropy` as a layer.
 *
 * @example
 * ```ts
 * new BCELoss().forward(rand([8, 2]), rand([8, 2])); // Tensor<[], "float32">
 * ```
 */
export class BCELoss<
  const in out Options extends Omit<BinaryCrossEntropyOptions, "posWeight"> | undefined = undefined,
> extends ElementwiseLossLayer<"binaryCrossEntropy", Options> {
  constructor(...[options]: Given<"BCELoss", Options, Omit<BinaryCrossEntropyOptions, "posWeight">>) {
    super("BCELoss", losses.binaryCrossEntropy, LOSS_OPTIONS.binaryCrossEntropy, options);
  }
}

/**
 * `binaryCrossEntropyWithLogits` as a layer.
 *
 * @example
 * ```ts
 * new BCEWithLogitsLoss({ posWeight: ones([2]) }).forward(rand([8, 2]), rand([8, 2])); // Tensor<[], "float32">
 * ```
 */
export class BCEWithLogitsLoss<
  const in out Options extends BinaryCrossEntropyOptions | undefined = undefined,
> extends ElementwiseLossLayer<"binaryCrossEntropyWithLogits", Options> {
  constructor(...[options]: Given<"BCEWithLogitsLoss", Options, BinaryCrossEntropyOptions>) {
    super(
      "BCEWithLogitsLoss",
      losses.binaryCrossEntropyWithLogits,
      LOSS_OPTIONS.binaryCrossEntropyWithLogits,
      options,
    );
  }
}

/**
 * `nllLoss` as a layer.
 *
 * @example
 * ```ts
 * new NLLLoss().forward(randn([4, 10]).logSoftmax(1), randint(10, [4])); // Tensor<[], "float32">
 * ```
 */
export class NLLLoss<
  const in out Options extends Omit<CrossEntropyOptions, "labelSmoothing"> | undefined = undefined,
> extends ClassLossLayer<"nllLoss", Options> {
  constructor(...[options]: Given<"NLLLoss", Options, Omit<CrossEntropyOptions, "labelSmoothing">>) {
    super("NLLLoss", nllLoss, LOSS_OPTIONS.nllLoss, options);
  }
}

/**
 * `crossEntropy` as a layer.
 *
 * @example
 * ```ts
 * new CrossEntropyLoss({ labelSmoothing: 0.1 }).forward(randn([4, 10]), randint(10, [4])); // Tensor<[], "float32">
 * ```
 */
export class CrossEntropyLoss<
  const in out Options extends CrossEntropyOptions | undefined = undefined,
> extends ClassLossLayer<"crossEntropy", Options> {
  constructor(...[options]: Given<"CrossEntropyLoss", Options, CrossEntropyOptions>) {
    super("CrossEntropyLoss", crossEntropy, LOSS_OPTIONS.crossEntropy, options);
  }
}
