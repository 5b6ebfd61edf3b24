// A normal form as the compiler can compare it: with the symbols in place of their names, and with unions, which have
// no order, in place of lists. Given its length too, one list is assignable to another only if they are the same.
import type { Normalize } from "./algebra/normalize.js";
import type { Entry } from "./algebra/polynomial.js";
import type { RatioText } from "./algebra/ratio.js";
import type { Branch } from "./algebra/tree.js";
import type { Read, Reading, SymbolNamed } from "./reading.js";

/**
 * Three levels deep in one generic type, the compiler gives up and answers "assignable" if each level is newer than
 * the last. So this is not a tuple, and not invariant: a plain object alias is made from the inside out.
 */
type Both<First, Second> = { readonly first: First; readonly second: Second };

/** The form of a `Branch` of two boxed sizes. */
export type FormOf<Sizes> =
  Read<Sizes> extends Reading<infer Tree, infer Symbols> ? ListForm<Normalize<Tree>, Symbols> : never;

type ListForm<Entries, Symbols> = Entries extends unknown[]
  ? Both<EntryForm<Entries[number], Symbols>, Entries["length"]>
  : unknown;

type EntryForm<Each, Symbols> =
  Each extends Entry<unknown, infer Body, infer Weight>
    ? Both<BodyForm<Body, Symbols>, RatioText<Weight>>
    : never;

type BodyForm<Body, Symbols> = Body extends string
  ? SymbolNamed<Body, Symbols>
  : Body extends Branch<infer Left, infer Op, infer Right>
    ? Op extends "min"
      ? Both<ListForm<Left | Right, Symbols>, Op>
      : Both<Both<ListForm<Left, Symbols>, ListForm<Right, Symbols>>, Op>
    : ListForm<Body, Symbols>;
