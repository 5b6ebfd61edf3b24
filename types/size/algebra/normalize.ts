// A tree as a polynomial: its normal form. Formulas with the same normal form are equal.
import type { Clamp } from "./clamp.js";
import type { FloorQuotient, JoinHalves } from "./floor.js";
import type { Constant, Difference, KeyOf, Lone, Merge, Product, Quotient } from "./polynomial.js";
import type { Branch } from "./tree.js";

/** Beyond this many terms, the compiler's time is better spent elsewhere. */
type MostTerms = 32;

/** Stands for a size about which nothing is known, or nothing that is worth the work. */
export type Unknown = "unknown";

/** A number beyond 2^53 has become `number`, and so has made the key a pattern. */
type WithinLimits<Value> = `${MostTerms}` extends keyof Value
  ? Unknown
  : {} extends Record<KeyOf<Value>, 1>
    ? Unknown
    : Value;

type Divide<Dividend, Op, Divisor> = Divisor extends []
  ? Unknown
  : Divisor extends Constant<1>
    ? Dividend
    : Op extends "//"
      ? FloorQuotient<Dividend, Divisor>
      : Quotient<Dividend, Divisor> extends infer Exact extends unknown[]
        ? Exact
        : Lone<Branch<Dividend, "/", Divisor>>;

type Apply<Left, Op, Right> = Op extends "+"
  ? JoinHalves<Merge<Left, Right>>
  : Op extends "-"
    ? JoinHalves<Difference<Left, Right>>
    : Op extends "*"
      ? Product<Left, Right>
      : Op extends "drop"
        ? Clamp<Difference<Left, Right>>
        : Op extends "min"
          ? Difference<Left, Clamp<Difference<Left, Right>>>
          : Divide<Left, Op, Right>;

type ApplyIfKnown<Left, Op, Right> = Left extends Unknown
  ? Unknown
  : Right extends Unknown
    ? Unknown
    : WithinLimits<Apply<Left, Op, Right>>;

/** The polynomial of a tree, or `Unknown`. */
export type Normalize<Tree> = Tree extends string
  ? Lone<Tree>
  : Tree extends Branch<infer Left, infer Op, infer Right>
    ? ApplyIfKnown<Normalize<Left>, Op, Normalize<Right>>
    : number extends Tree
      ? Unknown
      : Constant<Tree>;
