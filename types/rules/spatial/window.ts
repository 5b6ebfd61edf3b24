// What convolution and pooling share: a window that slides over the last one or two axes.
import type { Box, TrailingOf, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { AddSizes, ExactQuotient } from "../../size/arithmetic.js";
import type { Add, FloorDivide, IsInteger, IsNegative, Multiply, Subtract } from "../../size/integer.js";
import type { IsUnion, Pair } from "../../size/probe.js";
import type { BoxSize, Size } from "../../size/size.js";
import type { HasUnchecked } from "../core/align.js";
import type { WithLastAxes, WrongAxes } from "../core/parameter.js";

export type SpatialRank = 1 | 2;

/** The names of the spatial axes, by how many there are. */
export interface SpatialAxes {
  1: "length";
  2: "height, width";
}

/** One `Value` for each spatial axis. */
export type EachAxis<Value, Rank> = Rank extends 1 ? [Value] : [Value, Value];

/** The known sizes of an input as `[batch, channels, spatial sizes]`, where the batch is a list of 0 or 1. */
export type SplitSpatial<Operation extends string, Input, Rank extends SpatialRank> =
  SplitKnown<TrailingOf<WithLastAxes<Input, SpatialTemplate<Rank>>>, Rank> extends infer Parts extends
    unknown[]
    ? Parts
    : WrongAxes<Operation, "input", `[batch?, channels, ${SpatialAxes[Rank]}]`, Input>;

type SpatialTemplate<Rank> = [number, ...EachAxis<number, Rank>];

type SplitKnown<Known, Rank> = Rank extends 1
  ? Known extends [...infer Batch extends [] | [unknown], infer Channels, infer Length]
    ? [Batch, Channels, [Length]]
    : false
  : Known extends [...infer Batch extends [] | [unknown], infer Channels, infer Height, infer Width]
    ? [Batch, Channels, [Height, Width]]
    : false;

/** The known sizes of a result, after whatever lead the input has beyond its channels. */
export type WithSpatialLead<Input, Rank, Outcome> =
  HasUnchecked<Input> extends true ? Input : WithLeadOf<WithLastAxes<Input, SpatialTemplate<Rank>>, Outcome>;

/** A setting counts only as one literal. A symbol or a union is as good as unknown. */
export type AsSetting<Boxed> = true extends IsUnion<Boxed> ? number : Boxed extends number ? Boxed : number;

/** A caller's number, or list of numbers, as a setting for each spatial axis. */
export type PerAxis<Given, Rank, Gate> =
  true extends IsUnion<Given>
    ? EachAxis<number, Rank>
    : Given extends number
      ? EachAxis<AsSetting<BoxSize<Given, Gate>>, Rank>
      : Box<Given, Gate> extends infer List
        ? [List] extends [[infer First, infer Second]]
          ? Pair<AsSetting<First>, AsSetting<Second>>
          : [List] extends [[infer Only]]
            ? EachAxis<AsSetting<Only>, Rank>
            : EachAxis<number, Rank>
        : never;

/** A failure if a literal setting is a fraction, or below `Least`. */
export type CheckSetting<
  Operation extends string,
  Name extends string,
  Value,
  Least extends 0 | 1,
> = Value extends number
  ? number extends Value
    ? never
    : true extends (IsInteger<Value> extends true ? IsNegative<Subtract<Value, Least>> : true)
      ? Fail<`${Operation}: ${Name} must be a whole number, ${Least} or more; got ${Value}`>
      : never
  : never;

export type CheckSettings<
  Operation extends string,
  Name extends string,
  Values,
  Least extends 0 | 1,
> = Values extends [infer First, ...infer Rest]
  ? Then<CheckSetting<Operation, Name, First, Least>, CheckSettings<Operation, Name, Rest, Least>>
  : never;

/** How much of an axis a dilated kernel reaches over. */
export type SpanOf<Kernel, Dilation> = Dilation extends 1
  ? AsSetting<Kernel>
  : Add<Multiply<AsSetting<Dilation>, Subtract<AsSetting<Kernel>, 1>>, 1>;

/**
 * The count for a symbolic size, where `Spare` is the padding less the window's span. It stays a symbol if the
 * windows tile the axis (`H` stays `H`, and `Times<H, 2>` halves to `H`) or lengthen it by a constant.
 */
type SymbolicCount<Length extends Size, Spare extends number, Stride extends number> =
  IsNegative<Spare> extends false
    ? Stride extends 1
      ? AddSizes<Length, Add<Spare, 1>>
      : number
    : IsNegative<Add<Spare, Stride>> extends true
      ? number
      : Stride extends 1
        ? Length
        : ExactQuotient<[Length], [Stride]> extends infer Quotient extends Size
          ? Quotient
          : number;

/** How many windows fit along an axis of `Input`. `Padding` is of both ends, and the last may overhang by `Slack`. */
export type WindowCount<
  Operation extends string,
  Input,
  Length,
  Padding extends number,
  Span extends number,
  Stride extends number,
  Slack extends number = 0,
> =
  Subtract<Add<Padding, Slack>, Span> extends infer Spare extends number
    ? number extends Spare | Stride | Length
      ? number
      : Length extends number
        ? IsNegative<Add<Length, Spare>> extends true
          ? Fail<`${Operation}: the window is larger than the padded input (${Span} and ${Add<Length, Padding>}): ${ShowShape<Input>}`>
          : Add<FloorDivide<Add<Length, Spare>, Stride>, 1>
        : Length extends Size
          ? SymbolicCount<Length, Spare, Stride>
          : never
    : never;

/** `Sizes` with one more size at the end, or the first failure of the two. */
export type Append<Sizes, Next> = Sizes extends unknown[]
  ? Next extends Fail
    ? Next
    : [...Sizes, Next]
  : Sizes;
