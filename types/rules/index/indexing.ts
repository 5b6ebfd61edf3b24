import type { Open, TrailingOf } from "../../core/box.js";
import type { GenericDType, PossibleDTypes, RequireDType, ShowDType } from "../../core/dtype.js";
import type { Fail, Then, WithHint } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { IntDType } from "../../dtype.js";
import type { SameSize } from "../../size/compare.js";
import type { LessThan } from "../../size/integer.js";
import type { ProvablySame } from "../../size/probe.js";
import type { Operands } from "../../size/reading.js";
import type { Align, HasUnchecked } from "../core/align.js";
import type { InsertAxis, ReplaceAxis, ResolveAxis } from "../core/axis.js";
import type { BroadcastRule, Clash } from "../core/broadcast.js";
import type { CheckSize } from "../core/sizes.js";
import type { RealSizeAt } from "../view/select.js";

export type CheckIndexDType<Operation extends string, Element> = WithHint<
  RequireDType<Element, IntDType, `${Operation}: the index must have an integer dtype`>,
  "Convert it with to('int64')"
>;

export type CheckMaskDType<Operation extends string, Element> = WithHint<
  RequireDType<Element, "bool", `${Operation}: the mask must be bool`>,
  "Make one with a comparison, such as ne(0)"
>;

export type ShowBoxedDType<Element> = Element extends GenericDType ? "a type parameter" : ShowDType<Element>;

/** A type parameter matches only itself, or a dtype that is not known until run time. */
export type MayBeSameDType<Left, Right> = [PossibleDTypes<Left> & PossibleDTypes<Right>] extends [never]
  ? false
  : Left extends GenericDType<infer LeftName>
    ? Right extends GenericDType<infer RightName>
      ? ProvablySame<LeftName, RightName, Left>
      : true
    : true;

export type CheckSourceDType<Operation extends string, Source, Target> =
  MayBeSameDType<Source, Target> extends true
    ? Target
    : Fail<`${Operation}: the source must have the tensor's dtype, ${ShowBoxedDType<Target>}; got ${ShowBoxedDType<Source>}`>;

/** The shape with the index's length along `Axis`. */
export type IndexSelectRule<Sizes, Axis, Index> = Index extends unknown
  ? TrailingOf<Index> extends [unknown, unknown, ...unknown[]]
    ? Fail<`indexSelect: the index must have 1 axis; got ${ShowShape<Index>}. Use gather, or flatten it`>
    : Then<
        RealSizeAt<"indexSelect", Sizes, Axis>,
        ReplaceAxis<
          "indexSelect",
          Sizes,
          Axis,
          TrailingOf<Index> extends [infer Length] ? [Length] : Index extends [] ? [1] : [number]
        >
      >
  : never;

/**
 * How an index's size compares with the one that it must fit, if that is a mistake. Two different plain symbols
 * are taken to be one, such as swapped axes. A symbol against a number or a formula is left to run time.
 */
type Excess<IndexSize, Limit> = IndexSize extends number
  ? Limit extends number
    ? LessThan<Limit, IndexSize> extends true
      ? "is"
      : false
    : false
  : Limit extends number
    ? false
    : SameSize<IndexSize, Limit> | Operands<IndexSize> | Operands<Limit> extends false
      ? "may be"
      : false;

/** The first way in which the index exceeds `Limits` on an axis other than `Free`, as a `Clash`; or `false`. */
type FirstExcess<Index, Limits, Free, Owner extends string, Passed extends unknown[] = []> = Index extends [
  infer IndexSize,
  ...infer IndexRest,
]
  ? Limits extends [infer Limit, ...infer LimitRest]
    ? (Passed["length"] extends Free ? false : Excess<IndexSize, Limit>) extends infer Verb extends string
      ? Clash<`the index ${Verb} larger than the ${Owner} (${ShowSize<IndexSize>} and ${ShowSize<Limit>})`>
      : FirstExcess<IndexRest, LimitRest, Free, Owner, [...Passed, unknown]>
    : false
  : false;

type Misfit<
  Operation extends string,
  Problem extends string,
  Index,
  Sizes,
> = Fail<`${Operation}: ${Problem}: ${ShowShape<Index>} into ${ShowShape<Sizes>}`>;

/** The index's shape, if it fits inside that of its `Owner` on every axis but `FreeAxis`. */
export type CheckIndexFits<
  Operation extends string,
  Index,
  Owner extends string,
  Sizes,
  FreeAxis = never,
> = Index extends unknown
  ? Sizes extends unknown
    ? HasUnchecked<Index | Sizes> extends true
      ? Index
      : Align<Index, Sizes> extends [infer Aligned, infer Limits]
        ? FirstExcess<
            TrailingOf<Aligned>,
            TrailingOf<Limits>,
            Extract<ResolveAxis<Operation, Limits, FreeAxis>, number>,
            Owner
          > extends Clash<infer Problem extends string>
          ? Misfit<Operation, Problem, Index, Sizes>
          : Aligned extends Open
            ? Index
            : Aligned
        : Misfit<Operation, `the index must have as many axes as the ${Owner}`, Index, Sizes>
    : never
  : never;

/** The shape of `gather`, which is its index's. `scatter` asks the same of its index. */
export type GatherRule<Operation extends string, Sizes, Axis, Index> = Axis extends unknown
  ? Then<RealSizeAt<Operation, Sizes, Axis>, CheckIndexFits<Operation, Index, "tensor", Sizes, Axis>>
  : never;

/** The index's shape, then the number of classes. */
export type OneHotRule<Index, Classes> = Classes extends unknown
  ? Then<CheckSize<"oneHot", Classes>, InsertAxis<"oneHot", Index, -1, Classes>>
  : never;

/** One row for each element that is not zero, and one column for each axis. */
export type NonzeroRule<Sizes> = Sizes extends unknown[] ? [number, Sizes["length"]] : [number, number];

type BroadcastWithLast<FirstTwo, Last> = FirstTwo extends Fail
  ? FirstTwo
  : BroadcastRule<"where", FirstTwo, Last>;

/** The broadcast of all three operands of `where`. */
export type WhereRule<Mask, WhenTrue, WhenFalse> = BroadcastWithLast<
  BroadcastRule<"where", Mask, WhenTrue>,
  WhenFalse
>;
