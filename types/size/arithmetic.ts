// Sums, products and exact quotients of sizes of any kind.
import type { SameSize, Term, TermsOf } from "./compare.js";
import type { MultiplyDigits, ToDigits } from "./digits.js";
import type { Add, DivideWithRemainder, Multiply } from "./integer.js";
import type { Pair } from "./probe.js";
import type { Operands, Size, Symbolic, UnboxSize } from "./size.js";
import type { Plus, Times } from "./symbols.js";

export type MultiplySizes<Left, Right> = Left extends number
  ? Right extends number
    ? 0 extends Left | Right
      ? ZeroOrUnknown<Left, Right>
      : Multiply<Left, Right>
    : ScaleSymbol<Left, Right, Left, Right>
  : Right extends number
    ? ScaleSymbol<Right, Left, Left, Right>
    : Symbolic<Times<UnboxSize<Left>, UnboxSize<Right>>>;

type ZeroOrUnknown<Left, Right> = Left extends 0 ? 0 : Right extends 0 ? 0 : number;

/** A symbol times a number, written in the order `Left`, `Right`. */
type ScaleSymbol<Factor, Scaled, Left, Right> = number extends Factor
  ? number
  : Factor extends 0
    ? 0
    : Factor extends 1
      ? Scaled
      : Symbolic<Times<UnboxSize<Left>, UnboxSize<Right>>>;

export type AddSizes<Left, Right> = Left extends 0
  ? Right
  : Right extends 0
    ? Left
    : number extends Left | Right
      ? number
      : Right extends number
        ? Left extends number
          ? Add<Left, Right>
          : // Growing `Plus<T, 1>` by 1 gives `Plus<T, 2>`.
            Operands<Left> extends ["+", infer Base, infer Extra extends number]
            ? AddSizes<Base, Add<Extra, Right>>
            : Symbolic<Plus<UnboxSize<Left>, Right>>
        : Symbolic<Plus<UnboxSize<Left>, UnboxSize<Right>>>;

/** The product of a list, as a person would write it: `[B, T, 12, 64]` gives `Times<Times<B, T>, 768>`. */
export type ProductOf<Sizes, Symbols = 1, Literal = 1> = Sizes extends [infer First, ...infer Rest]
  ? First extends number
    ? Symbols extends number
      ? ProductOf<Rest, MultiplySizes<Symbols, First>>
      : ProductOf<Rest, Symbols, MultiplySizes<Literal, First>>
    : ProductOf<Rest, MultiplySizes<Symbols, First>, Literal>
  : MultiplySizes<Symbols, Literal>;

/** Breaks products into their factors. A sum stays whole, unless it is a single term such as `Plus<T, T>`. */
type Factorize<Sizes, Done extends unknown[] = []> = Sizes extends [infer First, ...infer Rest]
  ? Operands<First> extends [infer Operator, infer Left, infer Right]
    ? Operator extends "*"
      ? Factorize<[Left, Right, ...Rest], Done>
      : TermsOf<First> extends [infer Only extends Term]
        ? Factorize<Rest, [...Done, ...Only[1], Only[0]]>
        : Factorize<Rest, [...Done, First]>
    : Factorize<Rest, [...Done, First]>
  : Done;

type WithoutSize<Sizes, Unwanted, Passed extends unknown[] = []> = Sizes extends [infer First, ...infer Rest]
  ? SameSize<First, Unwanted> extends true
    ? [...Passed, ...Rest]
    : WithoutSize<Rest, Unwanted, [...Passed, First]>
  : false;

/** Strikes out the sizes that two lists share, which saves multiplying them. */
type Cancel<Top, Bottom, Unmatched extends unknown[] = []> = Bottom extends [infer First, ...infer Rest]
  ? WithoutSize<Top, First> extends infer Fewer extends unknown[]
    ? Cancel<Fewer, Rest, Unmatched>
    : Cancel<Top, Rest, [...Unmatched, First]>
  : [Top, Unmatched];

