// The checks that layers make of their input, in terms of the sizes that they were built with.
import type { RequireDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { IsWhole, Unify, UnifyAll } from "../../size/compare.js";
import type { Pair } from "../../size/probe.js";
import type { Size } from "../../size/size.js";
import type { CheckEndsWith } from "../network/linear.js";
import type { WithRank } from "../products/matmul.js";

/** Refuses an input that does not have the dtype of the layer's weights. */
export type NeedFloat32<Layer extends string, Boxed> = RequireDType<
  Boxed,
  "float32",
  `${Layer}: needs float32`
>;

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

/** Refuses a width that does not divide evenly among the heads. */
export type CheckHeads<Width, Heads> = Width extends unknown
  ? Heads extends unknown
    ? IsWhole<Width, Heads> extends "never"
      ? Fail<`MultiheadAttention: a width of ${ShowSize<Width>} does not divide into ${ShowSize<Heads>} heads`>
      : never
    : never
  : never;

/** Refuses an option of attention, such as a mask, whose shape is not `Expected`. Unknown ranks pass. */
type CheckAttentionOption<Name extends string, Sizes, Expected> = Sizes extends Size[]
  ? Expected extends Size[]
    ? UnifyAll<Sizes, Expected> extends false
      ? Fail<`MultiheadAttention: ${Name} must be ${ShowShape<Expected>}; got ${ShowShape<Sizes>}`>
      : never
    : never
  : never;

/** The shape that keys and values come from. */
type SourceOf<Input, Context> = Context extends undefined ? SizesOf<Input> : SizesOf<Context>;

type LengthOf<Sizes> = Sizes extends [...unknown[], infer Length, unknown] ? Length : number;

type CheckMask<Name extends string, Mask, Expected> = Mask extends undefined
  ? never
  : Then<
      CheckAttentionOption<Name, SizesOf<Mask>, Expected>,
      RequireDType<DTypeOf<Mask>, "bool" | "float32", `MultiheadAttention: ${Name} must be bool or float32`>
    >;

/** A context has the shape of the input, but for its length. */
export type CheckContext<Input, Context> = Context extends undefined
  ? never
  : Then<
      NeedFloat32<"MultiheadAttention", DTypeOf<Context>>,
      SizesOf<Input> extends [...infer Batch, unknown, infer Width]
        ? CheckAttentionOption<"context", SizesOf<Context>, [...Batch, number, Width]>
        : never
    >;

/** A mask of `[length, keys]`. */
export type CheckScoreMask<Input, Context, Mask> = CheckMask<
  "attnMask",
  Mask,
  Pair<LengthOf<SizesOf<Input>>, LengthOf<SourceOf<Input, Context>>>
>;

/** A mask of `[..., keys]`. */
export type CheckPaddingMask<Input, Context, Mask> = CheckMask<
  "keyPaddingMask",
  Mask,
  SourceOf<Input, Context> extends [...infer Positions, unknown] ? Positions : unknown
>;
