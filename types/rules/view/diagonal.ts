import type { Blur, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { SameSize } from "../../size/compare.js";
import type { Add, Max, Min, Subtract } from "../../size/integer.js";
import type { IsLiteral } from "../../size/size.js";
import type { ResolveAxes } from "../core/axis.js";
import type { WithoutAxes } from "./movedim.js";
import type { CheckWholeNumber } from "./select.js";

export type NeedTwoAxes<Sizes> = Sizes extends [] | [unknown]
  ? Fail<`diagonal: needs at least 2 axes; got ${ShowShape<Sizes>}`>
  : Sizes;

export type CheckOffset<Offset> = CheckWholeNumber<"diagonal", "the offset", Offset>;

type LiteralLength<Rows extends number, Columns extends number, Offset extends number> = Max<
  Min<Add<Rows, Min<Offset, 0>>, Subtract<Columns, Max<Offset, 0>>>,
  0
>;

/** Of symbols, only the main diagonal of a square is known. */
type Length<Rows, Columns, Offset> = IsLiteral<Rows> | IsLiteral<Columns> | IsLiteral<Offset> extends true
  ? LiteralLength<Rows & number, Columns & number, Offset & number>
  : Offset extends 0
    ? SameSize<Rows, Columns> extends true
      ? Rows
      : number
    : number;

type Cross<Sizes extends unknown[], Offset, Rows extends number, Columns extends number> =
  WithoutAxes<Sizes, Rows | Columns> extends infer Others extends unknown[]
    ? [...Others, Length<Sizes[Rows], Sizes[Columns], Offset>]
    : never;

type CrossResolved<Sizes, Offset, Indices> = Indices extends [
  infer Rows extends number,
  infer Columns extends number,
]
  ? number extends Rows | Columns
    ? Sizes extends [unknown, ...infer Others]
      ? Blur<Others>
      : UnknownRank<Sizes, [number]>
    : WithLeadOf<Sizes, Cross<TrailingOf<Sizes>, Offset, Rows, Columns>>
  : Indices;

/** The shape without two axes, and with their diagonal at the end. */
export type DiagonalRule<Sizes, Offset, RowAxis, ColumnAxis> = Sizes extends unknown
  ? Offset extends unknown
    ? Then<
        NeedTwoAxes<Sizes> | CheckOffset<Offset>,
        CrossResolved<Sizes, Offset, ResolveAxes<"diagonal", Sizes, [RowAxis, ColumnAxis]>>
      >
    : never
  : never;
