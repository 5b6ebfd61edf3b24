import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { Add, IsNegative, LessThan } from "../../size/integer.js";
import type { IsLiteral } from "../../size/size.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { CheckWholeNumber, FromEitherEnd, RealSizeAt } from "./select.js";
import type { CheckSize } from "../core/sizes.js";

/** A start or length that is not known is given the value that fits best. */
type LiteralOrZero<Value> = IsLiteral<Value> extends true ? Value & number : 0;

type Overruns<Extent extends number, Start extends number, Length extends number> =
  FromEitherEnd<Start, Extent> extends infer First extends number
    ? IsNegative<First> extends true
      ? true
      : LessThan<Extent, Add<First, Length>>
    : never;

type CheckFits<Sizes, Extent, Start, Length> =
  IsLiteral<Extent> extends true
    ? Overruns<Extent & number, LiteralOrZero<Start>, LiteralOrZero<Length>> extends true
      ? Fail<`narrow: length ${ShowSize<Length>} from ${ShowSize<Start>} does not fit size ${ShowSize<Extent>} in ${ShowShape<Sizes>}`>
      : Length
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
