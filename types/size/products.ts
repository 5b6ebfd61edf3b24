// Lists of sizes taken as products: what reshaping an axis or a tensor comes down to.
import type { Ratio } from "./algebra/ratio.js";
import type { Branch } from "./algebra/tree.js";
import type { DivideSizes, MultiplySizes } from "./arithmetic.js";
import type { IsWhole, Unify } from "./compare.js";
import type { Multiply } from "./integer.js";
import type { Identical } from "./probe.js";
import type { Operands } from "./reading.js";
import type { Size, Symbolic } from "./size.js";

/** The product of a list, as a person would write it: `[B, T, 12, 64]` gives `Times<Times<B, T>, 768>`. */
export type ProductOf<Sizes, Symbols = 1, Literal = 1> = Sizes extends [infer First, ...infer Rest]
  ? First extends number
    ? Symbols extends number
      ? ProductOf<Rest, MultiplySizes<Symbols, First>>
      : ProductOf<Rest, Symbols, MultiplySizes<Literal, First>>
    : ProductOf<Rest, MultiplySizes<Symbols, First>, Literal>
  : MultiplySizes<Symbols, Literal>;

type IsSameFactor<Left, Right> = Left extends number
  ? number extends Left
    ? false
    : Right extends Left
      ? true
      : false
  : Right extends number
    ? false
    : Identical<Left, Right, Left>;

/** The other factor, if `Product` is `Unwanted` times something. It spares the algebra the usual split into heads. */
type OtherFactor<Product, Unwanted> =
  Operands<Product> extends Branch<infer Left, "*", infer Right>
    ? IsSameFactor<Left, Unwanted> extends true
      ? Right
      : false
    : false;

type WithoutFactor<Sizes, Unwanted, Passed extends unknown[] = []> = Sizes extends [
  infer First,
  ...infer Rest,
]
  ? IsSameFactor<First, Unwanted> extends true
    ? [...Passed, ...Rest]
    : WithoutFactor<Rest, Unwanted, [...Passed, First]>
  : Passed extends [infer Only extends Symbolic<any>]
    ? OtherFactor<Only, Unwanted> extends infer Other extends Size
      ? [Other]
      : false
    : false;

/** Strikes out the sizes that two lists share, which saves multiplying them. */
type Cancel<Top, Bottom, Unmatched extends unknown[] = []> = Bottom extends [infer First, ...infer Rest]
  ? WithoutFactor<Top, First> extends infer Fewer extends unknown[]
    ? Cancel<Fewer, Rest, Unmatched>
    : Cancel<Top, Rest, [...Unmatched, First]>
  : [Top, Unmatched];

type HasUnknown<Sizes extends unknown[]> = number extends Sizes[number] ? true : false;

export type HasZero<Sizes> = Sizes extends [infer First, ...infer Rest]
  ? First extends 0
    ? true
    : HasZero<Rest>
  : false;

type KnownSizes<Sizes, Done extends unknown[] = []> = Sizes extends [infer First, ...infer Rest]
  ? KnownSizes<Rest, number extends First ? Done : [...Done, First]>
  : Done;

type Divide<Dividend, Divisor> =
  IsWhole<Dividend, Divisor> extends "never" ? false : DivideSizes<Dividend, Divisor>;

/** The product of `Top` divided by that of `Bottom`, which has no 0; `false` if that cannot be a whole number. */
export type ExactQuotient<Top extends Size[], Bottom extends Size[]> =
  HasZero<Top> extends true
    ? 0
    : HasUnknown<Top> extends true
      ? number
      : Cancel<Top, KnownSizes<Bottom>> extends [infer Dividend, infer Divisor]
        ? Divide<ProductOf<Dividend>, ProductOf<Divisor>> extends infer Quotient extends Size
          ? HasUnknown<Bottom> extends true
            ? number
            : Quotient
          : false
        : never;

/** The products of two lists of literals, in lowest terms. */
type Proportion<Left, Right> =
  Cancel<Left, Right> extends [infer LeftRest, infer RightRest]
    ? Ratio<ProductOf<LeftRest> & number, ProductOf<RightRest> & number>
    : never;

/** For literals other than 0. Many reshapes differ only in their last sizes, and share the work on the others. */
type SameProduct<Left, Right> = Left extends [...infer LeftFront, infer LeftLast extends number]
  ? Right extends [...infer RightFront, infer RightLast extends number]
    ? Balances<Proportion<LeftFront, RightFront>, LeftLast, RightLast>
    : SameProduct<Left, [1]>
  : SameProduct<[1], Right>;

type Balances<Shares extends [number, number], Left extends number, Right extends number> =
  Multiply<Shares[0], Left> extends Multiply<Shares[1], Right> ? true : false;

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

type SameSymbolicProduct<Left, Right> =
  Cancel<Left, Right> extends [infer LeftRest, infer RightRest]
    ? Unify<ProductOf<LeftRest>, ProductOf<RightRest>> extends false
      ? false
      : true
    : never;

/** Whether the products of two lists are equal, or can be for some value of their unknown sizes. */
export type ProductsAgree<Left extends Size[], Right extends Size[]> = 0 extends Left[number] | Right[number]
  ? AgreeLoosely<Left, Right>
  : Left[number] | Right[number] extends number
    ? SameProduct<Left, Right>
    : SameSymbolicProduct<Left, Right>;
