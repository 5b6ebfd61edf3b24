// When two sizes are the same. Symbols are multiplied out into sums of terms, so that `Times<B, T>` equals
// `Times<T, B>`, and `Plus<T, T>` equals `Times<2, T>`.
import type { Add, Multiply } from "./integer.js";
import type { Pair, ProvablySame } from "./probe.js";
import type { Operands, Size, Symbolic } from "./size.js";

/** A literal coefficient times a list of plain symbols. */
export type Term = [coefficient: number, symbols: Size[]];

type Identical<Left, Right> = ProvablySame<Left, Right, Left>;

/** `Symbols` less one occurrence of `Unwanted`, or `false` if it has none. */
type WithoutSymbol<Symbols, Unwanted, Passed extends unknown[] = []> = Symbols extends [
  infer First,
  ...infer Rest,
]
  ? Identical<First, Unwanted> extends true
    ? [...Passed, ...Rest]
    : WithoutSymbol<Rest, Unwanted, [...Passed, First]>
  : false;

type SameSymbols<Left, Right> = Left extends [infer First, ...infer Rest]
  ? SameSymbols<Rest, WithoutSymbol<Right, First>>
  : Right extends []
    ? true
    : false;

/** Adds one term to a sum, merging it with a like term. */
type AddTerm<Terms, New extends Term, Passed extends unknown[] = []> = New[0] extends 0
  ? Terms
  : Terms extends [infer First extends Term, ...infer Rest]
    ? SameSymbols<First[1], New[1]> extends true
      ? [...Passed, Pair<Add<First[0], New[0]>, First[1]>, ...Rest]
      : AddTerm<Rest, New, [...Passed, First]>
    : [...Passed, New];

/** Adds `Terms`, each multiplied by `Factor`, to `Total`. */
type AddScaled<Total, Terms, Factor extends Term> = Terms extends [infer First extends Term, ...infer Rest]
  ? AddScaled<AddTerm<Total, Pair<Multiply<Factor[0], First[0]>, [...Factor[1], ...First[1]]>>, Rest, Factor>
  : Total;

type MultiplyTerms<Left, Right, Total = []> = Left extends [infer First extends Term, ...infer Rest]
  ? MultiplyTerms<Rest, Right, AddScaled<Total, Right, First>>
  : Total;

/** A literal or symbol as a list of terms to add up. */
export type TermsOf<Value> = Value extends number
  ? Value extends 0
    ? []
    : [[Value, []]]
  : Operands<Value> extends [infer Operator, infer Left, infer Right]
    ? Operator extends "*"
      ? MultiplyTerms<TermsOf<Left>, TermsOf<Right>>
      : AddScaled<TermsOf<Left>, TermsOf<Right>, [1, []]>
    : [[1, [Value]]];

type HasTerm<Terms, Wanted extends Term> = Terms extends [infer First extends Term, ...infer Rest]
  ? SameSymbols<First[1], Wanted[1]> extends true
    ? First[0] extends Wanted[0]
      ? true
      : false
    : HasTerm<Rest, Wanted>
  : false;

type HasAllTerms<Terms, Wanted> = Wanted extends [infer First extends Term, ...infer Rest]
  ? HasTerm<Terms, First> extends true
    ? HasAllTerms<Terms, Rest>
    : false
  : true;

/** Whether two sizes are certainly equal. An unknown size is the same as nothing, not even itself. */
export type SameSize<Left, Right> =
  Left extends Symbolic<any>
    ? Right extends Symbolic<any>
      ? Identical<Left, Right> extends true
        ? true
        : HasAllTerms<TermsOf<Left>, TermsOf<Right>> extends true
          ? HasAllTerms<TermsOf<Right>, TermsOf<Left>>
          : false
      : false
    : number extends Left
      ? false
      : Right extends Left
        ? true
        : false;

/** The size that two sizes must both be, keeping the better known of them; `false` if they differ. */
export type Unify<Left, Right> = number extends Left
  ? Right
  : number extends Right
    ? Left
    : SameSize<Left, Right> extends true
      ? Left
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
