// How two boxed sizes compare. To refuse a pair ask `Unify` or `MayStretch`; to claim a result, `SameSize`.
import type { AreEqual, IsBelow, SeemEqual, Sides, WhenWhole } from "./algebra/judge.js";
import type { Branch, Calculate } from "./algebra/tree.js";
import type { IsPlainPair } from "./formula.js";
import type { LessThan } from "./integer.js";
import type { ProvablySame } from "./probe.js";
import type { Operands, Read, Reading } from "./reading.js";
import type { Size, Symbolic } from "./size.js";

/** Two sizes as a `Branch` of trees that name their symbols alike. */
type Trees<Left, Right> = Read<Branch<Left, "-", Right>> extends Reading<infer Tree, unknown> ? Tree : never;

type HasFormula<Left, Right> = Operands<Left> | Operands<Right> extends false ? false : true;

/** Whether two sizes are certainly equal. An unknown size is the same as nothing, not even itself. */
export type SameSize<Left, Right> =
  Left extends Symbolic<any>
    ? Right extends Symbolic<any>
      ? ProvablySame<Left, Right, Left> extends true
        ? true
        : Trees<Left, Right> extends Branch<infer LeftTree, unknown, infer RightTree>
          ? AreEqual<LeftTree, RightTree>
          : never
      : false
    : number extends Left
      ? false
      : Right extends Left
        ? true
        : false;

/** Whether the first size is certainly below the second. */
export type IsLess<Left, Right> = Left | Right extends number
  ? LessThan<Left & number, Right & number> extends true
    ? true
    : false
  : Trees<Left, Right> extends Branch<infer LeftTree, unknown, infer RightTree>
    ? IsBelow<LeftTree, RightTree>
    : never;

/** Whether the first size is a multiple of the second "always", "sometimes" or "never". */
export type IsWhole<Dividend, Divisor> = Dividend | Divisor extends number
  ? Calculate<Dividend & number, "/", Divisor & number> extends false
    ? "never"
    : number extends Dividend | Divisor
      ? "sometimes"
      : "always"
  : IsPlainPair<Dividend, Divisor> extends true
    ? "sometimes"
    : Trees<Dividend, Divisor> extends Branch<infer Top, unknown, infer Bottom>
      ? WhenWhole<Branch<Top, "/", Bottom>>
      : never;

/** For sizes that are not `SameSize`: whether no values were found at which they clash. See `SeemEqual`. */
export type SeemsSame<Left, Right, Stretchy extends Sides = never> =
  HasFormula<Left, Right> extends true
    ? Trees<Left, Right> extends Branch<infer LeftTree, unknown, infer RightTree>
      ? SeemEqual<LeftTree, RightTree, Stretchy>
      : never
    : false;

/** Whether `Source` is 1 or `Target`, or may be left to run time. */
export type MayStretch<Source, Target> = Source extends 1
  ? true
  : number extends Source | Target
    ? true
    : SameSize<Source, Target> extends true
      ? true
      : SeemsSame<Source, Target, "left">;

/** The size that two sizes must both be, keeping the better known of them; `false` if they differ. */
export type Unify<Left, Right> = number extends Left
  ? Right
  : number extends Right
    ? Left
    : SameSize<Left, Right> extends true
      ? Left
      : SeemsSame<Left, Right> extends true
        ? Operands<Right> extends false
          ? Right
          : Left
        : false;

/** `Unify` for each axis of two lists; `false` if their lengths or any sizes differ. */
export type UnifyAll<Left, Right, Done extends unknown[] = []> = Left extends [
  infer LeftSize,
  ...infer LeftRest,
]
  ? Right extends [infer RightSize, ...infer RightRest]
    ? Unify<LeftSize, RightSize> extends infer Both extends Size
      ? UnifyAll<LeftRest, RightRest, [...Done, Both]>
      : false
    : false
  : Right extends []
    ? Done
    : false;
