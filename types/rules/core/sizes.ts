import type { TrailingOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { IsInteger, IsNegative } from "../../size/integer.js";
import type { Digit } from "../../size/tables.js";

export type MaxRank = 16;

/** A size from a caller, or a failure if it is a negative or fractional literal other than `Placeholder`. */
export type CheckSize<Operation extends string, Value, Placeholder = never> = Value extends number
  ? number extends Value
    ? Value
    : Value extends Placeholder
      ? Value
      : [IsInteger<Value>, IsNegative<Value>] extends [true, false]
        ? Value
        : Fail<`${Operation}: a size must be a whole number, 0 or more; got ${Value}`>
  : Value;

/** `Sizes`, or a failure if it has more axes than a tensor can. */
export type CheckRank<Operation extends string, Sizes> = `${MaxRank}` extends keyof Sizes
  ? Fail<`${Operation}: a tensor has at most ${MaxRank} axes`>
  : Sizes;

type CheckEach<Operation extends string, Sizes, Placeholder, Remaining> = Remaining extends [
  infer First,
  ...infer Rest,
]
  ? CheckSize<Operation, First, Placeholder> extends infer Bad extends Fail
    ? Bad
    : CheckEach<Operation, Sizes, Placeholder, Rest>
  : CheckRank<Operation, Sizes>;

/** The text of a whole number that is 0 or more. */
type NaturalText = `${bigint}` & `${Digit}${string}`;

/** A boxed shape from a caller, or a failure that names its first bad size. */
export type CheckSizes<
  Operation extends string,
  Sizes,
  Placeholder extends number = never,
> = Sizes extends number[]
  ? // Literals are screened all at once, which is cheaper than a walk.
    `${Sizes[number]}` extends NaturalText | `${Placeholder}`
    ? CheckRank<Operation, Sizes>
    : CheckEach<Operation, Sizes, Placeholder, Sizes>
  : CheckEach<Operation, Sizes, Placeholder, TrailingOf<Sizes>>;
