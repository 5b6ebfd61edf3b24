import type { Blur, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DropSizes, MinSize } from "../../size/arithmetic.js";
import type { Larger, Negate } from "../../size/integer.js";
import type { IsLiteral } from "../../size/size.js";
import type { ResolveAxes } from "../core/axis.js";
import type { WithoutAxes } from "./movedim.js";
import type { CheckWholeNumber } from "./select.js";

export type NeedTwoAxes<Sizes> = Sizes extends [] | [unknown]
  ? Fail<`diagonal: needs at least 2 axes; got ${ShowShape<Sizes>}`>
  : Sizes;

export type CheckOffset<Offset> = CheckWholeNumber<"diagonal", "the offset", Offset>;

/** A positive offset leaves out columns, and a negative one rows. A symbol may be either. */
type Length<Rows, Columns, Offset> =
  IsLiteral<Offset> extends true
    ? MinSize<
        DropSizes<Rows, Larger<Negate<Offset & number>, 0>>,
        DropSizes<Columns, Larger<Offset & number, 0>>
      >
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
