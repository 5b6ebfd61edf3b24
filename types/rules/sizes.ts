import type { TrailingOf } from "../core/box.js";
import type { Fail } from "../core/fail.js";
import type { IsInteger, IsNegative } from "../size/integer.js";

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

type FirstBadSize<Operation extends string, Sizes, Placeholder> = Sizes extends [infer First, ...infer Rest]
  ? CheckSize<Operation, First, Placeholder> extends infer Bad extends Fail
    ? Bad
    : FirstBadSize<Operation, Rest, Placeholder>
  : never;

/** Every literal in a list as text, so that all of them can be screened at once. */
type Texts<Value> = Value extends number ? (number extends Value ? never : `${Value}`) : never;

/** A boxed shape from a caller, or a failure that names its first bad size. */
export type CheckSizes<
  Operation extends string,
  Sizes,
  Placeholder extends number = never,
> = Sizes extends unknown
  ? [
      Exclude<Texts<TrailingOf<Sizes>[number]>, `${Placeholder}`> & `${string}${"-" | "." | "e"}${string}`,
    ] extends [never]
    ? CheckRank<Operation, Sizes>
    : FirstBadSize<Operation, TrailingOf<Sizes>, Placeholder>
  : never;
