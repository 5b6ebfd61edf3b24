import type { Fail } from "../../core/fail.js";
import type { Abs, CeilDivide, IsInteger, IsNegative, Subtract } from "../../size/integer.js";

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

/** The shape of `arange`, from boxed sizes. A symbol survives only as the end of a plain count. */
export type ArangeRule<Start, End, Step> = Step extends 0
  ? Fail<"arange: the step cannot be 0">
  : Start extends number
    ? Step extends number
      ? End extends number
        ? CountSteps<Start, End, Step>
        : [Start, Step] extends [0, 1]
          ? [End]
          : [number]
      : [number]
    : [number];
