// The rules of the built-in layers that resize images or normalize their channels. built-in.ts says how they are written.
import type { Box } from "../core/box.js";
import type { Then } from "../core/fail.js";
import type { NeedFloat } from "../rules/core/dtype-needs.js";
import type { GluRule } from "../rules/network/glu.js";
import type { CheckChannelsFirst, CheckInstances, NeedWeightDType } from "../rules/nn/layers.js";
import type { ConvTransposeRule } from "../rules/spatial/conv-transpose.js";
import type { InterpolateRule } from "../rules/spatial/interpolate.js";
import type { AdaptivePoolRule, PixelShuffleRule } from "../rules/spatial/resize.js";
import type { AsSetting, SpatialRank } from "../rules/spatial/window.js";
import type { BoxSize } from "../size/size.js";
import type { KeepsDType, Weighted, WeightsOf } from "./built-in.js";

export interface ConvTransposeLayerRule<
  in out Layer extends string,
  in out Rank extends SpatialRank,
  out Weight,
  in out Options,
> extends Weighted<WeightsOf<Options>> {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        NeedWeightDType<Layer, this["~dtype"], WeightsOf<Options>>,
        ConvTransposeRule<Layer, Rank, this["~sizes"], Box<Weight, this>, Options>
      >;
}

export interface AdaptivePoolLayerRule<
  in out Layer extends string,
  in out Rank extends SpatialRank,
  out Sizes,
> extends KeepsDType {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<NeedFloat<Layer, this["~dtype"]>, AdaptivePoolRule<Layer, Rank, this["~sizes"], Sizes>>;
}

export interface UpsampleRule<in out Options> extends KeepsDType {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : InterpolateRule<"Upsample", this["~sizes"], this["~dtype"], Options>;
}

export interface PixelShuffleLayerRule<in out Factor> extends KeepsDType {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : PixelShuffleRule<"PixelShuffle", this["~sizes"], AsSetting<Factor, this>>;
}

export interface GluLayerRule<in out Axis> extends KeepsDType {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<NeedFloat<"GLU", this["~dtype"]>, GluRule<"GLU", this["~sizes"], BoxSize<Axis, this>>>;
}

export interface GroupNormRule<out Channels, out Element> extends Weighted<Element> {
  readonly "~outcome": Then<
    NeedWeightDType<"GroupNorm", this["~dtype"], Element>,
    CheckChannelsFirst<"GroupNorm", this["~sizes"], BoxSize<Channels, this>>
  >;
}

export interface InstanceNormRule<
  in out Rank extends SpatialRank,
  out Channels,
  out Element,
> extends Weighted<Element> {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        NeedWeightDType<`InstanceNorm${Rank}d`, this["~dtype"], Element>,
        CheckInstances<`InstanceNorm${Rank}d`, Rank, this["~sizes"], BoxSize<Channels, this>>
      >;
}
