// Reads an einsum string into lists of tokens. A token is a letter or "...".
import type { Fail } from "../core/fail.js";

export type Refuse<Problem extends string, Spec extends string> = Fail<`einsum: ${Problem} in '${Spec}'`>;

/** In ASCII order, which is that of an implicit output. */
type Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** The tokens of one term, or a failure. */
export type ParseTerm<Text, Spec extends string, Done extends string[] = []> = Text extends `...${infer Rest}`
  ? "..." extends Done[number]
    ? Refuse<"a term has '...' twice", Spec>
    : ParseTerm<Rest, Spec, [...Done, "..."]>
  : Text extends `${infer First}${infer Rest}`
    ? First extends " "
      ? ParseTerm<Rest, Spec, Done>
      : Alphabet extends `${string}${First}${string}`
        ? ParseTerm<Rest, Spec, [...Done, First]>
        : Refuse<`the label '${First}' is not a letter`, Spec>
    : Done;

type SplitAtCommas<Text, Done extends unknown[] = []> = Text extends `${infer First},${infer Rest}`
  ? SplitAtCommas<Rest, [...Done, First]>
  : [...Done, Text];

/** The text of each operand's term. */
export type InputTerms<Spec> = SplitAtCommas<Spec extends `${infer Inputs}->${string}` ? Inputs : Spec>;

/** Without "->", the output is "..." and then the letters that appear once. */
type ImplicitOutput<
  Spec,
  Letters = Alphabet,
  Done extends string[] = ["..."],
> = Letters extends `${infer Letter}${infer Rest}`
  ? Spec extends `${string}${Letter}${infer After}`
    ? ImplicitOutput<Spec, Rest, After extends `${string}${Letter}${string}` ? Done : [...Done, Letter]>
    : ImplicitOutput<Spec, Rest, Done>
  : Done;

/** The tokens of the output, or a failure. */
export type OutputTerm<Spec extends string> = Spec extends `${string}->${infer Output}`
  ? ParseTerm<Output, Spec>
  : ImplicitOutput<Spec>;

export type ShowTerm<Tokens, Text extends string = ""> = Tokens extends [
  infer First extends string,
  ...infer Rest,
]
  ? ShowTerm<Rest, `${Text}${First}`>
  : Text;
