// A polynomial as a tree again, written as a person would. This keeps a formula short however deep a network is.
import type { Add, Subtract } from "../integer.js";
import type { MinTaken } from "./clamp.js";
import type { AsRounded } from "./floor.js";
import type { Normalize, Unknown } from "./normalize.js";
import type {
  AsFraction,
  Constant,
  Difference,
  Entry,
  KeyOf,
  Lone,
  Negatives,
  Positives,
  Product,
} from "./polynomial.js";
import type { One } from "./ratio.js";
import type { Branch, Leaves } from "./tree.js";

/** Whether the first list is shorter than the second. */
type IsShorter<List, Other> = keyof Other extends keyof List ? false : true;

/** A branch, without an operand that changes nothing. */
type Join<Left, Op, Right, Neutral = Op extends "+" | "-" ? 0 : 1> = Right extends Neutral
  ? Left
  : [Left, Op] extends [Neutral, "+" | "*"]
    ? Right
    : Branch<Left, Op, Right>;

type WriteAtom<Atom> =
  Atom extends Branch<infer Left, infer Op, infer Right> ? Branch<Write<Left>, Op, Write<Right>> : Atom;

type WriteFactors<Factors, Done = 1> = Factors extends [
  Entry<infer Key, infer Atom, [infer Exponent extends number, 1]>,
  ...infer Rest,
]
  ? WriteFactors<
      Exponent extends 1 ? Rest : [Entry<Key, Atom, [Subtract<Exponent, 1>, 1]>, ...Rest],
      Join<Done, "*", WriteAtom<Atom>>
    >
  : Done;

/** For positive, whole coefficients and exponents. */
type WriteTerms<Terms, Done = 0> = Terms extends [
  Entry<unknown, infer Factors, [infer Coefficient, 1]>,
  ...infer Rest,
]
  ? WriteTerms<Rest, Join<Done, "+", Join<WriteFactors<Factors>, "*", Coefficient>>>
  : Done;

type WriteFraction<Value> =
  AsFraction<Value> extends [infer Top, infer Bottom]
    ? Join<Join<WriteTerms<Positives<Top>>, "-", WriteTerms<Negatives<Top>>>, "/", WriteTerms<Bottom>>
    : never;

/** `Value` with its term `Taken`, which is `Multiple` × min(a, b), written with a − drop(a, b) instead. */
type AsDrop<Value, Taken, Multiple, From, Amount> = Product<
  Multiple,
  Difference<From, Lone<Branch<From, "drop", Amount>>>,
  Difference<Value, [Taken]>
>;

/** Turns a − min(a, b) back into drop(a, b), wherever that saves a term. */
type WithDrops<Value, Unseen = Value> = Unseen extends [infer First, ...infer Rest]
  ? MinTaken<First> extends [infer Left, infer Right, infer Multiple]
    ? WithDrops<
        FewerTerms<
          FewerTerms<Value, AsDrop<Value, First, Multiple, Left, Right>>,
          AsDrop<Value, First, Multiple, Right, Left>
        >,
        Rest
      >
    : WithDrops<Value, Rest>
  : Value;

type FewerTerms<Usual, Other> = IsShorter<Other, Usual> extends true ? Other : Usual;

/** A constant goes inside a rounded quotient, where it meets the one that is there: ⌊(h + 1)/2⌋ − 1 is ⌊(h − 1)/2⌋. */
type Write<Value> = Value extends [Entry<unknown, unknown, One>, Entry<"", unknown, [unknown, 1]>]
  ? AsRounded<Value> extends [infer Top, infer Bottom]
    ? Bottom extends Constant<1>
      ? WriteFraction<Value>
      : Branch<Write<Top>, "//", Write<Bottom>>
    : never
  : WriteFraction<WithDrops<Value>>;

/** A larger formula is no help to a reader, and would take the compiler too deep. */
type MostLeaves = 64;
type MostLevels = 12;

type IsTooDeep<Tree, Levels extends unknown[] = []> =
  Tree extends Branch<infer Left, unknown, infer Right>
    ? Levels["length"] extends MostLevels
      ? true
      : IsTooDeep<Left | Right, [...Levels, unknown]>
    : false;

type UnlessTooLarge<Tree, Answer, Otherwise = number> = `${MostLeaves}` extends keyof Leaves<Tree>
  ? Otherwise
  : true extends IsTooDeep<Tree>
    ? Otherwise
    : Answer;

/** The formula is as short as it can be made. */
export type AsWritten = "as written";

/** (h/4)·(w/4) says that each quotient is whole, which h·w/16 does not. That is worth one more leaf. */
type MultipliesQuotients<Tree> =
  Tree extends Branch<infer Left, infer Op, infer Right>
    ? [Op, Left | Right] extends ["*", Branch<unknown, "/", unknown>]
      ? true
      : MultipliesQuotients<Left> | MultipliesQuotients<Right>
    : false;

type IsBetter<Tidied, Tree> = IsShorter<
  true extends MultipliesQuotients<Tree> ? [...Leaves<Tidied>, unknown] : Leaves<Tidied>,
  Leaves<Tree>
>;

type Shorten<Tree, Left, Right, Value> = Value extends Unknown
  ? number
  : KeyOf<Value> extends KeyOf<Normalize<Left>>
    ? Left
    : KeyOf<Value> extends KeyOf<Normalize<Right>>
      ? Right
      : IsBetter<Write<Value>, Tree> extends true
        ? UnlessTooLarge<Write<Value>, Write<Value>, UnlessTooLarge<Tree, AsWritten>>
        : UnlessTooLarge<Tree, AsWritten>;

type Numbers<List, Done extends unknown[] = []> = List extends [infer First, ...infer Rest]
  ? Numbers<Rest, First extends number ? [...Done, First] : Done>
  : Done;

/** A short cut: a formula cannot be shorter if it has each symbol once, and at most one number, above 1. */
type IsMinimal<List extends unknown[], SymbolCount> =
  Numbers<List> extends [] | [unknown]
    ? number extends List[number]
      ? false
      : [Extract<List[number], 0 | 1>] extends [never]
        ? List["length"] extends Add<SymbolCount & number, Numbers<List>["length"]>
          ? true
          : false
        : false
    : false;

/** A shorter tree that is equal to a branch of this many symbols; or `AsWritten`; or `number`. */
export type Tidy<Tree, SymbolCount> =
  IsMinimal<Leaves<Tree>, SymbolCount> extends true
    ? UnlessTooLarge<Tree, AsWritten>
    : Tree extends Branch<infer Left, unknown, infer Right>
      ? Shorten<Tree, Left, Right, Normalize<Tree>>
      : never;
