// Matches each term of an einsum string with its operand, and then spells out the output from what was learnt.
import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../core/box.js";
import type { Checked, Fail } from "../core/fail.js";
import type { DTypeOf, SizesOf } from "../core/tensor-like.js";
import type { Clash } from "../rules/core/broadcast.js";
import type { PromoteRule } from "../rules/core/promote.js";
import type { CheckRank } from "../rules/core/sizes.js";
import type { Settled } from "../size/probe.js";
import type { Size } from "../size/size.js";
import type { Match, SizeFor } from "./einsum-match.js";
import type { InputTerms, OutputTerm, ParseTerm, Refuse } from "./einsum-terms.js";

/** A failure that is the fault of the operand at `Position`, and not of the string. */
interface OperandFail<Message = any, Position = any> extends Fail<Message> {
  readonly position: Position;
}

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
          : Matched extends Clash<infer Problem extends string>
            ? OperandFail<`einsum: ${Problem} in '${Spec}'`, Passed["length"]>
            : never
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
