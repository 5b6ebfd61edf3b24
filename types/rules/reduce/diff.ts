import type { Fail } from "../../core/fail.js";
import type { DropSizes } from "../../size/arithmetic.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { CheckAtLeast, RealSizeAt } from "../view/select.js";

type Shortened<Sizes, Axis, Extent, Rounds> = Extent extends Fail
  ? Extent
  : Rounds extends Fail
    ? Rounds
    : ReplaceAxis<"diff", Sizes, Axis, [DropSizes<Extent, Rounds>]>;

/** The shape with an axis shorter by the number of rounds, down to 0. */
export type DiffRule<Sizes, Axis, Rounds> = Sizes extends unknown
  ? Axis extends unknown
    ? Shortened<Sizes, Axis, RealSizeAt<"diff", Sizes, Axis>, CheckAtLeast<"diff", "n", Rounds, 0>>
    : never
  : never;
