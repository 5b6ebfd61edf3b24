// What convolution and pooling share: a window that slides over the last few axes. A rule splits its input with
// `SplitSpatial`, reads its options with `Setting`, maps a formula over the lengths, and ends with `JoinSpatial`.
import type { Box, TrailingOf, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { Shape } from "../../shape.js";
import type {
  AddSizes,
  DropSizes,
  FloorDivideSizes,
  MultiplySizes,
  SubtractSizes,
} from "../../size/arithmetic.js";
import type { IsLess } from "../../size/compare.js";
import type { IsInteger, IsNegative, Subtract } from "../../size/integer.js";
import type { Gated, HasSeveral, Provably, Triple } from "../../size/probe.js";
import type { HasZero } from "../../size/products.js";
import type { BoxSize } from "../../size/size.js";
import type { HasUnchecked } from "../core/align.js";
import type { SizeOption, WithLastAxes, WrongAxes } from "../core/parameter.js";

export type SpatialRank = 1 | 2 | 3;

/** The names of the spatial axes, by how many there are. */
export interface SpatialAxes {
  1: "length";
  2: "height, width";
  3: "depth, height, width";
}

/** One `Value` for each spatial axis. */
export type EachAxis<Value, Rank> = Rank extends 1
  ? [Value]
  : Rank extends 2
    ? [Value, Value]
    : [Value, Value, Value];

/** A caller's setting: one number for all the spatial axes, or a list with one for each. */
export type Extent<Rank> = number | Readonly<EachAxis<number, Rank>>;

/** The item of a list of settings for the `Axis` of a mapped type. */
export type At<List, Axis> = List[Axis & keyof List];

type SpatialTemplate<Rank> = [number, ...EachAxis<number, Rank>];

type SplitKnown<Known, Template> = Known extends { length: At<Template, "length"> }
  ? Known extends [infer Channels, ...infer Lengths]
    ? Triple<[], Channels, Lengths>
    : never
  : Known extends [infer Batch, infer Channels, ...infer Lengths]
    ? [Channels, ...Lengths]["length"] extends At<Template, "length">
      ? Triple<[Batch], Channels, Lengths>
      : false
    : false;

/** The known sizes of an input as `[batch, channels, lengths]`, where the batch is a list of 0 or 1; or a failure. */
export type SplitSpatial<Operation extends string, Input, Rank extends SpatialRank> =
  SplitKnown<
    TrailingOf<WithLastAxes<Input, SpatialTemplate<Rank>>>,
    SpatialTemplate<Rank>
  > extends infer Parts extends unknown[]
    ? Parts
    : WrongAxes<Operation, "input", `[batch?, channels, ${SpatialAxes[Rank]}]`, Input>;

type AppendEach<Sizes extends unknown[], Others> = Others extends [infer First, ...infer Rest]
  ? First extends Fail
    ? First
    : AppendEach<[...Sizes, First], Rest>
  : Sizes;

/** `Front` and then `Lengths`, after whatever lead the input has; or the first failure among `Lengths`. */
export type JoinSpatial<Input, Rank, Front extends unknown[], Lengths> =
  HasUnchecked<Input> extends true
    ? Input
    : WithLeadOf<WithLastAxes<Input, SpatialTemplate<Rank>>, AppendEach<Front, Lengths>>;

/** A failure if there is nothing to resize along one of `Lengths`, the spatial sizes of `Input`. */
export type CheckHasPixels<Operation extends string, Input, Lengths> =
  HasZero<Lengths> extends true
    ? Fail<`${Operation}: the input has an empty spatial axis: ${ShowShape<Input>}`>
    : never;

/** A setting counts as one literal or one symbol. A union is as good as unknown. */
type OneOrUnknown<Boxed> = true extends HasSeveral<Boxed> ? number : Boxed;

/** A caller's number as a boxed size. */
export type AsSetting<Given, Gate> =
  Provably<Gated<Given, Gate>, number> extends true ? OneOrUnknown<BoxSize<Given, Gate>> : number;

/** A caller's number, or list of numbers, as a boxed size for each spatial axis. */
export type PerAxis<Given, Rank, Gate> =
  Provably<Gated<Given, Gate>, Shape> extends true
    ? OneOrUnknown<Box<Given, Gate>> extends infer List extends EachAxis<unknown, Rank>
      ? List
      : EachAxis<number, Rank>
    : EachAxis<AsSetting<Given, Gate>, Rank>;

/** The option `Key`, such as a stride, as a boxed size for each spatial axis. */
export type Setting<Options, Key, Default, Rank, Gate> = PerAxis<
  SizeOption<Options, Key, Default, Gate>,
  Rank,
  Gate
>;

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
  ? Kernel
  : AddSizes<MultiplySizes<Dilation, SubtractSizes<Kernel, 1>>, 1>;

/** `Length + Gain - Loss`. Literal amounts meet first, which spares the compiler a formula. */
export type Adjust<Length, Gain, Loss> = Gain | Loss extends number
  ? AddSizes<Length, SubtractSizes<Gain, Loss>>
  : SubtractSizes<AddSizes<Length, Gain>, Loss>;

/** How many windows fit along an axis of `Input`. `Padding` is of both ends, and the last may overhang by `Slack`. */
export type WindowCount<Operation extends string, Input, Length, Padding, Span, Stride, Slack = 0> =
  IsLess<Length, DropSizes<Span, AddSizes<Padding, Slack>>> extends true
    ? Fail<`${Operation}: the window is larger than the padded input (${ShowSize<Span>} and ${ShowSize<AddSizes<Length, Padding>>}): ${ShowShape<Input>}`>
    : FloorDivideSizes<Adjust<Length, AddSizes<AddSizes<Padding, Slack>, Stride>, Span>, Stride>;