/** The product of a list's literals, and its other sizes. */
type Separate<Sizes, Literal extends number = 1, Others extends unknown[] = []> = Sizes extends [
  infer First,
  ...infer Rest,
]
  ? First extends number
    ? number extends First
      ? Separate<Rest, Literal, [...Others, number]>
      : Separate<Rest, Multiply<Literal, First>, Others>
    : Separate<Rest, Literal, [...Others, First]>
  : [Literal, Others];

type Divides<Divisor extends number, Dividend extends number> = 0 extends DivideWithRemainder<
  Dividend,
  Divisor
>[1]
  ? true
  : false;

type HasUnknown<Sizes extends unknown[]> = number extends Sizes[number] ? true : false;

export type HasZero<Sizes> = Sizes extends [infer First, ...infer Rest]
  ? First extends 0
    ? true
    : HasZero<Rest>
  : false;

/** Both lists with common factors struck out, each as its literal part and its other sizes. */
type Reduced<Top, Bottom> = (
  [Top, Bottom] extends [number[], number[]] ? Cancel<Top, Bottom> : Cancel<Factorize<Top>, Factorize<Bottom>>
) extends [infer TopLeft, infer BottomLeft]
  ? [...Separate<TopLeft>, ...Separate<BottomLeft>]
  : never;

/** The product of `Top` divided by that of `Bottom`, which has no 0; `false` unless it divides exactly. */
export type ExactQuotient<Top extends Size[], Bottom extends Size[]> =
  HasZero<Top> extends true
    ? 0
    : Reduced<Top, Bottom> extends [
          infer Dividend extends number,
          infer TopRest extends Size[],
          infer Divisor extends number,
          infer BottomRest extends Size[],
        ]
      ? HasUnknown<TopRest> extends true
        ? number
        : HasUnknown<BottomRest> extends true
          ? TopRest extends []
            ? Divides<Divisor, Dividend> extends true
              ? number
              : false
            : number
          : Pair<BottomRest, Divides<Divisor, Dividend>> extends [[], true]
            ? ProductOf<[...TopRest, DivideWithRemainder<Dividend, Divisor>[0]]>
            : false
      : never;

/** Recurs on the front of the list, so that shapes with the same leading sizes share the work. */
type ProductDigits<Literals> = Literals extends [...infer Rest, infer Last extends number]
  ? MultiplyDigits<ProductDigits<Rest>, ToDigits<Last>>
  : "1";

/** For literals other than 0. Leading sizes that two lists share need not be multiplied. */
type SameProduct<Left, Right> = Left extends [infer First, ...infer LeftRest]
  ? Right extends [First, ...infer RightRest]
    ? SameProduct<LeftRest, RightRest>
    : SameDigits<Left, Right>
  : SameDigits<Left, Right>;

type SameDigits<Left, Right> = ProductDigits<Left> extends ProductDigits<Right> ? true : false;

type CanBeMultiple<Top extends Size[], Bottom extends Size[]> =
  ExactQuotient<Top, Bottom> extends false ? false : true;

/** Whether two products can be equal, when one of the lists holds a 0 or an unknown size. */
type AgreeLoosely<Left extends Size[], Right extends Size[]> =
  HasZero<Left> extends true
    ? 0 extends Right[number]
      ? true
      : false
    : HasZero<Right> extends true
      ? HasUnknown<Left>
      : HasUnknown<Left> extends false
        ? CanBeMultiple<Left, Right>
        : HasUnknown<Right> extends false
          ? CanBeMultiple<Right, Left>
          : true;

/** Whether the products of two lists are equal, or can be for some value of their unknown sizes. */
export type ProductsAgree<Left extends Size[], Right extends Size[]> = 0 extends Left[number] | Right[number]
  ? AgreeLoosely<Left, Right>
  : Left[number] | Right[number] extends number
    ? SameProduct<Left, Right>
    : SameSize<ProductOf<Left>, ProductOf<Right>>;
