// Matches each term of an einsum string with its operand, learning a size for every letter and a shape for
// "...", and then spells out the output. What has been learnt is a union of `[letter, size]` pairs.
import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../core/box.js";
import type { Checked, Fail } from "../core/fail.js";
import type { ShowShape, ShowSize } from "../core/show.js";
import type { DTypeOf, SizesOf } from "../core/tensor-like.js";
import type { BroadcastRule, Clash, Stretch } from "../rules/broadcast.js";
import type { PromoteRule } from "../rules/promote.js";
import type { CheckRank } from "../rules/sizes.js";
import type { Unify } from "../size/compare.js";
import type { Pair, Settled } from "../size/probe.js";
import type { Size } from "../size/size.js";
import type { InputTerms, OutputTerm, ParseTerm, Refuse, ShowTerm } from "./einsum-terms.js";

/** A failure that is the fault of the operand at `Position`, and not of the string. */
interface OperandFail<Message = any, Position = any> extends Fail<Message> {
  readonly position: Position;
}

type SizeFor<Known, Letter, Otherwise> = [Extract<Known, [Letter, any]>] extends [never]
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

/** Adds one operand's sizes to `Known`. A size of 1 broadcasts between operands, but not along a diagonal. */
type Bind<Pairs, Known, Own = never> = Pairs extends [[infer Letter, infer Value], ...infer Rest]
  ? Unify<SizeFor<Own, Letter, number>, Value> extends infer Mine extends Size
    ? Stretch<Pair<1, SizeFor<Known, Letter, 1>>, [Mine]> extends infer Stretched
      ? Stretched extends [1, infer Both]
        ? Bind<Rest, Learn<Known, Letter, Both>, Learn<Own, Letter, Mine>>
        : Stretched extends Clash<infer Text>
          ? Differ<Letter, Text>
          : never
      : never
    : Differ<Letter, `${ShowSize<SizeFor<Own, Letter, number>>} and ${ShowSize<Value>}`>
  : Pair<Known, "bound">;

type BindEllipsis<Hidden, Own> =
  Stretch<TrailingOf<Hidden>, TrailingOf<Own>> extends Clash<infer Text>
    ? Differ<"...", Text>
    : BroadcastRule<"einsum", Hidden, Own>;

/** What is known after one more operand, as `[letters, shape under "..."]`; or the problem, as text. */
type Match<Tokens, Sizes, Known, Hidden> = Sizes extends unknown
  ? Align<Tokens, Sizes> extends [infer Pairs, infer Own]
    ? Pair<Bind<Pairs, Known>, BindEllipsis<Hidden, Own>> extends [infer Letters, infer Ellipsis]
      ? Letters extends [infer Learnt, "bound"]
        ? Ellipsis extends Clash<infer Text extends string>
          ? `${Text}: ${ShowShape<Sizes>}`
          : Pair<Learnt, Ellipsis>
        : Letters extends Clash<infer Text extends string>
          ? `${Text}: ${ShowShape<Sizes>}`
          : never
      : never
    : `the term '${ShowTerm<Tokens>}' does not match the axes of ${ShowShape<Sizes>}`
  : never;

/** One boxed shape after another. Sizes before an open shape are lost in its unknown part. */
type Concat<Front, Back> =
  Back extends Open<any, infer Trailing>
    ? Front extends []
      ? Back
      : UnknownRank<Back, Trailing>
    : WithLeadOf<Front, [...TrailingOf<Front>, ...TrailingOf<Back>]>;

type SpellOutput<Spec extends string, Tokens, Known, Hidden, Done = [], Seen = never> = Tokens extends [
  infer Token extends string,
  ...infer Rest,
]
  ? Token extends "..."
    ? SpellOutput<Spec, Rest, Known, Hidden, Concat<Done, Hidden>, Seen>
    : Token extends Seen
      ? Refuse<`the output repeats '${Token}'`, Spec>
      : SizeFor<Known, Token, false> extends infer Found extends Size
        ? SpellOutput<Spec, Rest, Known, Hidden, Concat<Done, [Found]>, Seen | Token>
        : Refuse<`no operand has the output's '${Token}'`, Spec>
  : Tokens extends Fail
    ? Tokens
    : CheckRank<"einsum", Done>;

/** Operands spread from an array are taken to have unknown ranks. */
type SizesAt<Operands extends readonly unknown[], Position extends number> = number extends Operands["length"]
  ? UnknownRank
  : SizesOf<Operands[Position]>;

type MatchEach<
  Spec extends string,
  Terms,
  Operands extends readonly unknown[],
  Known = never,
  Hidden = [],
  Passed extends unknown[] = [],
> = Terms extends [infer Term, ...infer Rest]
  ? ParseTerm<Term, Spec> extends infer Tokens
    ? Tokens extends Fail
      ? Tokens
      : Match<Tokens, SizesAt<Operands, Passed["length"]>, Known, Hidden> extends infer Matched
        ? Matched extends [infer Learnt, infer Ellipsis]
          ? MatchEach<Spec, Rest, Operands, Learnt, Ellipsis, [...Passed, Term]>
          : OperandFail<`einsum: ${Matched & string} in '${Spec}'`, Passed["length"]>
        : never
    : never
  : SpellOutput<Spec, OutputTerm<Spec>, Known, Hidden>;

type Evaluate<Spec, Operands extends readonly unknown[]> = Spec extends string
  ? {} extends Record<Spec, unknown>
    ? UnknownRank // not a literal
    : InputTerms<Spec>["length"] extends Operands["length"]
      ? MatchEach<Spec, InputTerms<Spec>, Operands>
      : Refuse<
          `terms and operands differ in number (${InputTerms<Spec>["length"]} and ${Operands["length"]})`,
          Spec
        >
  : never;

/** The shape of an einsum of a tuple of tensors. */
export type EinsumRule<Spec, Operands extends readonly unknown[]> = Evaluate<
  Settled<Spec, string, Operands>,
  Operands
>;

/** The failures that are the string's fault. */
export type SpecFailures<Outcome> = Exclude<Outcome, OperandFail>;

/** The failures that are the fault of the operand at `Key`, a tuple's key such as "0". */
type OperandFailures<Outcome, Key> =
  Outcome extends OperandFail<infer Message, infer Position extends number>
    ? Key extends `${Position}`
      ? Fail<Message>
      : never
    : never;

type Blame<Outcome, Operands extends readonly unknown[]> = {
  [Key in keyof Operands]: Checked<OperandFailures<Outcome, Key>, unknown>;
};

/** The operands as parameters, with the message in place of the one at fault. */
export type CheckedOperands<Outcome, Operands extends readonly unknown[]> = [
  Extract<Outcome, OperandFail>,
] extends [never]
  ? Operands
  : Blame<Outcome, Operands> extends infer Blamed extends readonly unknown[]
    ? Blamed
    : never;

/** The dtype in which all the operands are combined. */
export type EinsumDType<Operands, Combined = "bool"> = Operands extends readonly [infer First, ...infer Rest]
  ? EinsumDType<Rest, PromoteRule<DTypeOf<First>, Combined>>
  : Operands extends readonly []
    ? Combined
    : Operands extends readonly (infer Each)[]
      ? PromoteRule<PromoteRule<DTypeOf<Each>, DTypeOf<Each>>, Combined>
      : never;
