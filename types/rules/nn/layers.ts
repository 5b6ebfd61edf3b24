// The checks that layers make of their input, in terms of the sizes that they were built with.
import type { Open } from "../../core/box.js";
import type { RequireDType, ShowDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DType } from "../../dtype.js";
import type { Unify } from "../../size/compare.js";
import type { MayBeSameDType, ShowBoxedDType } from "../index/indexing.js";
import type { CheckEndsWith } from "../network/linear.js";
import type { WithRank } from "../products/matmul.js";
import type { SpatialAxes, SpatialRank, SplitSpatial } from "../spatial/window.js";

/** Refuses an input that does not have the boxed dtype of the layer's weights. */
export type NeedWeightDType<Layer extends string, Boxed, Weights> = [Weights] extends [DType]
  ? RequireDType<Boxed, Weights, `${Layer}: needs ${ShowDType<Weights>}`>
  : MayBeSameDType<Boxed, Weights> extends true
    ? Boxed
    : Fail<`${Layer}: needs the dtype of its weights; got ${ShowBoxedDType<Boxed>}`>;

/** `Sizes`, if it is a batch of vectors or of sequences with this many channels. */
export type CheckChannels<Layer extends string, Sizes, Channels> = Sizes extends Open
  ? Sizes
  : (Sizes extends [unknown, infer Given, unknown?] ? Unify<Given, Channels> : false) extends false
    ? Fail<`${Layer}: the input must be [batch, ${ShowSize<Channels>}, length?]; got ${ShowShape<Sizes>}`>
    : Sizes;

/** `Sizes`, if it is a batch of images with this many channels. */
export type CheckImages<Layer extends string, Sizes, Channels> = Channels extends unknown
  ? (
      WithRank<Sizes, 4> extends [unknown, infer Given, unknown, unknown] ? Unify<Given, Channels> : false
    ) extends false
    ? Fail<`${Layer}: the input must be [batch, ${ShowSize<Channels>}, height, width]; got ${ShowShape<Sizes>}`>
    : Sizes
  : never;

/** `Sizes`, if it is a sequence of vectors of this width, or a batch of them. */
export type CheckSequence<Layer extends string, Sizes, Width> = Sizes extends [] | [unknown]
  ? Fail<`${Layer}: the input must be [..., length, ${ShowSize<Width>}]; got ${ShowShape<Sizes>}`>
  : Then<CheckEndsWith<Layer, Sizes, [Width]>, Sizes>;

/** `Sizes`, if it may be those of a matrix. */
export type CheckTwoAxes<Operation extends string, Sizes> = Sizes extends Open | [unknown, unknown]
  ? Sizes
  : Fail<`${Operation}: the weight must be [rows, columns]; got ${ShowShape<Sizes>}`>;

/** `Sizes`, if it is a batch with this many channels and any further axes. */
export type CheckChannelsFirst<Layer extends string, Sizes, Channels> = Sizes extends Open
  ? Sizes
  : (Sizes extends [unknown, infer Given, ...unknown[]] ? Unify<Given, Channels> : false) extends false
    ? Fail<`${Layer}: the input must be [batch, ${ShowSize<Channels>}, ...]; got ${ShowShape<Sizes>}`>
    : Sizes;

/** `Sizes`, if it has this many channels before its spatial axes, and at most a batch before those. */
export type CheckInstances<Layer extends string, Rank extends SpatialRank, Sizes, Channels> = (
  SplitSpatial<Layer, Sizes, Rank> extends [unknown, infer Given, unknown] ? Unify<Given, Channels> : false
) extends false
  ? Fail<`${Layer}: the input must be [batch?, ${ShowSize<Channels>}, ${SpatialAxes[Rank]}]; got ${ShowShape<Sizes>}`>
  : Sizes;
