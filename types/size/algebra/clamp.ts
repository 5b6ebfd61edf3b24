// Signs, and max(x, 0). Both `Min` and `Drop` come down to that, and where the sign is unknown, to a "min" atom.
import type { Pair, Triple } from "../probe.js";
import type {
  AsFraction,
  AtomOf,
  Constant,
  Difference,
  Entry,
  Invert,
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
import type { IsBelowZero, One } from "./ratio.js";
import type { Branch } from "./tree.js";

/** The least that a term can be: ⌊x/k⌋ lies between (x − k + 1)/k and x/k. */
type LowerBound<Single, Coefficient = WeightOf<Single>> =
  AtomOf<Single> extends Branch<infer Top, "//", infer Bottom extends [unknown]>
    ? Scale<
        Quotient<
          IsBelowZero<Coefficient> extends true ? Top : Difference<Merge<Top, Constant<1>>, Bottom>,
          Bottom
        >,
        Coefficient
      >
    : [Single];

type WithoutRounding<Terms, Total = []> = Terms extends [infer First, ...infer Rest]
  ? WithoutRounding<Rest, Merge<Total, LowerBound<First>>>
  : Total;

type SplitAtMin<Factors, Coefficient, Passed extends unknown[] = []> = Factors extends [
  infer First,
  ...infer Rest,
]
  ? First extends Entry<unknown, Branch<infer Left, "min", infer Right>, One>
    ? Triple<Left, Right, Term<[...Passed, ...Rest], Coefficient>>
    : SplitAtMin<Rest, Coefficient, [...Passed, First]>
  : false;

/** `[a, b, k]` for a term k·min(a, b) in which k is negative; or `false`. */
export type MinTaken<Single> =
  Single extends Entry<unknown, infer Factors, infer Coefficient>
    ? IsBelowZero<Coefficient> extends true
      ? SplitAtMin<Factors, Coefficient>
      : false
    : never;

/** Where a min(a, b) is taken away, the whole is the larger of two polynomials. Gives both, or `false`. */
type Alternatives<Terms, Passed extends unknown[] = []> = Terms extends [infer First, ...infer Rest]
  ? MinTaken<First> extends [infer Left, infer Right, infer Multiple]
    ? Pair<Product<Multiple, Left, [...Passed, ...Rest]>, Product<Multiple, Right, [...Passed, ...Rest]>>
    : Alternatives<Rest, [...Passed, First]>
  : false;

/** Whether a polynomial is 0 or more whatever its symbols are. `false` means only that no proof was found. */
export type IsNeverNegative<Value> =
  Negatives<Value> extends []
    ? true
    : Negatives<WithoutRounding<Value>> extends []
      ? true
      : Alternatives<Value> extends [infer First, infer Second]
        ? IsNeverNegative<First> extends true
          ? true
          : IsNeverNegative<Second>
        : false;

/** max(max(a, b), 0) is max(a, 0) if b is never positive, so a slice of a slice is one slice. Gives a, or `false`. */
type Deciding<Value> =
  Alternatives<Value> extends [infer First, infer Second]
    ? IsNeverNegative<Invert<First>> extends true
      ? Second
      : IsNeverNegative<Invert<Second>> extends true
        ? First
        : false
    : false;

/** max(a − b, 0) is a − min(a, b). The atom must be a whole number, so fractions are cleared first. */
type ClampByAtom<Value> =
  AsFraction<Value> extends [infer Top, infer Bottom]
    ? Quotient<Difference<Positives<Top>, Smallest<Top>>, Bottom>
    : never;

/** The side with the first term goes first, so that min(a, b) and min(b, a) are one atom. */
type Smallest<Excess> = Excess extends [Entry<unknown, unknown, infer Coefficient>, ...unknown[]]
  ? IsBelowZero<Coefficient> extends true
    ? Lone<Branch<Negatives<Excess>, "min", Positives<Excess>>>
    : Lone<Branch<Positives<Excess>, "min", Negatives<Excess>>>
  : never;

/** max(Value, 0). */
export type Clamp<Value> =
  IsNeverNegative<Value> extends true
    ? Value
    : IsNeverNegative<Invert<Value>> extends true
      ? []
      : Deciding<Value> extends infer Simpler extends unknown[]
        ? Clamp<Simpler>
        : Deciding<Invert<Value>> extends infer Simpler extends unknown[]
          ? Merge<Value, Clamp<Simpler>>
          : ClampByAtom<Value>;
