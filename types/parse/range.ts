// Python's `start:stop:step`, and how many entries it takes from an axis.
import type { Fail } from "../core/fail.js";
import type { FromEitherEnd } from "../rules/view/select.js";
import type { Abs, CeilDivide, IsNegative, Max, Min, Subtract } from "../size/integer.js";
import type { IsLiteral } from "../size/size.js";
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

type Part = number | undefined;

/** A bound as a position, clamped. One that is left out is `Otherwise`. */
type Place<
  Bound,
  Extent extends number,
  Lowest extends number,
  Highest extends number,
  Otherwise,
> = Bound extends number ? Min<Max<FromEitherEnd<Bound, Extent>, Lowest>, Highest> : Otherwise & number;

/** The distance from start to stop. Going backward, -1 is the place before the first entry. */
type Span<Extent extends number, Start, Stop, Step extends number> =
  IsNegative<Step> extends true
    ? Subtract<Extent, 1> extends infer Last extends number
      ? Subtract<Place<Start, Extent, -1, Last, Last>, Place<Stop, Extent, -1, Last, -1>>
      : never
    : Subtract<Place<Stop, Extent, 0, Extent, Extent>, Place<Start, Extent, 0, Extent, 0>>;

/** The ranges that take every entry of any axis, and so keep a symbol. */
type Whole = [0 | undefined, undefined, 1] | [-1 | undefined, undefined, -1];

type Count<Extent, Start, Stop, Step extends number> = [Start, Stop, Step] extends Whole
  ? Extent
  : IsLiteral<Extent> | IsLiteral<Step> extends true
    ? Max<Span<Extent & number, Start, Stop, Step>, 0> extends infer Distance extends number
      ? number extends Distance
        ? number
        : CeilDivide<Distance, Abs<Step>>
      : never
    : number;

/** How many entries a literal range takes from an axis of size `Extent`, or a failure. */
export type RangeLength<Text extends string, Extent> =
  ReadParts<Text> extends [infer Start extends Part, infer Stop extends Part, infer Step extends Part]
    ? Step extends 0
      ? Fail<`slice: the step cannot be 0 in '${Text}'`>
      : Count<Extent, Start, Stop, Step extends number ? Step : 1>
    : Fail<`slice: cannot read '${Text}'. Each argument is a number, 'start:stop:step', '...' or null`>;
