// The twin of `toElement` in src/core/dtype.ts: which literals an integer dtype can hold.
import type { Fail } from "../../core/fail.js";
import type { IntDType } from "../../dtype.js";
import type { IsInteger, LessThan } from "../../size/integer.js";
import type { IsUnion } from "../../size/probe.js";
import type { Digit } from "../../size/tables.js";

/** A JavaScript value that can be an element. */
export type Scalar = number | bigint | boolean;

// In a template, each `string` but the last matches exactly one character.
type ThreeOrMoreDigits = `${Digit}${string}${string}${string}`;
type FiveOrMoreDigits = `${ThreeOrMoreDigits}${string}${string}`;
type TenOrMoreDigits = `${FiveOrMoreDigits}${string}${string}${string}${string}${string}`;

/**
 * The ends of each range, and how long a positive literal must be to need comparing with them.
 * The ends of int64 are beyond what a number literal can say exactly, so they are checked at run time.
 */
interface Ranges {
  uint8: { lowest: 0; highest: 255; suspect: ThreeOrMoreDigits };
  int8: { lowest: -128; highest: 127; suspect: ThreeOrMoreDigits };
  int16: { lowest: -32768; highest: 32767; suspect: FiveOrMoreDigits };
  int32: { lowest: -2147483648; highest: 2147483647; suspect: TenOrMoreDigits };
}

type IsOutside<Value extends number, Range extends Ranges[keyof Ranges]> = `${Value}` extends `-${string}`
  ? LessThan<Value, Range["lowest"]>
  : `${Value}` extends Range["suspect"]
    ? LessThan<Range["highest"], Value>
    : false;

type CheckRange<Operation extends string, Value extends number, Element> = Element extends keyof Ranges
  ? IsOutside<Value, Ranges[Element]> extends true
    ? Fail<`${Operation}: ${Element} cannot hold ${Value} (${Ranges[Element]["lowest"]} to ${Ranges[Element]["highest"]})`>
    : never
  : never;

type CheckLiteral<Operation extends string, Value, Element extends IntDType> = Value extends number
  ? IsInteger<Value> extends true
    ? CheckRange<Operation, Value, Element>
    : `${Value}` extends `${string}e+${string}`
      ? never
      : `${Value}` extends `${Digit | "-"}${string}`
        ? Fail<`${Operation}: ${Element} cannot hold ${Value}. Use a float dtype`>
        : never
  : never;

/** A failure for each literal in `Value` that the boxed dtype certainly cannot hold; `never` if there is none. */
export type CheckElement<Operation extends string, Value, Element> =
  true extends IsUnion<Element>
    ? never
    : Element extends IntDType
      ? CheckLiteral<Operation, Value, Element>
      : never;

/** The dtype that a JavaScript value has when none is asked for. */
export type DTypeOfScalar<Value> = Value extends number ? "float32" : Value extends bigint ? "int64" : "bool";
