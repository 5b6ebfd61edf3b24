// Python's `start:stop:step`, and how many entries it takes from an axis.
import type { Fail } from "../core/fail.js";
import type {
  AddSizes,
  CeilDivideSizes,
  DropSizes,
  FloorDivideSizes,
  MinSize,
  SubtractSizes,
} from "../size/arithmetic.js";
import type { Abs, IsInteger, IsNegative } from "../size/integer.js";
import type { Gated, Pair, Provably, Wrap } from "../size/probe.js";
import type { BoxSize, IsNegativeLiteral, Size } from "../size/size.js";
import type { Digit } from "../size/tables.js";

export type IsDigits<Text> = Text extends `${Digit}${infer Rest}`
  ? Rest extends ""
    ? true
    : IsDigits<Rest>
  : false;

/** A number; `undefined` if the part is left out; `false` if it is anything else. */
type ReadPart<Text> = Text extends ` ${infer Trimmed}`
  ? ReadPart<Trimmed>
  : Text extends `${infer Trimmed} `
    ? ReadPart<Trimmed>
    : Text extends ""
      ? undefined
      : IsDigits<Text extends `-${infer Magnitude}` ? Magnitude : Text> extends true
        ? Text extends `${infer Value extends number}`
          ? Value
          : number
        : false;

type ReadParts<Text> = Text extends `${infer Start}:${infer Rest}`
  ? Rest extends `${infer Stop}:${infer Step}`
    ? [ReadPart<Start>, ReadPart<Stop>, ReadPart<Step>]
    : [ReadPart<Start>, ReadPart<Rest>, undefined]
  : false;

type Part = Size | undefined;

/** A range that has been read. A part is a boxed size, which may be a negative literal, or is left out. */
export type Range<Start = any, Stop = any, Step = any> = {
  readonly start: Start;
  readonly stop: Stop;
  readonly step: Step;
};

/** A part of a template such as `${start}:${stop}`. Anything but a number or one whole size is unknown. */
type ReadTemplatePart<Text, Gate> =
  Provably<Gated<Text, Gate>, ""> extends true
    ? undefined
    : Gated<Text, Gate> extends Wrap<`${infer Value extends number}`> | Wrap<any>
      ? BoxSize<Value, Gate> extends infer Boxed
        ? Boxed extends number
          ? IsInteger<Boxed> extends true
            ? Boxed
            : number
          : Boxed
        : never
      : never;

/** A wrapped template that has a colon in it. The last arm of each pattern keeps a type parameter from stalling it. */
export type ReadTemplate<Wrapped> = Wrapped extends Wrap<`${infer Start}:${infer Rest}`> | Wrap<any>
  ? Provably<Gated<Rest, Wrapped>, `${string}:${string}`> extends true
    ? Gated<Rest, Wrapped> extends Wrap<`${infer Stop}:${infer Step}`> | Wrap<any>
      ? Range<
          ReadTemplatePart<Start, Wrapped>,
          ReadTemplatePart<Stop, Wrapped>,
          ReadTemplatePart<Step, Wrapped>
        >
      : never
    : Range<ReadTemplatePart<Start, Wrapped>, ReadTemplatePart<Rest, Wrapped>, undefined>
  : never;

/** A bound that counts back from the end of the axis. */
type FromEnd<Distance> = { readonly fromEnd: Distance };

type Forward<Bound> = Bound extends number
  ? IsNegative<Bound> extends true
    ? FromEnd<Abs<Bound>>
    : Bound
  : Bound;

/** A backward range is a forward one on the reversed axis. */
type Reversed<Bound> = Bound extends undefined
  ? undefined
  : Forward<Bound> extends FromEnd<infer Distance>
    ? SubtractSizes<Distance, 1>
    : FromEnd<AddSizes<Bound, 1>>;

/** A start beyond the end needs no clamping, since the range is then empty. */
type StartAt<Bound, Extent> = Bound extends undefined
  ? 0
  : Bound extends FromEnd<infer Distance>
    ? DropSizes<Extent, Distance>
    : Bound;

type StopAt<Bound, Extent> = Bound extends undefined
  ? Extent
  : Bound extends FromEnd<infer Distance>
    ? DropSizes<Extent, Distance>
    : MinSize<Extent, Bound>;

/** The last few entries have a shorter formula than the distance between two bounds. */
type CountForward<Extent, Start, Stop, Step> =
  Pair<Start, Stop> extends [FromEnd<infer Distance>, undefined]
    ? CeilDivideSizes<MinSize<Extent, Distance>, Step>
    : FloorDivideSizes<
        DropSizes<AddSizes<StopAt<Stop, Extent>, SubtractSizes<Step, 1>>, StartAt<Start, Extent>>,
        Step
      >;

/** How many entries a range takes from an axis of size `Extent`. An unknown part may have either sign. */
export type RangeLength<Read extends Range, Extent> =
  Read extends Range<infer Start, infer Stop, infer Step>
    ? number extends Start | Stop | Step
      ? number
      : IsNegativeLiteral<Step> extends true
        ? CountForward<Extent, Reversed<Start>, Reversed<Stop>, Abs<Step & number>>
        : CountForward<Extent, Forward<Start>, Forward<Stop>, Step extends undefined ? 1 : Step>
    : never;

/** `RangeLength` of a literal text, or a failure. */
export type TextLength<Text extends string, Extent> =
  ReadParts<Text> extends [infer Start extends Part, infer Stop extends Part, infer Step extends Part]
    ? Step extends 0
      ? Fail<`slice: the step cannot be 0 in '${Text}'`>
      : RangeLength<Range<Start, Stop, Step>, Extent>
    : Fail<`slice: cannot read '${Text}'. Each argument is a number, 'start:stop:step', '...' or null`>;
