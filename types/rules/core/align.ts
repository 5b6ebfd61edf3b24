// For rules whose operands must have the same rank, such as `cat` and `gather`.
import type { Open, TrailingOf, UnknownRank } from "../../core/box.js";
import type { IsAny, Pair } from "../../size/probe.js";
import type { Size } from "../../size/size.js";
import type { Covers } from "./broadcast.js";
import type { WithRank } from "../products/matmul.js";

/** Whether one of these shapes is `any`, as it is after a mistake. */
export type HasUnchecked<Shapes> = UnknownRank<Shapes> extends Open<infer Lead> ? IsAny<Lead> : never;

/** An open shape with as many known axes as `Other` has. It is `false` if it has too many to be its equal. */
type AlignTo<Sizes, Other> =
  Sizes extends Open<any, infer Trailing extends Size[]>
    ? Other extends Size[]
      ? WithRank<Sizes, Other["length"]>
      : Covers<Sizes, Other> extends true
        ? Sizes
        : AlignTo<UnknownRank<never, [number, ...Trailing]>, Other>
    : Sizes;

type IfSameRank<Left, Right> = TrailingOf<Left>["length"] extends TrailingOf<Right>["length"]
  ? Pair<Left, Right>
  : false;

/** Two shapes of one rank, each with the same number of known axes; `false` if their ranks differ. */
export type Align<Left, Right> = Left | Right extends Size[]
  ? IfSameRank<Left, Right>
  : Pair<AlignTo<Left, Right>, AlignTo<Right, Left>> extends [
        infer First extends Size[] | Open,
        infer Second extends Size[] | Open,
      ]
    ? IfSameRank<First, Second>
    : false;
