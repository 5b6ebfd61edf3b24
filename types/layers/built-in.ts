// The rule of each built-in layer: that of its operation, given the sizes that the layer was built with.
//
// The compiler cannot see how a rule depends on its parameters, and would take two rules for the same type.
// So each says: `out` lets a size widen to `number`, and `in out` fixes settings that decide other sizes.
// To check that, it works a rule out with no input. The larger rules stop at once when `~sizes` is `unknown`.
import type { Box, Unbox } from "../core/box.js";
import type { BoxDType } from "../core/dtype.js";
import type { Then } from "../core/fail.js";
import type { FloatDType } from "../dtype.js";
import type { ResolveAxis } from "../rules/core/axis.js";
import type { NeedFloat } from "../rules/core/dtype-needs.js";
import type { CheckIndexDType } from "../rules/index/indexing.js";
import type { EmbeddingBagRule } from "../rules/network/embedding-bag.js";
import type { CheckEndsWith, EmbeddingRule, LinearRule } from "../rules/network/linear.js";
import type { CheckChannels, CheckImages, CheckSequence, NeedWeightDType } from "../rules/nn/layers.js";
import type { CellRule } from "../rules/nn/recurrent.js";
import type { ConvRule, GroupsOf } from "../rules/spatial/conv.js";
import type { PoolDType, PoolRule } from "../rules/spatial/pool.js";
import type { EachAxis, SpatialRank } from "../rules/spatial/window.js";
import type { FlattenRule } from "../rules/view/flatten.js";
import type { Shape } from "../shape.js";
import type { DivideSizes } from "../size/arithmetic.js";
import type { Gated, Provably, Wrap } from "../size/probe.js";
import type { BoxSize, Size, UnboxSize } from "../size/size.js";
import type { LayerRule } from "./rule.js";

export interface KeepsDType extends LayerRule {
  readonly "~outputDType": this["~dtype"];
}

/** A layer with weights, whose boxed dtype is also that of its input and output. */
export interface Weighted<out Element> extends LayerRule {
  readonly "~outputDType": Element;
}

/** The dtype of the weights of a layer that was built with `Options`. */
export type WeightDType<Options> = Options extends { readonly dtype: infer Element extends FloatDType }
  ? Element
  : Options extends undefined | (object & { readonly dtype?: "float32" | undefined })
    ? "float32"
    : FloatDType;

/** The same, boxed. */
export type WeightsOf<Options> = Options extends undefined
  ? "float32"
  : BoxDType<WeightDType<Options>, Options>;

type Listed<Wrapped, Count> =
  Wrapped extends Wrap<infer Sizes>
    ? Provably<Wrapped, number> extends true
      ? EachAxis<Sizes, Count>
      : Sizes extends Shape
        ? [...Sizes]
        : EachAxis<Sizes, Count>
    : never;

/** A caller's list of sizes, or one size that stands for `Count` equal ones. */
export type ListOf<Sizes, Count extends SpatialRank, Gate> = Unbox<
  Box<Listed<Gated<Sizes, Gate>, Count>, Gate>
>;

export interface LinearLayerRule<out In, out Out, out Element> extends Weighted<Element> {
  readonly "~outcome": Then<
    NeedWeightDType<"Linear", this["~dtype"], Element>,
    LinearRule<"Linear", this["~sizes"], Box<[Out, In], this>>
  >;
}

export interface EmbeddingLayerRule<out Width, out Element> extends Weighted<Element> {
  readonly "~outcome": Then<
    CheckIndexDType<"Embedding", this["~dtype"]>,
    EmbeddingRule<"Embedding", this["~sizes"], Box<[number, Width], this>>
  >;
}

export interface EmbeddingBagLayerRule<out Width, out Element, in out Options> extends Weighted<Element> {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        CheckIndexDType<"EmbeddingBag", this["~dtype"]>,
        EmbeddingBagRule<"EmbeddingBag", this["~sizes"], Box<[number, Width], this>, Options>
      >;
}

export interface LayerNormRule<
  out Width,
  out Element,
  in out Layer extends string = "LayerNorm",
> extends Weighted<Element> {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        NeedWeightDType<Layer, this["~dtype"], Element>,
        Then<CheckEndsWith<Layer, this["~sizes"], Box<ListOf<Width, 1, this>, this>>, this["~sizes"]>
      >;
}

export interface BatchNormRule<
  in out Layer extends string,
  out Channels,
  out Element,
> extends Weighted<Element> {
  readonly "~outcome": Then<
    NeedWeightDType<Layer, this["~dtype"], Element>,
    Layer extends "BatchNorm1d"
      ? CheckChannels<Layer, this["~sizes"], BoxSize<Channels, this>>
      : CheckImages<Layer, this["~sizes"], BoxSize<Channels, this>>
  >;
}

export interface AttentionLayerRule<
  in out Layer extends string,
  out Width,
  out Element,
> extends Weighted<Element> {
  readonly "~outcome": Then<
    NeedWeightDType<Layer, this["~dtype"], Element>,
    CheckSequence<Layer, this["~sizes"], BoxSize<Width, this>>
  >;
}

/** The channels that each group of a convolution has. */
export type ChannelsPerGroup<In, Options> =
  GroupsOf<Options, Options> extends 1
    ? In
    : Share<DivideSizes<BoxSize<In, Options>, GroupsOf<Options, Options>>>;

/** Groups that do not divide the channels are refused by the constructor, at run time. */
type Share<Quotient> = Quotient extends Size ? UnboxSize<Quotient> : number;

export interface ConvLayerRule<
  in out Layer extends string,
  in out Rank extends SpatialRank,
  out Weight,
  in out Options,
> extends Weighted<WeightsOf<Options>> {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        NeedWeightDType<Layer, this["~dtype"], WeightsOf<Options>>,
        ConvRule<Layer, Rank, this["~sizes"], Box<Weight, this>, Options>
      >;
}

export interface PoolLayerRule<
  in out Layer extends string,
  in out Rank extends SpatialRank,
  in out Kernel,
  in out Options,
> extends KeepsDType {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<PoolDType<Layer, this["~dtype"]>, PoolRule<Layer, Rank, this["~sizes"], Kernel, Options>>;
}

export interface FlattenLayerRule<in out Start, in out End> extends KeepsDType {
  readonly "~outcome": FlattenRule<this["~sizes"], BoxSize<Start, this>, BoxSize<End, this>>;
}

/** Activations and dropout: any shape of floats. */
export interface ElementwiseRule<Layer extends string> extends KeepsDType {
  readonly "~outcome": Then<NeedFloat<Layer, this["~dtype"]>, this["~sizes"]>;
}

export interface SoftmaxRule<in out Layer extends string, in out Axis> extends KeepsDType {
  readonly "~outcome": Then<
    NeedFloat<Layer, this["~dtype"]> | ResolveAxis<Layer, this["~sizes"], BoxSize<Axis, this>>,
    this["~sizes"]
  >;
}

export interface IdentityRule extends KeepsDType {
  readonly "~outcome": this["~sizes"];
}

export interface CellLayerRule<
  in out Layer extends string,
  out In,
  out Hidden,
  out Element,
> extends Weighted<Element> {
  readonly "~outcome": Then<
    NeedWeightDType<Layer, this["~dtype"], Element>,
    CellRule<Layer, this["~sizes"], BoxSize<In, this>, BoxSize<Hidden, this>>
  >;
}
