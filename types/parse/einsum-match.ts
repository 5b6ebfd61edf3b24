// Matches one term of an einsum string with its operand, learning a size for each letter and a shape for "...".
// What is `Known` of the letters is a union of `[letter, size]` pairs.
import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../core/box.js";
import type { ShowShape, ShowSize } from "../core/show.js";
import type { BroadcastRule, Clash, Stretch } from "../rules/core/broadcast.js";
import type { Unify } from "../size/compare.js";
import type { Pair } from "../size/probe.js";
import type { Size } from "../size/size.js";
import type { ShowTerm } from "./einsum-terms.js";

export type SizeFor<Known, Letter, Otherwise> = [Extract<Known, [Letter, any]>] extends [never]
  ? Otherwise
  : Known extends [Letter, infer Found]
    ? Found
    : never;

type Learn<Known, Letter, Value> = Exclude<Known, [Letter, any]> | Pair<Letter, Value>;

/** Gives the letters before "..." their sizes. In an open shape those cannot be known. */
type AlignFront<Tokens, Sizes, Back extends unknown[], Front extends unknown[] = []> = Tokens extends [
  infer Letter,
  ...infer Rest,
]
  ? Sizes extends [infer First, ...infer Others]
    ? AlignFront<Rest, Others, Back, [...Front, Pair<Letter, First>]>
    : Sizes extends Open
      ? AlignFront<Rest, UnknownRank<Sizes>, Back, [...Front, Pair<Letter, number>]>
      : false
  : Pair<[...Front, ...Back], Sizes>;

/** A list of `[letter, size]`, and the shape under "..."; or `false` if the term has the wrong length. */
type Align<Tokens, Sizes, Back extends unknown[] = []> = Tokens extends [...infer Rest, infer Letter]
  ? Letter extends "..."
    ? AlignFront<Rest, Sizes, Back>
    : TrailingOf<Sizes> extends [...infer Others, infer Last]
      ? Align<Rest, WithLeadOf<Sizes, Others>, [Pair<Letter, Last>, ...Back]>
      : Sizes extends Open
        ? Align<Rest, Sizes, [Pair<Letter, number>, ...Back]>
        : false
  : TrailingOf<Sizes> extends []
    ? Pair<Back, []>
    : false;

type Differ<Label, Text> = Clash<`sizes differ for '${Label & string}' (${Text & string})`>;

type BroadcastOne<Left, Right> = Stretch<[Left], [Right]>;

/** Adds one operand's sizes to `Known`. A size of 1 broadcasts between operands, but not along a diagonal. */
type BindLetters<Pairs, Known, Own = never> = Pairs extends [[infer Letter, infer Value], ...infer Rest]
  ? Unify<SizeFor<Own, Letter, number>, Value> extends infer Mine extends Size
    ? BroadcastOne<SizeFor<Known, Letter, 1>, Mine> extends infer Stretched
      ? Stretched extends [infer Both]
        ? BindLetters<Rest, Learn<Known, Letter, Both>, Learn<Own, Letter, Mine>>
        : Stretched extends Clash<infer Text>
          ? Differ<Letter, Text>
          : never
      : never
    : Differ<Letter, `${ShowSize<SizeFor<Own, Letter, number>>} and ${ShowSize<Value>}`>
  : [Known];

type BindEllipsis<Hidden, Own> =
  Stretch<TrailingOf<Hidden>, TrailingOf<Own>> extends Clash<infer Text>
    ? Differ<"...", Text>
    : BroadcastRule<"einsum", Hidden, Own>;

/** What is known after one more operand, as `[letters, shape under "..."]`; or the problem, as a `Clash`. */
export type Match<Tokens, Sizes, Known, Hidden> = Sizes extends unknown
  ? Align<Tokens, Sizes> extends [infer Pairs, infer Own]
    ? Pair<BindLetters<Pairs, Known>, BindEllipsis<Hidden, Own>> extends [infer Letters, infer Ellipsis]
      ? Letters extends [infer Learnt]
        ? Ellipsis extends Clash<infer Text extends string>
          ? Clash<`${Text}: ${ShowShape<Sizes>}`>
          : Pair<Learnt, Ellipsis>
        : Letters extends Clash<infer Text extends string>
          ? Clash<`${Text}: ${ShowShape<Sizes>}`>
          : never
      : never
    : Clash<`the term '${ShowTerm<Tokens>}' does not match the axes of ${ShowShape<Sizes>}`>
  : never;
