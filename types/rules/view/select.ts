import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Add, IsInteger, IsNegative, LessThan } from "../../size/integer.js";
import type { IsLiteral } from "../../size/size.js";
import type { ReplaceAxis, SizeAt } from "../core/axis.js";

/** Refuses a rank-0 tensor. */
export type NeedAnAxis<Operation extends string, Sizes> = Sizes extends []
  ? Fail<`${Operation}: needs at least 1 axis; got []`>
  : Sizes;

/** `SizeAt` for an axis that must really be there. */
export type RealSizeAt<Operation extends string, Sizes, Axis> = Sizes extends []
  ? NeedAnAxis<Operation, Sizes>
  : SizeAt<Operation, Sizes, Axis>;

/** `Axis`, or an unknown one if it is out of range, so that its mistake is not blamed on an earlier argument. */
export type AxisOrUnknown<Sizes, Axis> = Axis extends unknown
  ? SizeAt<string, Sizes, Axis> extends Fail
    ? number
    : Axis
  : never;

/** Refuses a fractional literal, and turns a symbol into `number`. `What` names the value, with its article. */
export type CheckWholeNumber<Operation extends string, What extends string, Value> = Value extends number
  ? number extends Value
    ? number
    : IsInteger<Value> extends true
      ? Value
      : Fail<`${Operation}: ${What} must be a whole number; got ${Value}`>
  : number;

/** A negative position counts back from the end of an axis of size `Extent`. */
export type FromEitherEnd<Position extends number, Extent extends number> =
  IsNegative<Position> extends true ? Add<Extent, Position> : Position;

/** Refuses a literal index that is outside an axis of literal size. `Sizes` is for the message. */
export type CheckIndex<Operation extends string, Sizes, Extent, Index> =
  CheckWholeNumber<Operation, "an index", Index> extends infer Whole
    ? Whole extends number
      ? IsLiteral<Whole> | IsLiteral<Extent> extends true
        ? FromEitherEnd<Whole, Extent & number> extends infer Position extends number
          ? [IsNegative<Position>, LessThan<Position, Extent & number>] extends [false, true]
            ? Whole
            : Fail<`${Operation}: index ${Whole} is out of range for size ${Extent & number} in ${ShowShape<Sizes>}`>
          : never
        : Whole
      : Whole
    : never;

/** The shape without the axis that `Index` picks from. */
export type SelectRule<Sizes, Axis, Index> = Sizes extends unknown
  ? Axis extends unknown
    ? RealSizeAt<"select", Sizes, Axis> extends infer Extent
      ? Extent extends Fail
        ? Extent
        : Then<CheckIndex<"select", Sizes, Extent, Index>, ReplaceAxis<"select", Sizes, Axis, []>>
      : never
    : never
  : never;

/** A count of something, which is `Least` or more. A symbol passes. `What` names it, with its article. */
export type CheckAtLeast<
  Operation extends string,
  What extends string,
  Value,
  Least extends number,
> = Value extends number
  ? number extends Value
    ? Value
    : [IsInteger<Value>, LessThan<Value, Least>] extends [true, false]
      ? Value
      : Fail<`${Operation}: ${What} must be a whole number, ${Least} or more; got ${Value}`>
  : Value;
