// The rule of each built-in layer: that of its operation, given the sizes that the layer was built with.
//
// The compiler cannot see how a rule depends on its parameters, and would take two rules for the same type.
// So each says: `out` lets a size widen to `number`, and `in out` fixes settings that decide other sizes.
// To check that, it works a rule out with no input. The larger rules stop at once when `~sizes` is `unknown`.
import type { Box, Unbox } from "../core/box.js";
import type { Then } from "../core/fail.js";
import type { NeedFloat } from "../rules/core/dtype-needs.js";
import type { CheckIndexDType } from "../rules/index/indexing.js";
import type { CheckEndsWith, EmbeddingRule, LinearRule } from "../rules/network/linear.js";
import type { CheckImages, CheckSequence, NeedFloat32 } from "../rules/nn/layers.js";
import type { ConvRule, GroupsOf } from "../rules/spatial/conv.js";
import type { PoolRule } from "../rules/spatial/pool.js";
import type { EachAxis, SpatialRank } from "../rules/spatial/window.js";
import type { FlattenRule } from "../rules/view/flatten.js";
import type { Shape } from "../shape.js";
import type { DivideSizes } from "../size/arithmetic.js";
import type { Gated, Provably, Wrap } from "../size/probe.js";
import type { BoxSize, Size, UnboxSize } from "../size/size.js";
import type { LayerRule } from "./rule.js";

interface KeepsDType extends LayerRule {
  readonly "~outputDType": this["~dtype"];
}

interface GivesFloat32 extends LayerRule {
  readonly "~outputDType": "float32";
}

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

export interface LinearLayerRule<out In, out Out> extends GivesFloat32 {
  readonly "~outcome": Then<
    NeedFloat32<"Linear", this["~dtype"]>,
    LinearRule<"Linear", this["~sizes"], Box<[Out, In], this>>
  >;
}

export interface EmbeddingLayerRule<out Width> extends GivesFloat32 {
  readonly "~outcome": Then<
    CheckIndexDType<"Embedding", this["~dtype"]>,
    EmbeddingRule<"Embedding", this["~sizes"], Box<[number, Width], this>>
  >;
}

export interface LayerNormRule<out Width> extends GivesFloat32 {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        NeedFloat32<"LayerNorm", this["~dtype"]>,
        Then<CheckEndsWith<"LayerNorm", this["~sizes"], Box<ListOf<Width, 1, this>, this>>, this["~sizes"]>
      >;
}

export interface BatchNormRule<out Channels> extends GivesFloat32 {
  readonly "~outcome": Then<
    NeedFloat32<"BatchNorm2d", this["~dtype"]>,
    CheckImages<"BatchNorm2d", this["~sizes"], BoxSize<Channels, this>>
  >;
}

export interface AttentionLayerRule<out Width> extends GivesFloat32 {
  readonly "~outcome": Then<
    NeedFloat32<"MultiheadAttention", this["~dtype"]>,
    CheckSequence<"MultiheadAttention", this["~sizes"], BoxSize<Width, this>>
  >;
}

/** The input channels that each group of a convolution sees. */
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
> extends GivesFloat32 {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        NeedFloat32<Layer, this["~dtype"]>,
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
    : Then<NeedFloat<Layer, this["~dtype"]>, PoolRule<Layer, Rank, this["~sizes"], Kernel, Options>>;
}

export interface FlattenLayerRule<in out Start, in out End> extends KeepsDType {
  readonly "~outcome": FlattenRule<this["~sizes"], BoxSize<Start, this>, BoxSize<End, this>>;
}

/** Activations and dropout: any shape of floats. */
export interface ElementwiseRule<Layer extends string> extends KeepsDType {
  readonly "~outcome": Then<NeedFloat<Layer, this["~dtype"]>, this["~sizes"]>;
}
