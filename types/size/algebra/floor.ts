// Quotients that round down. What can be moved out of the rounding is, and the rest becomes an atom.
import type { Pair } from "../probe.js";
import type {
  AsFraction,
  AtomOf,
  Constant,
  Difference,
  Entry,
  KeyOf,
  Lone,
  Merge,
  Negatives,
  Positives,
  Product,
  Quotient,
  Scale,
  Term,
  WeightOf,
} from "./polynomial.js";
import type { IsBelowZero, One, RoundDown } from "./ratio.js";
import type { Branch } from "./tree.js";

/**
 * A whole number that can be taken from a term, and leaves 0 or more: 1 from 3/2, and x from 3x/2. Over a symbol,
 * which is at least 1, that is only -x from -x/s.
 */
type WholePart<Monomial, Coefficient> =
  Negatives<Monomial> extends []
    ? Term<Monomial, RoundDown<Coefficient>>
    : IsBelowZero<Coefficient> extends true
      ? Term<Positives<Monomial>, RoundDown<Coefficient>>
      : [];

type WholeParts<Terms, Total = []> = Terms extends [
  Entry<unknown, infer Monomial, infer Coefficient>,
  ...infer Rest,
]
  ? WholeParts<Rest, Merge<Total, WholePart<Monomial, Coefficient>>>
  : Total;

/** The atom for what is left to round. A constant too fine to matter goes: ⌊x/2 + 1/4⌋ is ⌊x/2⌋. */
type RoundRest<Rest> = Rest extends [] | [Entry<"", unknown, unknown>]
  ? []
  : Rest extends [...infer Variable, Entry<"", unknown, infer Offset>]
    ? AsFraction<Variable> extends [infer Top, [Entry<"", unknown, infer Divisor>]]
      ? Lone<Branch<Merge<Top, WholeParts<Scale<Term<[], Offset>, Divisor>>>, "//", Term<[], Divisor>>>
      : AsAtom<Rest>
    : AsAtom<Rest>;

type AsAtom<Rest> =
  AsFraction<Rest> extends [infer Top, infer Bottom] ? Lone<Branch<Top, "//", Bottom>> : never;

/** ⌊(h − 1)/2⌋ + 1 and ⌊(h + 1)/2⌋ leave the same atom, and ⌊2h/2⌋ leaves none. */
export type Floor<Value> =
  WholeParts<Value> extends infer Whole ? Merge<Whole, RoundRest<Difference<Value, Whole>>> : never;

/** `[top, bottom]` for a whole number that has a rounded quotient as a term: ⌊x/y⌋ + n is ⌊(x + n·y)/y⌋. */
export type AsRounded<Terms, Passed extends unknown[] = []> = Terms extends [infer First, ...infer Rest]
  ? Pair<AtomOf<First>, WeightOf<First>> extends [Branch<infer Top, "//", infer Bottom>, One]
    ? Pair<Merge<Top, Product<[...Passed, ...Rest], Bottom>>, Bottom>
    : AsRounded<Rest, [...Passed, First]>
  : Pair<Passed, Constant<1>>;

/** ⌊Dividend / Divisor⌋. Rounding twice is rounding once, so two strides of 2 make one of 4. */
export type FloorQuotient<Dividend, Divisor> =
  AsRounded<Dividend> extends [infer Top, infer Bottom]
    ? Quotient<Top, Product<Bottom, Divisor>> extends infer Exact extends unknown[]
      ? Floor<Exact>
      : Lone<Branch<Top, "//", Product<Bottom, Divisor>>>
    : never;

type HasTerm<Terms, Wanted> = Terms extends [infer First, ...infer Rest]
  ? KeyOf<[First]> extends KeyOf<Wanted>
    ? true
    : HasTerm<Rest, Wanted>
  : false;

/** `Whole` with x in place of a term ⌊(x + 1)/2⌋ and its partner ⌊x/2⌋; or `false` if this is no such term. */
type JoinPartner<Whole, Upper> =
  AtomOf<Upper> extends Branch<[...infer Halved, Entry<"", unknown, One>], "//", Constant<2>>
    ? Scale<Lone<Branch<Halved, "//", Constant<2>>>, WeightOf<Upper>> extends infer Lower
      ? HasTerm<Whole, Lower> extends true
        ? Merge<Difference<Whole, Merge<[Upper], Lower>>, Scale<Halved, WeightOf<Upper>>>
        : false
      : never
    : false;

/** The even and the odd entries of an axis make the whole. */
export type JoinHalves<Whole, Unseen = Whole> = Unseen extends [infer First, ...infer Rest]
  ? JoinPartner<Whole, First> extends infer Joined extends unknown[]
    ? Joined
    : JoinHalves<Whole, Rest>
  : Whole;
