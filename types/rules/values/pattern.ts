// Shape patterns, as `assertShape` and `hasShape` take them.
import type { Box, Open } from "../../core/box.js";
import type { PossibleDTypes, ShowDType } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { Shape } from "../../shape.js";
import type { SameSize } from "../../size/compare.js";
import type { Gated, IsSettled, Provably, Wrap } from "../../size/probe.js";
import type { IsLiteral, Size, Symbolic } from "../../size/size.js";
import type { DimNamed } from "../../size/symbols.js";
import type { WithRank } from "../products/matmul.js";
import type { CheckSizes } from "../core/sizes.js";

/** One entry for each axis: a size that must match, `null` for any size, or a string that names a `Dim`. */
export type ShapePattern = readonly (number | string | null)[];

type EntrySize<Wrapped> =
  Wrapped extends Wrap<infer Entry>
    ? Provably<Wrapped, number> extends true
      ? Entry
      : IsSettled<Entry, Wrapped> extends false
        ? number
        : [Entry] extends [string]
          ? DimNamed<Entry>
          : number
    : never;

type EntrySizes<Pattern> = { [Axis in keyof Pattern]: EntrySize<Gated<Pattern[Axis], Axis>> };

/** A pattern as a boxed shape: `null` is an unknown size, and a name is a `Dim`. */
export type BoxPattern<Pattern, Gate> =
  Provably<Gated<Pattern, Gate>, Shape> extends true
    ? Box<Pattern, Gate>
    : IsSettled<Pattern, Gate> extends true
      ? Box<EntrySizes<Pattern>, Gate>
      : Open<Shape, []>;

/** Only two literals can be told apart. Asserting a symbol is how a size comes to be that symbol. */
type Contradicts<One, Other> = IsLiteral<One> | IsLiteral<Other> extends true
  ? One extends Other
    ? false
    : true
  : false;

/** The first size that `Name` stands for in the rest of a pattern and that contradicts `Actual`. */
type SecondSize<Name, Actual, Pattern, Sizes> = Pattern extends [infer Entry, ...infer Entries]
  ? Sizes extends [infer Other, ...infer Others]
    ? SameSize<Name, Entry> | Contradicts<Actual, Other> extends true
      ? Other
      : SecondSize<Name, Actual, Entries, Others>
    : false
  : false;

type MatchEach<Pattern, Sizes, Done extends unknown[] = []> = Pattern extends [infer Entry, ...infer Entries]
  ? Sizes extends [infer Actual, ...infer Others]
    ? Contradicts<Entry, Actual> extends true
      ? Fail<`sizes differ (${ShowSize<Entry>} and ${ShowSize<Actual>})`>
      : (
            Entry extends Symbolic<any> ? SecondSize<Entry, Actual, Entries, Others> : false
          ) extends infer Second extends number
        ? Fail<`one name, ${ShowSize<Entry>}, has two sizes (${ShowSize<Actual>} and ${Second})`>
        : MatchEach<Entries, Others, [...Done, number extends Entry ? Actual : Entry]>
    : never
  : Done;

type Match<Sizes, Pattern> = Pattern extends Size[]
  ? WithRank<Sizes, Pattern["length"]> extends infer Ranked extends Size[]
    ? MatchEach<Pattern, Ranked>
    : Fail<"ranks differ">
  : Pattern extends Open<infer Lead, infer Trailing>
    ? IsSettled<Lead, Pattern> extends true
      ? Trailing extends []
        ? Sizes
        : Pattern
      : Pattern
    : Pattern;

type MatchMembers<Operation extends string, Sizes, Pattern> = Sizes extends unknown
  ? Pattern extends unknown
    ? CheckSizes<Operation, Pattern> extends infer Bad extends Fail
      ? Bad
      : Match<Sizes, Pattern> extends infer Outcome
        ? Outcome extends Fail<infer Problem extends string>
          ? Fail<`${Operation}: ${Problem}: expected ${ShowShape<Pattern>}, got ${ShowShape<Sizes>}`>
          : Outcome
        : never
    : never
  : never;

/** The shape of a tensor that matches a boxed pattern. Of a union, the members that can match remain. */
export type PatternRule<Operation extends string, Sizes, Pattern> =
  MatchMembers<Operation, Sizes, Pattern> extends infer Outcome
    ? [Exclude<Outcome, Fail>] extends [never]
      ? Outcome
      : Exclude<Outcome, Fail>
    : never;

/** The dtype of a tensor that has the `Expected` one; `Actual` when none is expected. */
export type ExpectDTypeRule<Operation extends string, Actual, Expected> = [Expected] extends [never]
  ? Actual
  : [PossibleDTypes<Actual> & PossibleDTypes<Expected>] extends [never]
    ? Fail<`${Operation}: expected dtype ${ShowDType<PossibleDTypes<Expected>>}, got ${ShowDType<PossibleDTypes<Actual>>}`>
    : Expected;
