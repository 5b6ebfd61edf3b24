// The blocks of "Attention is all you need", with the weights of PyTorch's.
import type { KnownOptions } from "../../../types/core/arguments.js";
import type { Checked } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { AttentionLayerRule, WeightsOf } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { CheckContext, CheckPaddingMask, CheckScoreMask } from "../../../types/rules/nn/attention.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount, readChoice, readFlag } from "../../ops/arguments.js";
import { gelu } from "../../ops/elementwise/activations.js";
import { add } from "../../ops/elementwise/arithmetic.js";
import { relu } from "../../ops/elementwise/unary.js";
import { dropout } from "../../ops/network/dropout.js";
import { typed } from "../../ops/seam.js";
import { checkSetting } from "../../ops/spatial/rules/window.js";
import { checkMasks, readContext } from "../attention-inputs.js";
import { Module } from "../module.js";
import { checkHeads } from "../rules/attention.js";
import { checkSequence } from "../rules/layers.js";
import { type HeadCount, MultiheadAttention, type MultiheadAttentionOptions } from "./attention.js";
import type { NoOptions } from "./biased.js";
import {
  expectInput,
  type Named,
  type Output,
  weightDType,
  type WeightDType,
  type WeightOptions,
} from "./common.js";
import { Linear } from "./linear.js";
import { LayerNorm } from "./normalize.js";

/** Options for building a `TransformerEncoderLayer` or a `TransformerDecoderLayer`. */
export interface TransformerLayerOptions<
  Element extends FloatDType = "float32",
> extends WeightOptions<Element> {
  /** The width inside the feed-forward network; 2048 by default. */
  readonly dimFeedforward?: number | undefined;
  /** The probability of dropping an element in training; 0.1 by default. */
  readonly dropout?: number | undefined;
  /** Of the feed-forward network; `"relu"` by default. */
  readonly activation?: "relu" | "gelu" | undefined;
  /** The `eps` of each `LayerNorm`; 1e-5 by default. */
  readonly layerNormEps?: number | undefined;
  /** Normalizes the input of each branch, and not the sum after it. Off by default. */
  readonly normFirst?: boolean | undefined;
  /** Whether to learn biases. On by default. */
  readonly bias?: boolean | undefined;
}

type AnyOptions = TransformerLayerOptions<FloatDType> | undefined;

/** The options of the layers inside. */
type Part<Options> = { readonly bias: boolean; readonly dtype: WeightDType<Options> };

/** `Inner` is named apart from `Options`, which can be widened to a type that does not mention it. */
type WithInner<Layer extends string, Options, Inner> = KnownOptions<
  Layer,
  Options,
  TransformerLayerOptions<FloatDType>,
  Options
> &
  (Named<"dimFeedforward", Inner, 2048> | (2048 extends Inner ? undefined : never));

/** No options at all, which only a type that allows the default `Inner` can take. */
type WithDefaults<Options, Inner> = NoOptions<Options> & (2048 extends Inner ? [] : never);

type Branch = (input: RawTensor) => RawTensor;

const OPTIONS = ["dimFeedforward", "dropout", "activation", "layerNormEps", "normFirst", "bias"];

/** Runs an inner layer, whose signature is of no use on untyped tensors. */
function through(layer: Module, ...values: unknown[]): RawTensor {
  return typed(layer).forward(...values);
}

class TransformerLayer<
  Width extends number,
  Heads extends number,
  Options,
  Inner extends number,
