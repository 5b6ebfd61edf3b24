// What can be said of two trees whose normal forms differ.
//
// The laws do not find every equality between formulas that round or clamp. So before an operation refuses such a
// pair, it tries them on some values, and needs one for which it would throw.
import type { IsNegative } from "../integer.js";
import type { IsNeverNegative } from "./clamp.js";
import type { AsRounded, Floor } from "./floor.js";
import type { Normalize } from "./normalize.js";
import type { AsFraction, Constant, Entry, Invert, Quotient } from "./polynomial.js";
import type { Branch, Calculate } from "./tree.js";

/** Whether a whole number is one rounded quotient that comes to 0, as ⌊(d + 1)/2⌋ − d/2 does. */
type RoundsToZero<Value> =
  AsRounded<Value> extends [infer Top, infer Bottom extends [unknown]]
    ? Floor<Quotient<Top, Bottom>> extends []
      ? true
      : false
    : false;

type IsNoGap<Left, Right> =
  Normalize<Branch<Left, "-", Right>> extends infer Gap extends unknown[]
    ? true extends RoundsToZero<Gap> | RoundsToZero<Invert<Gap>>
      ? true
      : false
    : false;

/** The exact quotients in a tree. Each is known to be a whole number, since its operation did not throw. */
type ExactParts<Tree> =
  Tree extends Branch<infer Left, infer Op, infer Right>
    ? [...(Op extends "/" ? [Tree] : []), ...ExactParts<Left>, ...ExactParts<Right>]
    : [];

type ExactForm<Rounded, Exact> = Exact extends [infer First, ...infer Rest]
  ? IsNoGap<Rounded, First> extends true
    ? First
    : ExactForm<Rounded, Rest>
  : Rounded;

/** Puts d/2 for ⌊d/2⌋, if d/2 is among `Exact`. */
type PreferExact<Tree, Exact> =
  Tree extends Branch<infer Left, infer Op, infer Right>
    ? ExactForm<Branch<PreferExact<Left, Exact>, Op, PreferExact<Right, Exact>>, Op extends "//" ? Exact : []>
    : Tree;

/** Whether two sizes that both exist are equal. */
export type AreEqual<Left, Right> =
  IsNoGap<Left, Right> extends true
    ? true
    : [...ExactParts<Left>, ...ExactParts<Right>] extends infer Exact
      ? IsNoGap<PreferExact<Left, Exact>, PreferExact<Right, Exact>>
      : never;

/** Whether the first is below the second whatever the symbols are. */
export type IsBelow<Left, Right> =
  Normalize<Branch<Right, "-", Branch<Left, "+", 1>>> extends infer Room extends unknown[]
    ? IsNeverNegative<Room>
    : false;

/** "always" for 2h/2, "never" for (2h + 1)/2, and "sometimes" for h/2. */
export type WhenWhole<Tree> =
  Normalize<Tree> extends infer Value extends unknown[]
    ? AsFraction<Value> extends [unknown, Constant<1>]
      ? "always"
      : Value extends [...infer Variable, Entry<"", unknown, unknown>]
        ? AsFraction<Variable> extends [unknown, Constant<1>]
          ? "never"
          : "sometimes"
        : "sometimes"
    : "sometimes";

/**
 * Values for the symbols, a row at a time: small and large, odd and even, in both orders, and around a round number.
 * None is 0, so that an empty axis is left to run time.
 */
// prettier-ignore
type Trials = [
  [7, 11, 13, 17], [100003, 6, 5, 4], [3, 100003, 2, 9], [2, 3, 100003, 1], [4, 2, 1, 100003],
  [1, 1, 1, 1], [2, 2, 2, 2], [5760, 48, 12, 4], [4, 12, 48, 5760], [5761, 5759, 5762, 5758], [5759, 5761, 34, 22],
];

/** The value of a tree, or `false` if a size in it would be negative or a fraction. Symbols share a row in turn. */
type ValueAt<Tree, Row extends number[]> = Tree extends `#${infer Index extends number}`
  ? Row[Calculate<Index, "-", Calculate<Calculate<Index, "//", 4> & number, "*", 4>>]
  : Tree extends Branch<infer Left, infer Op, infer Right>
    ? [ValueAt<Left, Row>, ValueAt<Right, Row>] extends [
        infer First extends number,
        infer Second extends number,
      ]
      ? Calculate<First, Op, Second> extends infer Value extends number
        ? true extends IsNegative<Value> | (number extends Value ? true : false)
          ? false
          : Value
        : false
      : false
    : Tree;

export type Sides = "left" | "right";

type Fits<First, Second, Stretchy> = First extends Second
  ? true
  : [First, "left"] extends [1, Stretchy]
    ? true
    : [Second, "right"] extends [1, Stretchy]
      ? true
      : false;

/** Without one trial that counts, there is no evidence for the pair. */
type PassesTrials<Left, Right, Stretchy, Rows = Trials, Passed = false> = Rows extends [
  infer Row extends number[],
  ...infer Rest,
]
  ? ValueAt<Left, Row> | ValueAt<Right, Row> extends number
    ? Fits<ValueAt<Left, Row>, ValueAt<Right, Row>, Stretchy> extends true
      ? PassesTrials<Left, Right, Stretchy, Rest, true>
      : false
    : PassesTrials<Left, Right, Stretchy, Rest, Passed>
  : Passed;

type Rounds<Tree> =
  Tree extends Branch<infer Left, infer Op, infer Right>
    ? (Op extends "//" | "min" | "drop" ? true : false) | Rounds<Left> | Rounds<Right>
    : false;

/** The laws decide polynomials, and one rounded quotient of them, which is what any chain of convolutions gives. */
type IsBeyondLaws<Tree> =
  Tree extends Branch<infer Top, "//", infer Bottom> ? Rounds<Top> | Rounds<Bottom> : Rounds<Tree>;

/** Whether two sizes seem always to be equal. On a side that is `Stretchy`, 1 goes with any size. */
export type SeemEqual<Left, Right, Stretchy> = true extends IsBeyondLaws<Left> | IsBeyondLaws<Right>
  ? PassesTrials<Left, Right, Stretchy>
  : false;
