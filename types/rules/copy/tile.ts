import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Then } from "../../core/fail.js";
import type { MultiplySizes } from "../../size/arithmetic.js";
import type { Covers } from "../core/broadcast.js";
import type { CheckSizes } from "../core/sizes.js";

/** Multiplies from the right, and keeps what is left of the longer list. */
type MultiplyAligned<Left, Right, Done extends unknown[] = []> = Right extends [
  ...infer RightRest,
  infer RightSize,
]
  ? Left extends [...infer LeftRest, infer LeftSize]
    ? MultiplyAligned<LeftRest, RightRest, [MultiplySizes<LeftSize, RightSize>, ...Done]>
    : [...Right, ...Done]
  : Left extends unknown[]
    ? [...Left, ...Done]
    : never;

/** The product of each pair of sizes, aligned from the right. */
export type KronRule<Left, Right> = Left extends unknown
  ? Right extends unknown
    ? Left | Right extends unknown[]
      ? MultiplyAligned<Left, Right>
      : (
            Left extends unknown[]
              ? Covers<Right, Left>
              : Right extends unknown[]
                ? Covers<Left, Right>
                : false
          ) extends true
        ? WithLeadOf<Extract<Left | Right, Open>, MultiplyAligned<TrailingOf<Left>, TrailingOf<Right>>>
        : UnknownRank<Left | Right>
    : never
  : never;

/** Each size times its count. An axis with no count stays, and a spare count makes a new leading axis. */
export type TileRule<Sizes, Counts> = Then<CheckSizes<"tile", Counts>, KronRule<Sizes, Counts>>;
