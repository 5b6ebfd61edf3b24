// Sums of products, in one fixed order, so that equal ones have equal keys.
//
// A polynomial is a list of terms, each a monomial with a coefficient. A monomial is a list of factors, each an
// atom with an exponent. Both are lists of `Entry`, so one `Merge` adds polynomials and multiplies monomials.
// An exact quotient is only a fractional coefficient or a negative exponent, which is why it cancels.
//
// An atom is the name of a symbol, or a `Branch` of two polynomials that cannot be multiplied out, such as a
// quotient that rounds. Every atom stands for a whole number, 0 or more.
import type { Pair } from "../probe.js";
import type {
  AddRatios,
  IsBelowZero,
  MinusOne,
  MultiplyRatios,
  One,
  RatioText,
  Reciprocal,
} from "./ratio.js";
import type { Branch } from "./tree.js";

/** A term or a factor. `Key` is `Body` as text, and `Weight`, the coefficient or exponent, is a ratio other than 0. */
export type Entry<Key, Body, Weight> = {
  readonly key: Key;
  readonly body: Body;
  readonly weight: Weight;
};

export type WeightOf<Single> = Single["weight" & keyof Single];

/** A polynomial or monomial as text. */
export type KeyOf<Entries, Text extends string = ""> = Entries extends [
  Entry<infer Key extends string, unknown, infer Weight>,
  ...infer Rest,
]
  ? KeyOf<Rest, `${Text}${Key}^${RatioText<Weight>};`>
  : Text;

type Alphabet = "#(0123456789-^/mindrop;)";

/** The order of a dictionary, but for the end of a key coming last: x·y, then x, then y, then the constant. */
type Precedes<Left, Right> = Left extends `${infer Letter}${infer LeftRest}`
  ? Right extends `${infer Other}${infer RightRest}`
    ? Letter extends Other
      ? Precedes<LeftRest, RightRest>
      : Alphabet extends `${string}${Letter}${string}${Other}${string}`
        ? true
        : false
    : true
  : false;

type UnlessZero<Key, Body, Weight> = Weight extends [0, unknown] ? [] : [Entry<Key, Body, Weight>];

/** The sum of two polynomials, or the product of two monomials. */
export type Merge<Left, Right, Done extends unknown[] = []> = Left extends [
  Entry<infer LeftKey, infer LeftBody, infer LeftWeight>,
  ...infer LeftRest,
]
  ? Right extends [Entry<infer RightKey, unknown, infer RightWeight>, ...infer RightRest]
    ? LeftKey extends RightKey
      ? Merge<
          LeftRest,
          RightRest,
          [...Done, ...UnlessZero<LeftKey, LeftBody, AddRatios<LeftWeight, RightWeight>>]
        >
      : Precedes<LeftKey, RightKey> extends true
        ? Merge<LeftRest, Right, [...Done, Left[0]]>
        : Merge<Left, RightRest, [...Done, Right[0]]>
    : [...Done, ...Left]
  : Right extends unknown[]
    ? [...Done, ...Right]
    : never;

/** Each weight times a ratio other than 0. */
export type Scale<Entries, Factor> = {
  [Index in keyof Entries]: Entries[Index] extends Entry<infer Key, infer Body, infer Weight>
    ? Entry<Key, Body, MultiplyRatios<Weight, Factor>>
    : never;
};

/** The opposite of a polynomial, or the reciprocal of a monomial. */
export type Invert<Entries> = Scale<Entries, MinusOne>;

export type Difference<Left, Right> = Merge<Left, Invert<Right>>;

/** The polynomial of one term. */
export type Term<Monomial, Coefficient> = UnlessZero<KeyOf<Monomial>, Monomial, Coefficient>;

export type Constant<Value> = Term<[], Pair<Value, 1>>;

type AtomKey<Atom> =
  Atom extends Branch<infer Left, infer Op extends string, infer Right>
    ? `(${KeyOf<Left>}${Op}${KeyOf<Right>})`
    : Atom;

/** The polynomial that is one atom. */
export type Lone<Atom> = AtomKey<Atom> extends infer Key ? Term<[Entry<Key, Atom, One>], One> : never;

/** The atom that a term is a multiple of, or `false` if it is a constant or a product. */
export type AtomOf<Candidate> =
  Candidate extends Entry<unknown, infer Monomial, unknown>
    ? Monomial extends [Entry<unknown, infer Atom, One>]
      ? Atom
      : false
    : false;

type AddScaled<Total, Terms, Monomial, Coefficient> = Terms extends [
  Entry<unknown, infer Body, infer Weight>,
  ...infer Rest,
]
  ? AddScaled<
      Merge<Total, Term<Merge<Monomial, Body>, MultiplyRatios<Coefficient, Weight>>>,
      Rest,
      Monomial,
      Coefficient
    >
  : Total;

/** `Left × Right + Total`. */
export type Product<Left, Right, Total = []> = Left extends [
  Entry<unknown, infer Monomial, infer Coefficient>,
  ...infer Rest,
]
  ? Product<Rest, Right, AddScaled<Total, Right, Monomial, Coefficient>>
  : Total;

/** A polynomial divided by the first term of another. */
type OverFirst<Dividend, Divisor> = Divisor extends [
  Entry<unknown, infer Monomial, infer Coefficient>,
  ...unknown[],
]
  ? AddScaled<[], Dividend, Invert<Monomial>, Reciprocal<Coefficient>>
  : never;

/** Long division, which gives up after one step for each of `Steps`. */
type DivideBySum<Remainder, Divisor, Steps = Remainder, Done = []> = Remainder extends [
  infer Lead,
  ...unknown[],
]
  ? Steps extends [unknown, ...infer StepsLeft]
    ? OverFirst<[Lead], Divisor> extends infer Next
      ? DivideBySum<Difference<Remainder, Product<Next, Divisor>>, Divisor, StepsLeft, Merge<Done, Next>>
      : never
    : false
  : Done;

/** The quotient of two polynomials, or `false` if the divisor is a sum that leaves a remainder. */
export type Quotient<Dividend, Divisor> = Divisor extends [unknown]
  ? OverFirst<Dividend, Divisor>
  : DivideBySum<Dividend, Divisor>;

/** The entries whose weight is above 0. */
export type Positives<Entries, Done extends unknown[] = []> = Entries extends [infer First, ...infer Rest]
  ? Positives<Rest, IsBelowZero<WeightOf<First>> extends true ? Done : [...Done, First]>
  : Done;

/** The entries whose weight is below 0, made positive. */
export type Negatives<Entries> = Positives<Invert<Entries>>;

/** `[top, bottom]`: the polynomial over its common denominator, with no fraction or negative exponent in either. */
export type AsFraction<Top, Bottom = Constant<1>, Unseen = Top> = Unseen extends [
  Entry<unknown, infer Monomial, [unknown, infer Divisor]>,
  ...infer Rest,
]
  ? Term<Negatives<Monomial>, Pair<Divisor, 1>> extends infer Under
    ? Under extends Constant<1>
      ? AsFraction<Top, Bottom, Rest>
      : AsFraction<Product<Under, Top>, Product<Under, Bottom>>
    : never
  : Pair<Top, Bottom>;
