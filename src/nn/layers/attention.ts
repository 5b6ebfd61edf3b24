// oxlint-disable typescript/no-unsafe-declaration-merging
import type { Checked } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { AttentionLayerRule, WeightsOf } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type {
  CheckContext,
  CheckHeads,
  CheckPaddingMask,
  CheckScoreMask,
} from "../../../types/rules/nn/attention.js";
import type { Times } from "../../../types/size/operators.js";
import type { BoxSize } from "../../../types/size/size.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount, readFlag } from "../../ops/arguments.js";
import { zero_ } from "../../ops/elementwise/overwrite.js";
import { noGrad } from "../../ops/gradients/gradients.js";
import { scaledDotProductAttention } from "../../ops/network/attention.js";
import { linear } from "../../ops/network/linear.js";
import { typed } from "../../ops/seam.js";
import { checkSetting } from "../../ops/spatial/rules/window.js";
import { transpose } from "../../ops/view/axes.js";
import { chunk } from "../../ops/view/parts.js";
import { flatten, unflatten } from "../../ops/view/reshape.js";
import type { Tensor } from "../../tensor/tensor.js";
import { checkMasks, combineMasks, readContext } from "../attention-inputs.js";
import { constantParameter, xavierParameter } from "../initialise.js";
import { Module } from "../module.js";
import { checkHeads } from "../rules/attention.js";
import { checkSequence } from "../rules/layers.js";
import type { Bias, NoOptions } from "./biased.js";
import {
  expectInput,
  guardParameters,
  type Output,
  type WeightDType,
  weightDType,
  type WeightOptions,
} from "./common.js";
import { Linear } from "./linear.js";

const NAME = "MultiheadAttention";

/** Options for building a `MultiheadAttention`. */
export interface MultiheadAttentionOptions<
  Element extends FloatDType = "float32",
> extends WeightOptions<Element> {
  /** Whether the projections learn a bias. On by default. */
  readonly bias?: boolean | undefined;
  /** The probability of dropping an attention weight in training; 0 by default. */
  readonly dropout?: number | undefined;
}

/** Options for one call of `MultiheadAttention`. */
export interface AttendOptions<Context, ScoreMask, PaddingMask> {
  /** Where the keys and values come from, `[..., keys, Width]`. By default that is the input itself. */
  readonly context?: Context;
  /** `[length, keys]`, or `[batch × heads, length, keys]`. `true` forbids a pair, as in PyTorch's layer; a float is added to its score. */
  readonly attnMask?: ScoreMask;
  /** `[..., keys]`. `true` hides a key from every query; a float is added to its scores. */
  readonly keyPaddingMask?: PaddingMask;
  /** Lets each position attend only to itself and those before it. Unlike in PyTorch, it needs no mask. */
  readonly isCausal?: boolean | undefined;
}

/** The parameter for a number of heads, which must divide `Width`. */
export type HeadCount<Layer extends string, Width, Heads, Gate> = Checked<
  CheckHeads<Layer, BoxSize<Width, Gate>, BoxSize<Heads, Gate>>,
  Heads
>;

/**
 * Attention with several heads over `[..., length, Width]`, batch first. Its weights are those of PyTorch's
 * layer, but `forward` takes one tensor and returns only the output, without the attention weights.
 *
 * @example
 * ```ts
 * const attention = new MultiheadAttention(64, 4);
 * attention.forward(randn([2, 5, 64]), { isCausal: true }); // Tensor<[2, 5, 64], "float32">
 * attention.forward(randn([2, 5, 64]), { context: randn([2, 9, 64]) }); // Tensor<[2, 5, 64], "float32">
 * ```
 */
