// The checks of attention and of transformer layers. `Name` is that of the argument.
import type { PossibleDTypes, RequireDType, ShowDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { IsWhole, UnifyAll } from "../../size/compare.js";
import type { Pair, Triple } from "../../size/probe.js";
import type { Size } from "../../size/size.js";
import type { NeedWeightDType } from "./layers.js";

/** Refuses a width that does not divide evenly among the heads. */
export type CheckHeads<Layer extends string, Width, Heads> = Width extends unknown
  ? Heads extends unknown
    ? IsWhole<Width, Heads> extends "never"
      ? Fail<`${Layer}: a width of ${ShowSize<Width>} does not divide into ${ShowSize<Heads>} heads`>
      : never
    : never
  : never;

/** Refuses a further argument of a layer, such as a mask, whose shape is not `Expected`. Unknown ranks pass. */
export type CheckCompanion<Layer extends string, Name extends string, Sizes, Expected> = Sizes extends Size[]
  ? Expected extends Size[]
    ? UnifyAll<Sizes, Expected> extends false
      ? Fail<`${Layer}: ${Name} must be ${ShowShape<Expected>}; got ${ShowShape<Sizes>}`>
      : never
    : never
  : never;

/** The shape that keys and values come from. */
type SourceOf<Input, Context> = Context extends undefined ? SizesOf<Input> : SizesOf<Context>;

type LengthOf<Sizes> = Sizes extends [...unknown[], infer Length, unknown] ? Length : number;

type CheckMask<Layer extends string, Name extends string, Input, Mask, Expected> = Mask extends undefined
  ? never
  : Then<
      CheckCompanion<Layer, Name, SizesOf<Mask>, Expected>,
      RequireDType<
        DTypeOf<Mask>,
        "bool" | PossibleDTypes<DTypeOf<Input>>,
        `${Layer}: ${Name} must be bool or ${ShowDType<PossibleDTypes<DTypeOf<Input>>>}`
      >
    >;

/** A context has the shape of the input, but for its length. */
export type CheckContext<
  Layer extends string,
  Name extends string,
  Input,
  Context,
> = Context extends undefined
  ? never
  : Then<
      NeedWeightDType<Layer, DTypeOf<Context>, DTypeOf<Input>>,
      SizesOf<Input> extends [...infer Batch, unknown, infer Width]
        ? CheckCompanion<Layer, Name, SizesOf<Context>, [...Batch, number, Width]>
        : never
    >;

type ScoresFor<Mask, Length, Keys> =
  SizesOf<Mask> extends [unknown, unknown, unknown] ? Triple<number, Length, Keys> : Pair<Length, Keys>;

/** A mask of `[length, keys]`, or one of those for each head of each sequence. */
export type CheckScoreMask<Layer extends string, Name extends string, Input, Context, Mask> = CheckMask<
  Layer,
  Name,
  Input,
  Mask,
  ScoresFor<Mask, LengthOf<SizesOf<Input>>, LengthOf<SourceOf<Input, Context>>>
>;

/** A mask of `[..., keys]`. */
export type CheckPaddingMask<Layer extends string, Name extends string, Input, Context, Mask> = CheckMask<
  Layer,
  Name,
  Input,
  Mask,
  SourceOf<Input, Context> extends [...infer Positions, unknown] ? Positions : unknown
>;