> extends Module {
  /** Attends within the input. */
  readonly self_attn: MultiheadAttention<Width, Heads, Part<Options>>;
  /** Into the feed-forward network. */
  declare readonly linear1: Linear<Width, Inner, Part<Options>>;
  /** Out of the feed-forward network. */
  declare readonly linear2: Linear<Inner, Width, Part<Options>>;
  /** Goes with the first branch. */
  declare readonly norm1: LayerNorm<Width, Part<Options>>;
  /** Goes with the second branch. */
  declare readonly norm2: LayerNorm<Width, Part<Options>>;
  /** How many heads each attention has. */
  readonly numHeads: Heads;
  readonly #name: string;
  readonly #width: number;
  readonly #dropout: number;
  readonly #activate: Branch;
  readonly #isNormFirst: boolean;

  constructor(name: string, width: number, heads: unknown, options: AnyOptions, isDecoder: boolean) {
    super();
    const part = {
      dtype: weightDType(name, options, ...OPTIONS),
      bias: readFlag(name, "bias", options?.bias, true),
    };
    const inner = checkSetting(name, "dimFeedforward", options?.dimFeedforward ?? 2048, 1);
    const eps = expectAmount(name, "layerNormEps", options?.layerNormEps ?? 1e-5);
    this.#name = name;
    this.#width = checkSetting(name, "the width", width, 1);
    this.numHeads = typed(checkSetting(name, "the number of heads", heads, 1));
    checkHeads(name, this.#width, this.numHeads);
    this.#dropout = expectAmount(name, "dropout", options?.dropout ?? 0.1, 1);
    this.#activate =
      readChoice(name, "activation", options?.activation, ["relu", "gelu"]) === "relu" ? relu : gelu;
    this.#isNormFirst = readFlag(name, "normFirst", options?.normFirst);

    const attention = (): Module =>
      new MultiheadAttention<number, number, MultiheadAttentionOptions<FloatDType>>(width, this.numHeads, {
        ...part,
        dropout: this.#dropout,
      });
    const norm = (): Module => new LayerNorm(width, { ...part, eps });
    this.self_attn = typed(attention());
    if (isDecoder) Object.assign(this, { multihead_attn: attention() });
    Object.assign(this, { linear1: new Linear(width, inner, part), linear2: new Linear(inner, width, part) });
    Object.assign(this, { norm1: norm(), norm2: norm() }, isDecoder && { norm3: norm() });
  }

  /** The input, once it fits. */
  protected admit(x: unknown): RawTensor {
    const input = expectInput(this.#name, x, typed(this.linear1.weight));
    checkSequence(this.#name, input.layout.shape, this.#width);
    return input;
  }

  /** A branch that attends to `context`, or to itself. Its options begin with `prefix`. */
  protected attending(
    attention: Module,
    input: RawTensor,
    context: RawTensor | undefined,
    options: object | undefined,
    prefix: string,
  ): Branch {
    const named = (name: string): [string, unknown] => [name, Reflect.get(options ?? {}, name)];
    const attending = { layer: this.#name, input, context: context ?? input, heads: this.numHeads };
    const [attnMask, keyPaddingMask] = checkMasks(
      attending,
      named(`${prefix}Mask`),
      named(`${prefix}KeyPaddingMask`),
    );
    const isCausal = readFlag(this.#name, ...named(prefix === "src" ? "isCausal" : `${prefix}IsCausal`));
    return (values) => through(attention, values, { context, attnMask, keyPaddingMask, isCausal });
  }

  /** Adds each branch in turn, and then the feed-forward network. */
  protected addBranches(input: RawTensor, branches: readonly Branch[]): RawTensor {
    const drop: Branch = (values) => dropout(values, this.#dropout, { training: this.training });
    const feed: Branch = (values) =>
      through(this.linear2, drop(this.#activate(through(this.linear1, values))));
    return withTemporaries(() =>
      [...branches, feed].reduce((sum: RawTensor, branch, index) => {
        const norm: Module = typed(Reflect.get(this, `norm${index + 1}`));
        return this.#isNormFirst
          ? add(sum, drop(branch(through(norm, sum))))
          : through(norm, add(sum, drop(branch(sum))));
      }, input),
    );
  }
}

const ENCODER = "TransformerEncoderLayer";
const DECODER = "TransformerDecoderLayer";

type ScoreMask<Layer extends string, Name extends string, Input, Context, Mask> = Checked<
  CheckScoreMask<Layer, Name, Input, Context, Mask>,
  Mask
>;
type PaddingMask<Layer extends string, Name extends string, Input, Context, Mask> = Checked<
  CheckPaddingMask<Layer, Name, Input, Context, Mask>,
  Mask
>;
type MaybeTensor = TensorLike | undefined;

/**
 * Self-attention and then a feed-forward network, each added to its input and normalized. It is batch first, and
 * keeps the shape `[..., length, Width]`.
 *
 * @example
 * ```ts
 * const block = new TransformerEncoderLayer(64, 4, { dimFeedforward: 256, normFirst: true });
 * block.forward(randn([2, 5, 64]), { isCausal: true }); // Tensor<[2, 5, 64], "float32">
 * block.linear1.weight; // Tensor<[256, 64], "float32">
 * ```
 */
export class TransformerEncoderLayer<
  out Width extends number = number,
  Heads extends number = number,
  const out Options extends AnyOptions = TransformerLayerOptions | undefined,
  out Inner extends number = number,
> extends TransformerLayer<Width, Heads, Options, Inner> {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: AttentionLayerRule<typeof ENCODER, Width, WeightsOf<Options>>;

  constructor(
    width: Width,
    heads: HeadCount<typeof ENCODER, Width, Heads, Options>,
    ...none: WithDefaults<Options, Inner>
  );
  constructor(
    width: Width,
    heads: HeadCount<typeof ENCODER, Width, Heads, Options>,
    options: WithInner<typeof ENCODER, Options, Inner>,
  );
  constructor(width: number, heads: unknown, options?: AnyOptions) {
    super(ENCODER, width, heads, options, false);
  }

  /** The masks are those of `MultiheadAttention`: `true` hides a key, and a float is added to its score. */
  forward<
    Input extends TensorLike,
    Pairs extends MaybeTensor = undefined,
    Padding extends MaybeTensor = undefined,
  >(
    x: Accepted<this["shapeRule"], Input>,
    options?: {
      /** `[length, length]`, or one for each head. */
      readonly srcMask?: ScoreMask<typeof ENCODER, "srcMask", Input, undefined, Pairs>;
      /** `[..., length]`. */
      readonly srcKeyPaddingMask?: PaddingMask<
        typeof ENCODER,
        "srcKeyPaddingMask",
        Input,
        undefined,
        Padding
      >;
      /** Lets each position see only itself and those before it. */
      readonly isCausal?: boolean | undefined;
    },
  ): Output<this["shapeRule"], Input> {
    checkOptions(ENCODER, options, ["srcMask", "srcKeyPaddingMask", "isCausal"]);
    const input = this.admit(x);
    return typed(this.addBranches(input, [this.attending(this.self_attn, input, undefined, options, "src")]));
  }
}

/**
 * A `TransformerEncoderLayer` that also attends to a `memory` of `[..., keys, Width]`, such as an encoder's output.
 *
 * @example
 * ```ts
 * const block = new TransformerDecoderLayer(64, 4, { dimFeedforward: 256 });
 * block.forward(randn([2, 5, 64]), randn([2, 9, 64]), { tgtIsCausal: true }); // Tensor<[2, 5, 64], "float32">
 * ```
 */
export class TransformerDecoderLayer<
  out Width extends number = number,
  Heads extends number = number,
  const out Options extends AnyOptions = TransformerLayerOptions | undefined,
  out Inner extends number = number,
> extends TransformerLayer<Width, Heads, Options, Inner> {
  /** Attends to the memory. */
  declare readonly multihead_attn: MultiheadAttention<Width, Heads, Part<Options>>;
  /** Goes with the third branch. */
  declare readonly norm3: LayerNorm<Width, Part<Options>>;

  constructor(
    width: Width,
    heads: HeadCount<typeof DECODER, Width, Heads, Options>,
    ...none: WithDefaults<Options, Inner>
  );
  constructor(
    width: Width,
    heads: HeadCount<typeof DECODER, Width, Heads, Options>,
    options: WithInner<typeof DECODER, Options, Inner>,
  );
  constructor(width: number, heads: unknown, options?: AnyOptions) {
    super(DECODER, width, heads, options, true);
  }

  /** The `tgt` options are for attention within `x`, and the `memory` ones for attention to that. */
  forward<
    Input extends TensorLike,
    Memory extends TensorLike,
    OwnPairs extends MaybeTensor = undefined,
    OwnPadding extends MaybeTensor = undefined,
    Pairs extends MaybeTensor = undefined,
    Padding extends MaybeTensor = undefined,
  >(
    x: Accepted<AttentionLayerRule<typeof DECODER, Width, WeightsOf<Options>>, Input>,
    memory: Checked<CheckContext<typeof DECODER, "memory", Input, Memory>, Memory>,
    options?: {
      /** `[length, length]`, or one for each head. */
      readonly tgtMask?: ScoreMask<typeof DECODER, "tgtMask", Input, undefined, OwnPairs>;
      /** `[..., length]`. */
      readonly tgtKeyPaddingMask?: PaddingMask<
        typeof DECODER,
        "tgtKeyPaddingMask",
        Input,
        undefined,
        OwnPadding
      >;
      /** Lets each position see only itself and those before it. */
      readonly tgtIsCausal?: boolean | undefined;
      /** `[length, keys]`, or one for each head. */
      readonly memoryMask?: ScoreMask<typeof DECODER, "memoryMask", Input, Memory, Pairs>;
      /** `[..., keys]`. */
      readonly memoryKeyPaddingMask?: PaddingMask<
        typeof DECODER,
        "memoryKeyPaddingMask",
        Input,
        Memory,
        Padding
      >;
    },
  ): Output<AttentionLayerRule<typeof DECODER, Width, WeightsOf<Options>>, Input> {
    checkOptions(DECODER, options, [
      "tgtMask",
      "tgtKeyPaddingMask",
      "tgtIsCausal",
      "memoryMask",
      "memoryKeyPaddingMask",
    ]);
    const input = this.admit(x);
    const context = readContext(DECODER, input, ["memory", memory]);
    return typed(
      this.addBranches(input, [
        this.attending(this.self_attn, input, undefined, options, "tgt"),
        this.attending(this.multihead_attn, input, context, options, "memory"),
      ]),
    );
  }
}
