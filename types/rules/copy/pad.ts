import type { Blur, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { AddSizes } from "../../size/arithmetic.js";
import type { IsLess } from "../../size/compare.js";
import type { Abs, Add, IsNegative } from "../../size/integer.js";
import type { Size } from "../../size/size.js";
import type { CheckWholeNumber } from "../view/select.js";

/** How much an amount removes, as a negative number or 0. */
type Cropped<Amount> = Amount extends number ? (IsNegative<Amount> extends true ? Amount : 0) : 0;

/** A size with its margins, or `false` if they crop more than it holds. */
type PadSize<Inner, Before, After> =
  IsLess<Inner, Abs<Add<Cropped<Before>, Cropped<After>>>> extends true
    ? false
    : AddSizes<Inner, AddSizes<Before, After>>;

/** Pads from the last axis. Gives the new shape, or what is wrong as text. */
type PadEach<Sizes, Known, Amounts, Done extends unknown[] = []> = Amounts extends [
  infer Before,
  infer After,
  ...infer AmountRest,
]
  ? Known extends [...infer KnownRest, infer Inner]
    ? PadSize<Inner, Before, After> extends infer Padded extends Size
      ? PadEach<Sizes, KnownRest, AmountRest, [Padded, ...Done]>
      : "cannot crop more than an axis holds"
    : UnknownRank<Sizes, Done>
  : Known extends unknown[]
    ? WithLeadOf<Sizes, [...Known, ...Done]>
    : never;

/** What is wrong with the number of amounts, or `false`. */
type Miscount<Sizes, Amounts, Pairs extends unknown[] = []> = Amounts extends [
  unknown,
  unknown,
  ...infer Rest,
]
  ? Miscount<Sizes, Rest, [...Pairs, unknown]>
  : Amounts extends [unknown]
    ? "amounts come in pairs, starting with the last axis"
    : Sizes extends Open
      ? false
      : keyof Pairs extends keyof Sizes
        ? false
        : "there are more pairs than axes";

type CheckAmounts<Amounts> = Amounts extends [infer First, ...infer Rest]
  ? Then<CheckWholeNumber<"pad", "an amount", First>, CheckAmounts<Rest>>
  : never;

type PadByList<Sizes, Amounts> = (
  Miscount<Sizes, Amounts> extends false
    ? PadEach<Sizes, TrailingOf<Sizes>, Amounts>
    : Miscount<Sizes, Amounts>
) extends infer Outcome
  ? Outcome extends string
    ? Fail<`pad: ${Outcome}: ${ShowShape<Sizes>} by ${ShowShape<Amounts>}`>
    : Outcome
  : never;

/** Each pair of amounts, starting with the last axis, is added to a size. */
export type PadRule<Sizes, Amounts> = Sizes extends unknown
  ? Amounts extends Size[]
    ? Then<CheckAmounts<Amounts>, PadByList<Sizes, Amounts>>
    : Sizes extends Size[]
      ? Blur<Sizes>
      : UnknownRank<Sizes>
  : never;
