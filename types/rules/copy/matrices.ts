import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { AddSizes } from "../../size/arithmetic.js";
import type { Abs } from "../../size/integer.js";
import type { IsLiteral } from "../../size/size.js";
import type { ResolveAxes } from "../core/axis.js";
import type { Renamed } from "../core/rename.js";
import type { CheckRank } from "../core/sizes.js";
import type { DiagonalRule } from "../view/diagonal.js";
import type { MovedimRule } from "../view/movedim.js";
import type { CheckWholeNumber, NeedAnAxis } from "../view/select.js";
import type { TransposeRule } from "../view/transpose.js";
import type { CheckMatrices } from "./triangle.js";

/** Both answers if it is not a literal. */
type IsOdd<Turns> =
  IsLiteral<Turns> extends true
    ? `${Turns & number}` extends `${string}${1 | 3 | 5 | 7 | 9}`
      ? true
      : false
    : boolean;

type Turn<Sizes, Odd, Axes> = Odd extends false
  ? Sizes
  : Axes extends [infer First, infer Second]
    ? TransposeRule<Sizes, First, Second>
    : TransposeRule<Sizes, number, number>;

type CheckPlane<Axes> = Axes extends [unknown, unknown] | Open
  ? Axes
  : Fail<`rot90: a plane has 2 axes; got ${TrailingOf<Axes>["length"]}`>;

/** The shape with two axes swapped if the number of turns is odd. */
export type Rot90Rule<Sizes, Turns, Axes> = Sizes extends unknown
  ? Turns extends unknown
    ? Then<
        Then<CheckMatrices<"rot90", Sizes>, Then<ResolveAxes<"rot90", Sizes, Axes>, CheckPlane<Axes>>>,
        Turn<Sizes, IsOdd<Turns>, Axes>
      >
    : never
  : never;

/** A symbol may be of either sign. */
type Side<Length, Offset> = IsLiteral<Offset> extends true ? AddSizes<Length, Abs<Offset & number>> : number;

/** The last axis as two, long enough to hold it on a diagonal. */
type Squared<Sizes, Offset> =
  TrailingOf<Sizes> extends [...infer Batch, infer Length]
    ? Side<Length, Offset> extends infer Each
      ? WithLeadOf<Sizes, CheckRank<"diagEmbed", [...Batch, Each, Each]>>
      : never
    : UnknownRank<Sizes, [number, number]>;

/** `[...batch, n]` gives `[...batch, n, n]`, with those two axes then moved to their places. */
export type DiagEmbedRule<Sizes, Offset, RowAxis, ColumnAxis> = Sizes extends unknown
  ? Offset extends unknown
    ? Then<
        NeedAnAxis<"diagEmbed", Sizes> | CheckWholeNumber<"diagEmbed", "the offset", Offset>,
        Squared<Sizes, Offset>
      > extends infer Square
      ? Square extends Fail
        ? Square
        : Renamed<MovedimRule<Square, [-2, -1], [RowAxis, ColumnAxis]>, "movedim", "diagEmbed">
      : never
    : never
  : never;

/** A vector gives a square matrix, and a matrix its diagonal. */
export type DiagRule<Sizes, Offset> = Sizes extends [unknown]
  ? DiagEmbedRule<Sizes, Offset, 0, 1>
  : Sizes extends Open<any, [] | [unknown]>
    ? UnknownRank<Sizes>
    : TrailingOf<Sizes> extends [unknown, unknown]
      ? DiagonalRule<TrailingOf<Sizes>, Offset, 0, 1>
      : Fail<`diag: needs 1 or 2 axes; got ${ShowShape<Sizes>}`>;
