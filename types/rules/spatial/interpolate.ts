import type { Box, Open, UnknownRank } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Shape } from "../../shape.js";
import type { AddSizes, FloorDivideSizes, MultiplySizes } from "../../size/arithmetic.js";
import type { Add } from "../../size/integer.js";
import type { Gated, IsSettled, IsUnion, Provably } from "../../size/probe.js";
import type { HasUnchecked } from "../core/align.js";
import type { NeedFloat } from "../core/dtype-needs.js";
import type { OptionOf, SizeOption, WrongAxes } from "../core/parameter.js";
import type { WithRank } from "../products/matmul.js";
import type {
  At,
  CheckHasPixels,
  CheckSettings,
  EachAxis,
  JoinSpatial,
  Setting,
  SpatialAxes,
  SpatialRank,
} from "./window.js";

/** The number of spatial axes that a mode is for, if it is not for all. */
interface ModeRanks {
  linear: 1;
  bilinear: 2;
  bicubic: 2;
  trilinear: 3;
}

/** The fractions that a float holds exactly, up to sixteenths, by their decimals. Any other rounds unpredictably. */
// prettier-ignore
interface Fractions {
  "5": [1, 2]; "25": [1, 4]; "75": [3, 4];
  "125": [1, 8]; "375": [3, 8]; "625": [5, 8]; "875": [7, 8];
  "0625": [1, 16]; "1875": [3, 16]; "3125": [5, 16]; "4375": [7, 16];
  "5625": [9, 16]; "6875": [11, 16]; "8125": [13, 16]; "9375": [15, 16];
}

type ScaleByLiteral<Length, Factor extends number> = `${Factor}` extends `${bigint}`
  ? MultiplySizes<Length, Factor>
  : `${Factor}` extends `${infer Whole extends number}.${infer Decimals extends keyof Fractions}`
    ? Fractions[Decimals] extends [infer Parts, infer Denominator]
      ? FloorDivideSizes<
          MultiplySizes<Length, AddSizes<MultiplySizes<Whole, Denominator>, Parts>>,
          Denominator
        >
      : never
    : number;

type ScaledLength<Operation extends string, Input, Length, Factor> = Factor extends number
  ? `${Factor}` extends "0" | `-${string}`
    ? Fail<`${Operation}: scaleFactor must be a number above 0; got ${Factor}`>
    : ScaleByLiteral<Length, Factor> extends 0
      ? Fail<`${Operation}: scaleFactor leaves nothing of ${ShowShape<Input>}`>
      : ScaleByLiteral<Length, Factor>
  : MultiplySizes<Length, Factor>;

type ScaledLengths<Operation extends string, Input, Lengths, Factors> = {
  [Axis in keyof Lengths]: ScaledLength<Operation, Input, Lengths[Axis], At<Factors, Axis>>;
};

/** A failure if a caller's setting is a list of another length than `Rank`. */
type CheckListLength<Operation extends string, Name extends string, Given, Rank extends SpatialRank, Gate> =
  Provably<Gated<Given, Gate>, Shape> extends true
    ? Box<Given, Gate> extends infer List extends unknown[]
      ? Rank extends List["length"]
        ? never
        : Fail<`${Operation}: ${Name} must be a number or [${SpatialAxes[Rank]}]; got ${ShowShape<List>}`>
      : never
    : never;

/** Whether an option is `"given"`, `"absent"`, or may be `"either"`. */
type Presence<Options, Key, Gate> =
  IsSettled<Options, Gate> extends true
    ? Provably<Gated<SizeOption<Options, Key, undefined, Gate>, Gate>, undefined> extends true
      ? "absent"
      : Provably<Gated<SizeOption<Options, Key, undefined, Gate>, Gate>, number | Shape> extends true
        ? "given"
        : "either"
    : "either";

type NewLengths<Operation extends string, Rank extends SpatialRank, Input, Lengths, Options> =
  Presence<Options, "size", Input> extends "given"
    ? Then<
        | CheckListLength<Operation, "size", SizeOption<Options, "size", 1, Input>, Rank, Input>
        | CheckSettings<Operation, "size", Setting<Options, "size", 1, Rank, Input>, 1>,
        Setting<Options, "size", 1, Rank, Input>
      >
    : Presence<Options, "scaleFactor", Input> extends "given"
      ? Then<
          CheckListLength<
            Operation,
            "scaleFactor",
            SizeOption<Options, "scaleFactor", 1, Input>,
            Rank,
            Input
          >,
          ScaledLengths<Operation, Input, Lengths, Setting<Options, "scaleFactor", 1, Rank, Input>>
        >
      : EachAxis<number, Rank>;

type Resize<Operation extends string, Rank extends SpatialRank, Input, Options> =
  WithRank<Input, Add<Rank, 2>> extends [infer Batch, infer Channels, ...infer Lengths]
    ? NewLengths<Operation, Rank, Input, Lengths, Options> extends infer Sizes
      ? Sizes extends Fail
        ? Sizes
        : Then<CheckHasPixels<Operation, Input, Lengths>, JoinSpatial<[], Rank, [Batch, Channels], Sizes>>
      : never
    : WrongAxes<Operation, "input", `[batch, channels, ${SpatialAxes[Rank]}]`, Input>;

/** A mode that is one of several leaves the number of axes to the input. */
type ResizeInMode<Operation extends string, Input, Options, Mode> = [Mode, IsUnion<Mode>] extends [
  infer Name extends keyof ModeRanks,
  false,
]
  ? Resize<Operation, ModeRanks[Name], Input, Options>
  : Input extends [unknown, unknown, ...infer Lengths]
    ? Lengths["length"] extends infer Rank extends SpatialRank
      ? Resize<Operation, Rank, Input, Options>
      : WrongRank<Operation, Input>
    : Input extends Open
      ? UnknownRank
      : WrongRank<Operation, Input>;

type WrongRank<Operation extends string, Input> = WrongAxes<
  Operation,
  "input",
  "[batch, channels, 1 to 3 spatial axes]",
  Input
>;

/** A failure if the options have both a size and a scale factor, or neither. */
export type CheckOneTarget<
  Operation extends string,
  Options,
  Gate,
> = `${Presence<Options, "size", Gate>} ${Presence<Options, "scaleFactor", Gate>}` extends
  | "given given"
  | "absent absent"
  ? Fail<`${Operation}: give either size or scaleFactor`>
  : never;

type ModeOf<Options, Gate> = OptionOf<Options, "mode", "nearest", "nearest" | "area", Gate>;

/** Only the nearest modes take any dtype. */
type CheckResizedDType<Operation extends string, Element, Mode> = [
  Extract<Mode, `nearest${string}`>,
] extends [never]
  ? NeedFloat<Operation, Element>
  : never;

/**
 * `[batch, channels, …sizes]` gives the same with the sizes that are asked for, or scaled and rounded down. `Options`
 * is as the caller wrote it.
 */
export type InterpolateRule<Operation extends string, Input, Element, Options> = Input extends unknown
  ? HasUnchecked<Input> extends true
    ? Input
    : Then<
        | CheckOneTarget<Operation, Options, Input>
        | CheckResizedDType<Operation, Element, ModeOf<Options, Input>>,
        ResizeInMode<Operation, Input, Options, ModeOf<Options, Input>>
      >
  : never;
