import type { UnknownRank } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { Unify } from "../../size/compare.js";
import type { IsLiteral, Size } from "../../size/size.js";
import type { ReplaceAxis, SizeAt } from "../core/axis.js";

/** Without every size of 1. A size that is not a literal may be 1, so from there on the rank is unknown. */
export type SqueezeAllRule<Sizes, Done extends unknown[] = []> = Sizes extends [...infer Rest, infer Last]
  ? IsLiteral<Last> extends true
    ? SqueezeAllRule<Rest, Last extends 1 ? Done : [Last, ...Done]>
    : UnknownRank<never, Done>
  : Sizes extends []
    ? Done
    : UnknownRank<Sizes>;

/** Without one axis, which must have size 1. */
export type SqueezeRule<Sizes, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? SizeAt<"squeeze", Sizes, Axis> extends infer Found
      ? Found extends Fail
        ? Found
        : Unify<Found, 1> extends Size
          ? ReplaceAxis<"squeeze", Sizes, Axis, []>
          : Fail<`squeeze: axis ${ShowSize<Axis>} has size ${ShowSize<Found>}, not 1, in ${ShowShape<Sizes>}`>
      : never
    : never
  : never;
