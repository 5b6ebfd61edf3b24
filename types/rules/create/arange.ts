import type { Fail } from "../../core/fail.js";
import type { CeilDivideSizes, SubtractSizes } from "../../size/arithmetic.js";
import type { Abs, CeilDivide, IsInteger, IsNegative, Subtract } from "../../size/integer.js";
import type { IsNegativeLiteral } from "../../size/size.js";

type CountSteps<Start extends number, End extends number, Step extends number> = false extends
  | IsInteger<Start>
  | IsInteger<End>
  | IsInteger<Step>
  ? [number] // Fractions are left to run time, where rounding decides the count.
  : Subtract<End, Start> extends infer Distance extends number
    ? Distance extends 0
      ? [0]
      : IsNegative<Distance> extends IsNegative<Step>
        ? CeilDivide<Abs<Distance>, Abs<Step>> extends infer Count
          ? [Count]
          : never
        : Fail<`arange: a step of ${Step} does not lead from ${Start} to ${End}`>
    : never;

/** `arange` throws if the step leads away from the end, so the distance is exact. */
type CountSymbolic<Start, End, Step> =
  false extends IsWholeNumber<Start | End | Step>
    ? number
    : IsNegativeLiteral<Step> extends true
      ? CeilDivideSizes<SubtractSizes<Start, End>, Abs<Step & number>>
      : CeilDivideSizes<SubtractSizes<End, Start>, Step>;

type IsWholeNumber<Value> = Value extends number ? IsInteger<Value> : true;

/** The shape of `arange`, from boxed sizes. */
export type ArangeRule<Start, End, Step> = Step extends 0
  ? Fail<"arange: the step cannot be 0">
  : Start extends unknown
    ? End extends unknown
      ? Start | End | Step extends number
        ? CountSteps<Start & number, End & number, Step & number>
        : CountSymbolic<Start, End, Step> extends infer Count
          ? Count extends unknown
            ? [Count]
            : never
          : never
      : never
    : never;
