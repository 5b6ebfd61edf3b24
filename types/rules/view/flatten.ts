import type { TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Add, LessThan } from "../../size/integer.js";
import type { ProductOf } from "../../size/products.js";
import type { ResolveAxis, SplitAt } from "../core/axis.js";

type Merge<Sizes, First, Last> =
  SplitAt<Sizes, Last> extends [infer Front extends unknown[], [infer Final, ...infer After]]
    ? SplitAt<[...Front, Final], First> extends [infer Before extends unknown[], infer Merged]
      ? [...Before, ProductOf<Merged>, ...After]
      : never
    : [ProductOf<Sizes>];

/** From axis 0, all of an open shape's lead is merged, so the rank is known again. */
type FlattenUnlocated<Sizes, Start, Last> = Start extends 0
  ? number extends Last
    ? UnknownRank<Sizes>
    : Merge<[number, ...TrailingOf<Sizes>], 0, Add<Last & number, 1>>
  : UnknownRank<Sizes>;

/** The shape with the axes from `Start` to `End`, inclusive, merged into one. */
export type FlattenRule<Sizes, Start, End> = Sizes extends unknown
  ? Start extends unknown
    ? End extends unknown
      ? ResolveAxis<"flatten", Sizes, Start> extends infer First
        ? ResolveAxis<"flatten", Sizes, End> extends infer Last
          ? First extends number
            ? Last extends number
              ? number extends First | Last
                ? [Start, End] extends [0, -1]
                  ? [number]
                  : FlattenUnlocated<Sizes, Start, Last>
                : LessThan<Last, First> extends true
                  ? Fail<`flatten: start axis ${Start & number} comes after end axis ${End & number} in ${ShowShape<Sizes>}`>
                  : WithLeadOf<Sizes, Merge<TrailingOf<Sizes>, First, Last>>
              : Last
            : First
          : never
        : never
      : never
    : never
  : never;