export class MultiheadAttention<
  out Width extends number = number,
  Heads extends number = number,
  const out Options extends MultiheadAttentionOptions<FloatDType> | undefined =
    | MultiheadAttentionOptions
    | undefined,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: AttentionLayerRule<typeof NAME, Width, WeightsOf<Options>>;
  /** The projections to queries, keys and values, one above another. */
  in_proj_weight: Tensor<[Times<3, Width>, Width], WeightDType<Options>>;
  /** The projection of the joined heads. */
  readonly out_proj: Linear<Width, Width, Options>;
  readonly #width: number;
  readonly #heads: number;
  readonly #dropout: number;

  constructor(
    width: Width,
    heads: HeadCount<typeof NAME, Width, Heads, Options>,
    ...none: NoOptions<Options>
  );
  constructor(width: Width, heads: HeadCount<typeof NAME, Width, Heads, Options>, options: Options);
  constructor(width: Width, heads: unknown, options?: MultiheadAttentionOptions<FloatDType>) {
    super();
    const dtype = weightDType(NAME, options, "bias", "dropout");
    this.#width = checkSetting(NAME, "the width", width, 1);
    this.#heads = checkSetting(NAME, "the number of heads", heads, 1);
    checkHeads(NAME, this.#width, this.#heads);
    this.#dropout = expectAmount(NAME, "dropout", options?.dropout ?? 0, 1);
    const bias = readFlag(NAME, "bias", options?.bias, true);

    // PyTorch draws the output projection first, even the bias that it then zeroes.
    this.out_proj = typed(new Linear(width, width, { bias, dtype }));
    this.in_proj_weight = typed(xavierParameter(3 * width, width, dtype));
    this.in_proj_bias = typed(bias ? constantParameter([3 * width], 0, dtype) : undefined);
    guardParameters(NAME, this, "in_proj_weight", "in_proj_bias");
    if (bias) noGrad(() => zero_(typed(this.out_proj.bias)));
  }

  /** Lets each position of `x` attend to the others, or to those of `context`. The result has the shape of `x`. */
  forward<
    Input extends TensorLike,
    Context extends TensorLike | undefined = undefined,
    ScoreMask extends TensorLike | undefined = undefined,
    PaddingMask extends TensorLike | undefined = undefined,
  >(
    x: Accepted<AttentionLayerRule<typeof NAME, Width, WeightsOf<Options>>, Input>,
    options?: AttendOptions<
      Checked<CheckContext<typeof NAME, "context", Input, Context>, Context>,
      Checked<CheckScoreMask<typeof NAME, "attnMask", Input, Context, ScoreMask>, ScoreMask>,
      Checked<CheckPaddingMask<typeof NAME, "keyPaddingMask", Input, Context, PaddingMask>, PaddingMask>
    >,
  ): Output<AttentionLayerRule<typeof NAME, Width, WeightsOf<Options>>, Input> {
    checkOptions(NAME, options, ["context", "attnMask", "keyPaddingMask", "isCausal"]);
    const input = expectInput(NAME, x, this.in_proj_weight);
    checkSequence(NAME, input.layout.shape, this.#width);
    const context = readContext(NAME, input, ["context", options?.context ?? input]);
    const attending = { layer: NAME, input, context, heads: this.#heads };
    const masks = checkMasks(
      attending,
      ["attnMask", options?.attnMask],
      ["keyPaddingMask", options?.keyPaddingMask],
    );
    const isCausal = readFlag(NAME, "isCausal", options?.isCausal);

    const attend = (): RawTensor => {
      const mask = combineMasks(attending, masks);
      const [query, key, value] = this.#project(input, context).map((part) =>
        transpose(unflatten(part, -1, [this.#heads, this.#width / this.#heads]), -3, -2),
      );
      const settings = { mask, isCausal, dropoutP: this.training ? this.#dropout : 0 };
      const heads = scaledDotProductAttention(query, key, value, settings, NAME);
      return linear(flatten(transpose(heads, -3, -2), -2), this.out_proj.weight, this.out_proj.bias, NAME);
    };
    return typed(withTemporaries(attend));
  }

  /** Queries, keys and values. When they have one source, one product gives all three. */
  #project(input: RawTensor, context: RawTensor): RawTensor[] {
    const [weight, bias]: [RawTensor, RawTensor | undefined] = typed([
      this.in_proj_weight,
      this.in_proj_bias,
    ]);
    if (input === context) return chunk(linear(input, weight, bias, NAME), 3, -1);
    const biases = bias && chunk(bias, 3);
    return chunk(weight, 3).map((rows, part) =>
      linear(part === 0 ? input : context, rows, biases?.[part], NAME),
    );
  }
}

// As for `Biased`.
// oxlint-disable-next-line no-unused-vars
export interface MultiheadAttention<Width, Heads, Options> {
  /** The biases of queries, keys and values, end to end, unless the layer was built without them. */
  get in_proj_bias(): Bias<[Times<3, Width>], Options>;
  set in_proj_bias(value: Tensor<[Times<3, Width>], WeightDType<Options>> | undefined);
}
