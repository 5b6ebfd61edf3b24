import type { TrailingOf, UnknownRank } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { IsLess, UnifyAll } from "../../size/compare.js";
import type { Size } from "../../size/size.js";
import type { Align } from "../core/align.js";
import type { InsertAxis, SizeAt } from "../core/axis.js";
import type { CheckAtLeast } from "../view/select.js";

type CheckWithin<Sizes, Rank, Available> = Available extends Size
  ? IsLess<Available, Rank> extends true
    ? Fail<`kthvalue: k is larger than the axis (${ShowSize<Rank>} and ${ShowSize<Available>}) in ${ShowShape<Sizes>}`>
    : Rank
  : Rank;

/** `Rank`, if the axis has that many elements. A bad axis is not this check's to report. */
export type CheckKth<Sizes, Rank, Axis> = Sizes extends unknown
  ? Rank extends unknown
    ? Then<CheckAtLeast<"kthvalue", "k", Rank, 1>, CheckWithin<Sizes, Rank, SizeAt<"kthvalue", Sizes, Axis>>>
    : never
  : never;

/** The shape of the levels, which is one number or a vector, and then that of the reduction. */
export type QuantileRule<Levels, Reduced> = Levels extends []
  ? Reduced
  : TrailingOf<Levels> extends [unknown, unknown, ...unknown[]]
    ? Fail<`quantile: q must have at most 1 axis; got ${ShowShape<Levels>}`>
    : Reduced extends Fail
      ? Reduced
      : TrailingOf<Levels> extends [infer Count]
        ? InsertAxis<"quantile", Reduced, 0, Count>
        : UnknownRank<Levels | Reduced, TrailingOf<Reduced>>;

type AllButLast<Sizes> = TrailingOf<Sizes> extends [...infer Leading, unknown] ? Leading : [];

type HasSameRows<Sorted, Values> =
  Align<Sorted, Values> extends [infer Left, infer Right]
    ? UnifyAll<AllButLast<Left>, AllButLast<Right>> extends false
      ? false
      : true
    : false;

type MaySearch<Sorted, Values> = Sorted extends []
  ? false
  : TrailingOf<Sorted> extends [] | [unknown]
    ? true
    : HasSameRows<Sorted, Values>;

/** The shape of the values. Any can be sought in a vector; otherwise each row has its own. */
export type SearchRule<Sorted, Values> = Sorted extends unknown
  ? Values extends unknown
    ? MaySearch<Sorted, Values> extends true
      ? Values
      : Fail<`searchsorted: needs a sorted vector, or shapes that differ only in the last axis: ${ShowShape<Sorted>} with ${ShowShape<Values>}`>
    : never
  : never;
