import type { Open, SameLead, TrailingOf, Unbox, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { MaxSize, MinSize } from "../../size/arithmetic.js";
import type { MayStretch, SameSize, SeemsSame } from "../../size/compare.js";
import type { Gated, HasSeveral, IsSettled, ProvablySame, Wrap } from "../../size/probe.js";
import type { Size } from "../../size/size.js";
import type { KeptDims } from "../reduce/reduce.js";

/** What is wrong, as text. A bare text that shows a type parameter would stall any test of it. */
export type Clash<Text> = {
  readonly clash: Text;
};

/** A symbol may turn out to be 1, so only a literal says what an unknown size must be. */
type BroadcastSize<Left, Right> = Right extends 1
  ? Left
  : Left extends 1
    ? Right
    : number extends Left
      ? Right extends number
        ? Right
        : number
      : number extends Right
        ? Left extends number
          ? Left
          : number
        : SameSize<Left, Right> extends true
          ? Left
          : SeemsSame<Left, Right, "left" | "right"> extends true
            ? Stretched<Left, Right>
            : false;

/** Whether `Part` is 1 wherever it is not `Whole`: one entry sliced from it, or all of it shifted along by one. */
type IsOneOr<Part, Whole> = true extends SameSize<Part, MinSize<Whole, 1>> | SameSize<Part, MaxSize<Whole, 1>>
  ? true
  : false;

/** The broadcast of two sizes that differ, but only where one of them is 1. */
type Stretched<Left, Right> = Left extends number
  ? Left
  : Right extends number
    ? Right
    : IsOneOr<Left, Right> extends true
      ? Right
      : IsOneOr<Right, Left> extends true
        ? Left
        : number;

/** The broadcast of two lists of sizes, or the rightmost pair that clashes. */
export type Stretch<Left, Right, Done extends unknown[] = []> = Right extends [
  ...infer RightRest,
  infer RightSize,
]
  ? Left extends [...infer LeftRest, infer LeftSize]
    ? BroadcastSize<LeftSize, RightSize> extends infer Both extends Size
      ? Stretch<LeftRest, RightRest, [Both, ...Done]>
      : Clash<`${ShowSize<LeftSize>} and ${ShowSize<RightSize>}`>
    : [...Right, ...Done]
  : Left extends unknown[]
    ? [...Left, ...Done]
    : never;

/** Whether `Sizes` has at least as many known axes as `Other`. */
export type Covers<Sizes, Other> = keyof TrailingOf<Other> extends keyof TrailingOf<Sizes> ? true : false;

/** The known sizes of a shape. An open one is filled with unknown sizes up to the length of `Other`. */
type Padded<Sizes, Other> =
  Sizes extends Open<infer Lead, infer Trailing extends unknown[]>
    ? Covers<Sizes, Other> extends true
      ? Trailing
      : Padded<Open<Lead, [number, ...Trailing]>, Other>
    : Sizes;

/** Puts the lead of an open operand before `Sizes`, if the other operand cannot have changed it. */
export type WithCommonLead<Left, Right, Sizes> = Left extends Open
  ? Right extends Open
    ? SameLead<Left, Right> | Covers<Left, Right> | Covers<Right, Left> extends true
      ? WithLeadOf<Left, Sizes>
      : UnknownRank<Left | Right, Sizes>
    : WithOnlyLead<Left, Right, Sizes>
  : Right extends Open
    ? WithOnlyLead<Right, Left, Sizes>
    : Sizes;

type WithOnlyLead<Opened, Ranked, Sizes> =
  Covers<Opened, Ranked> extends true ? WithLeadOf<Opened, Sizes> : UnknownRank<Opened, Sizes>;

type Describe<Operation extends string, Left, Right, Outcome> =
  Outcome extends Clash<infer Text extends string>
    ? Fail<`${Operation}: cannot broadcast (${Text}): ${ShowShape<Left>} with ${ShowShape<Right>}. Aligned from the right, sizes must be equal or 1`>
    : WithCommonLead<Left, Right, Outcome>;

/** Whether `Reduced` is what a reduction with `keepdim` left of the generic shape `Sizes`. */
type IsKeptFrom<Reduced, Sizes> =
  Reduced extends Open<infer Lead, []>
    ? // As for `Times`, the last arm makes the match succeed, and it was a true one if the parts make the whole.
      Gated<Lead, Reduced> extends Wrap<KeptDims<infer _Whole, infer Axes>> | Wrap<any>
      ? IsSettled<Lead, Reduced> extends true
        ? false
        : ProvablySame<Lead, KeptDims<Unbox<Sizes>, Axes>, Reduced>
      : never
    : false;

type BroadcastOpen<Operation extends string, Left, Right> =
  IsKeptFrom<Right, Left> extends true
    ? Left
    : IsKeptFrom<Left, Right> extends true
      ? Right
      : Describe<Operation, Left, Right, Stretch<Padded<Left, Right>, Padded<Right, Left>>>;

/**
 * Whether `Sizes` are literals that cannot stretch, beside a shape of which no size is known. A short cut: the
 * compiler tries this pair while it has yet to infer the argument.
 */
type IsFixed<Sizes, Other> = Sizes extends number[]
  ? 1 extends Sizes[number]
    ? false
    : TrailingOf<Other> extends []
      ? true
      : false
  : false;

type BroadcastPair<Operation extends string, Left, Right> = Left extends unknown
  ? Right extends unknown
    ? Left | Right extends Size[]
      ? Describe<Operation, Left, Right, Stretch<Left, Right>>
      : IsFixed<Left, Right> extends true
        ? WithCommonLead<Left, Right, Left>
        : BroadcastOpen<Operation, Left, Right>
    : never
  : never;

/**
 * Two values of one union type, such as a parameter and its gradient, are taken to be the same member.
 * Pairs of different members then cannot fail the check, but those that fit still count toward the result.
 */
type ExcuseSameUnion<Left, Right, Outcome> = [Extract<Outcome, Fail>] extends [never]
  ? Outcome
  : ProvablySame<Left, Right, Left> | HasSeveral<Left> extends true
    ? Exclude<Outcome, Fail>
    : Outcome;

/** The shape of an elementwise result. */
export type BroadcastRule<Operation extends string, Left, Right> = ExcuseSameUnion<
  Left,
  Right,
  BroadcastPair<Operation, Left, Right>
>;

type EachFits<Source, Target> = Source extends [...infer SourceRest, infer SourceSize]
  ? Target extends [...infer TargetRest, infer TargetSize]
    ? MayStretch<SourceSize, TargetSize> extends true
      ? EachFits<SourceRest, TargetRest>
      : false
    : false
  : true;

type BroadcastPairTo<Operation extends string, Source, Target> = Target extends unknown
  ? Source extends unknown
    ? EachFits<TrailingOf<Source>, Padded<Target, Source>> extends true
      ? Target
      : Fail<`${Operation}: cannot broadcast ${ShowShape<Source>} to ${ShowShape<Target>}, whose shape is fixed`>
    : never
  : never;

/** `Target`, if `Source` broadcasts to it without enlarging it, as an in-place operand must. */
export type BroadcastToRule<Operation extends string, Source, Target> = ExcuseSameUnion<
  Source,
  Target,
  BroadcastPairTo<Operation, Source, Target>
>;
