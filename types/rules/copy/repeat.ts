import type { Open, TrailingOf, UnknownRank } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { MultiplySizes } from "../../size/arithmetic.js";
import type { Size } from "../../size/size.js";
import type { HasUnchecked } from "../core/align.js";
import type { Covers } from "../core/broadcast.js";
import type { CheckSizes } from "../core/sizes.js";

/** Multiplies from the right. Where the sizes run out, each further one is taken to be `Missing`. */
type MultiplyEach<Sizes, Counts, Missing, Done extends unknown[] = []> = Counts extends [
  ...infer CountRest,
  infer Count,
]
  ? Sizes extends [...infer SizeRest, infer Last]
    ? MultiplyEach<SizeRest, CountRest, Missing, [MultiplySizes<Last, Count>, ...Done]>
    : MultiplyEach<[Missing], Counts, Missing, Done>
  : Done;

type RepeatChecked<Sizes, Counts> = Counts extends Size[]
  ? Sizes extends unknown
    ? HasUnchecked<Sizes> extends true
      ? Sizes
      : Covers<Counts, Sizes> extends true
        ? MultiplyEach<TrailingOf<Sizes>, Counts, Sizes extends Open ? number : 1>
        : Fail<`repeat: needs a count for every axis: ${ShowShape<Sizes>} by ${ShowShape<Counts>}`>
    : never
  : Counts extends Fail
    ? Counts
    : UnknownRank<Sizes | Counts>;

/** Each size times its count, aligned from the right. Spare counts make new leading axes. */
export type RepeatRule<Sizes, Counts> = RepeatChecked<Sizes, CheckSizes<"repeat", Counts>>;
