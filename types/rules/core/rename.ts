import type { Fail } from "../../core/fail.js";

/** The outcome of another operation's rule, with `Operation` in place of `Other` at the head of any message. */
export type Renamed<Outcome, Other extends string, Operation extends string> =
  Outcome extends Fail<`${Other}: ${infer Problem}`> ? Fail<`${Operation}: ${Problem}`> : Outcome;
