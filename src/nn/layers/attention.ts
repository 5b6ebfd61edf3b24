// oxlint-disable typescript/no-unsafe-declaration-merging
import type { Checked } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { AttentionLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type {
  CheckContext,
  CheckHeads,
  CheckPaddingMask,
  CheckScoreMask,
} from "../../../types/rules/nn/layers.js";
import type { Times } from "../../../types/size/operators.js";
import type { BoxSize } from "../../../types/size/size.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount, expectTensor, readFlag } from "../../ops/arguments.js";
import { zeros } from "../../ops/create/create.js";
import { add } from "../../ops/elementwise/arithmetic.js";
import { zero_ } from "../../ops/elementwise/overwrite.js";
import { noGrad } from "../../ops/gradients/gradients.js";
import { maskedFill } from "../../ops/index/masks.js";
import { scaledDotProductAttention } from "../../ops/network/attention.js";
import { linear } from "../../ops/network/linear.js";
import { typed } from "../../ops/seam.js";
import { checkSetting } from "../../ops/spatial/rules/window.js";
import { transpose } from "../../ops/view/axes.js";
import { chunk } from "../../ops/view/parts.js";
import { flatten, unflatten, unsqueeze } from "../../ops/view/reshape.js";
import type { Tensor } from "../../tensor/tensor.js";
import { constantParameter, xavierParameter } from "../initialise.js";
import { Module } from "../module.js";
import { checkAttentionMaskDType, checkAttentionOption, checkHeads, checkSequence } from "../rules/layers.js";
import type { Bias, NoOptions } from "./biased.js";
import { expectFloat32, guardParameters, type Output } from "./common.js";
import { Linear } from "./linear.js";

const NAME = "MultiheadAttention";

/** Options for building a `MultiheadAttention`. */
export interface MultiheadAttentionOptions {
  /** Whether the projections learn a bias. On by default. */
  readonly bias?: boolean | undefined;
  /** The probability of dropping an attention weight in training; 0 by default. */
  readonly dropout?: number | undefined;
}

/** Options for one call of `MultiheadAttention`. */
export interface AttendOptions<Context, ScoreMask, PaddingMask> {
  /** Where the keys and values come from, `[..., keys, Width]`. By default that is the input itself. */
  readonly context?: Context;
  /** `[length, keys]`. `true` forbids a pair, as in PyTorch's layer; a float is added to its score. */
  readonly attnMask?: ScoreMask;
  /** `[..., keys]`. `true` hides a key from every query; a float is added to its scores. */
  readonly keyPaddingMask?: PaddingMask;
  /** Lets each position attend only to itself and those before it. Unlike in PyTorch, it needs no mask. */
  readonly isCausal?: boolean | undefined;
}

type HeadCount<Width, Heads, Gate> = Checked<CheckHeads<BoxSize<Width, Gate>, BoxSize<Heads, Gate>>, Heads>;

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
  const out Options extends MultiheadAttentionOptions | undefined = MultiheadAttentionOptions | undefined,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: AttentionLayerRule<Width>;
  /** The projections to queries, keys and values, one above another. */
  in_proj_weight: Tensor<[Times<3, Width>, Width]>;
  /** The projection of the joined heads. */
  readonly out_proj: Linear<Width, Width, Options>;
  readonly #width: number;
  readonly #heads: number;
  readonly #dropout: number;

  constructor(width: Width, heads: HeadCount<Width, Heads, Options>, ...none: NoOptions<Options>);
  constructor(width: Width, heads: HeadCount<Width, Heads, Options>, options: Options);
  constructor(width: Width, heads: unknown, options?: MultiheadAttentionOptions) {
    super();
    checkOptions(NAME, options, ["bias", "dropout"]);
    this.#width = checkSetting(NAME, "the width", width, 1);
    this.#heads = checkSetting(NAME, "the number of heads", heads, 1);
    checkHeads(this.#width, this.#heads);
    this.#dropout = expectAmount(NAME, "dropout", options?.dropout ?? 0, 1);
    const bias = readFlag(NAME, "bias", options?.bias, true);

    // PyTorch draws the output projection first, even the bias that it then zeroes.
    this.out_proj = typed(new Linear(width, width, { bias }));
    this.in_proj_weight = typed(xavierParameter(3 * width, width));
    this.in_proj_bias = typed(bias ? constantParameter([3 * width], 0) : undefined);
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
    x: Accepted<AttentionLayerRule<Width>, Input>,
    options?: AttendOptions<
      Checked<CheckContext<Input, Context>, Context>,
      Checked<CheckScoreMask<Input, Context, ScoreMask>, ScoreMask>,
      Checked<CheckPaddingMask<Input, Context, PaddingMask>, PaddingMask>
    >,
  ): Output<AttentionLayerRule<Width>, Input> {
    checkOptions(NAME, options, ["context", "attnMask", "keyPaddingMask", "isCausal"]);
    const input = expectFloat32(NAME, x);
    checkSequence(NAME, input.layout.shape, this.#width);
    const context = expectFloat32(NAME, options?.context ?? input);
    checkAttentionOption("context", context.shape, [...input.shape.slice(0, -2), undefined, this.#width]);
    const isCausal = readFlag(NAME, "isCausal", options?.isCausal);

    const attend = (): RawTensor => {
      const mask = combineMasks(input, context, options);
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
  set in_proj_bias(value: Tensor<[Times<3, Width>]> | undefined);
}

/** A caller's mask as amounts to add to the scores. */
function readMask(name: string, value: unknown, shape: readonly number[]): RawTensor | undefined {
  if (value === undefined) return undefined;
  const mask = expectTensor(NAME, value);
  checkAttentionOption(name, mask.layout.shape, shape);
  if (mask.dtype === "bool") return maskedFill(zeros(shape), mask, -Infinity);
  checkAttentionMaskDType(name, mask.dtype);
  return mask;
}

/** One mask that broadcasts to the scores, `[..., heads, length, keys]`. */
function combineMasks(
  input: RawTensor,
  context: RawTensor,
  options: AttendOptions<unknown, unknown, unknown> | undefined,
): RawTensor | undefined {
  const [length, keys] = [input, context].map(({ shape }) => shape[shape.length - 2]);
  const pairs = readMask("attnMask", options?.attnMask, [length, keys]);
  const padding = readMask("keyPaddingMask", options?.keyPaddingMask, context.shape.slice(0, -1));
  if (padding === undefined) return pairs;
  const perKey = unsqueeze(unsqueeze(padding, -2), -2);
  return pairs === undefined ? perKey : add(pairs, perKey);
}
