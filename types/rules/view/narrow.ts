import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { AddSizes } from "../../size/arithmetic.js";
import type { IsLess } from "../../size/compare.js";
import type { Abs } from "../../size/integer.js";
import type { IsNegativeLiteral } from "../../size/size.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { CheckSize } from "../core/sizes.js";
import type { CheckWholeNumber, RealSizeAt } from "./select.js";

/** A start or length that is not known is given the value that fits best. */
type KnownOrZero<Value> = number extends Value ? 0 : Value;

/** A negative start counts back from the end, and so leaves that many entries. */
type Overruns<Extent, Start, Length> =
  IsNegativeLiteral<Start> extends true
    ? IsLess<Extent, Abs<Start & number>> | IsLess<Abs<Start & number>, Length>
    : IsLess<Extent, AddSizes<Start, Length>>;

type CheckFits<Sizes, Extent, Start, Length> =
  true extends Overruns<Extent, KnownOrZero<Start>, KnownOrZero<Length>>
    ? Fail<`narrow: length ${ShowSize<Length>} from ${ShowSize<Start>} does not fit size ${ShowSize<Extent>} in ${ShowShape<Sizes>}`>
    : Length;

export type CheckStart<Start> = CheckWholeNumber<"narrow", "the start", Start>;

type CheckSpan<Sizes, Extent, Start, Length> = Extent extends Fail
  ? Extent
  : Start extends unknown
    ? Then<CheckStart<Start>, Then<CheckSize<"narrow", Length>, CheckFits<Sizes, Extent, Start, Length>>>
    : never;

/** The shape with one axis cut down to `Length`, which may be a symbol. */
export type NarrowRule<Sizes, Axis, Start, Length> = Sizes extends unknown
  ? Axis extends unknown
    ? Length extends unknown
      ? Then<
          CheckSpan<Sizes, RealSizeAt<"narrow", Sizes, Axis>, Start, Length>,
          ReplaceAxis<"narrow", Sizes, Axis, [Length]>
        >
      : never
    : never
  : never;
