// Reads an einops pattern, such as "b t (h d) -> b h t d". What it means for a shape is in rules/rearrange.ts.
import type { Fail } from "../core/fail.js";
import type { Settled } from "../size/probe.js";
import type { Digit } from "../size/tables.js";
import type { IsDigits } from "./range.js";

/** One entry for each axis: the labels that multiply to its size. A bare "..." stands for any number of axes. */
export type Side = (string[] | "...")[];

export interface Pattern<Text = string, Left = Side, Right = Side> {
  readonly text: Text;
  readonly left: Left;
  readonly right: Right;
}

/** A label such as "2", which gives its own size and matches no other label. */
export type IsAnonymous<Label> = Label extends `0${string}` ? false : IsDigits<Label>;

type Characters<Text, Found = never> = Text extends `${infer First}${infer Rest}`
  ? Characters<Rest, Found | First>
  : Found;

type Punctuation = Characters<"!\"#$%&'*+,-./:;<=>?@[\\]^`{|}~\t\n\r">;

type IsName<Word> = Word extends `${Digit}${string}`
  ? false
  : [Characters<Word> & Punctuation] extends [never]
    ? true
    : false;

type SplitBrackets<Text> = Text extends `${infer Before}(${infer After}`
  ? [...SplitBrackets<Before>, "(", ...SplitBrackets<After>]
  : Text extends `${infer Before})${infer After}`
    ? [...SplitBrackets<Before>, ")", ...SplitBrackets<After>]
    : Text extends ""
      ? []
      : [Text];

type Words<Text, Done extends unknown[] = []> = Text extends `${infer First} ${infer Rest}`
  ? Words<Rest, [...Done, ...SplitBrackets<First>]>
  : [...Done, ...SplitBrackets<Text>];

/** A mistake in a pattern, which the message follows with the pattern itself and then `Hint`. */
interface Problem<Text = any, Hint = ""> {
  readonly problem: Text;
  readonly hint: Hint;
}

type BadBrackets = Problem<"brackets are nested or unpaired in">;

/** The labels that a word adds to its axis, or a problem. `Seen` is the union of the words before it. */
type ReadWord<Word extends string, Seen> = Word extends "1"
  ? []
  : IsAnonymous<Word> extends true
    ? [Word]
    : Word extends Seen
      ? Problem<`label '${Word}' appears twice on one side of`>
      : (Word extends "..." ? true : IsName<Word>) extends true
        ? [Word]
        : Problem<`cannot read '${Word}' as a name, a size or '...' in`>;

/** `Group` holds the labels since an opening bracket, and is `false` outside brackets. */
type ReadSide<Remaining, Group = false, Seen = never, Done extends unknown[] = []> = Remaining extends [
  infer Word extends string,
  ...infer Rest,
]
  ? Word extends "("
    ? Group extends false
      ? ReadSide<Rest, [], Seen, Done>
      : BadBrackets
    : Word extends ")"
      ? Group extends false
        ? BadBrackets
        : ReadSide<Rest, false, Seen, [...Done, Group]>
      : ReadWord<Word, Seen> extends infer Labels extends string[]
        ? Group extends string[]
          ? ReadSide<Rest, [...Group, ...Labels], Seen | Word, Done>
          : ReadSide<Rest, false, Seen | Word, [...Done, Word extends "..." ? Word : Labels]>
        : ReadWord<Word, Seen>
  : Group extends false
    ? Done
    : BadBrackets;

/** Every label of a side, in order. */
export type LabelsOf<Groups, Done extends string[] = []> = Groups extends [infer Group, ...infer Rest]
  ? LabelsOf<Rest, Group extends string[] ? [...Done, ...Group] : [...Done, "..."]>
  : Done;

/** The first of `Labels` that is not in the union `Others`, or `false`. */
type FirstMissing<Labels, Others> = Labels extends [infer Label, ...infer Rest]
  ? [IsAnonymous<Label>, Label] extends [false, Others]
    ? FirstMissing<Rest, Others>
    : Label
  : false;

type CheckLabels<Operation, Left extends string[], Right extends string[]> =
  "..." extends Exclude<Right[number], Left[number]>
    ? Problem<"label '...' is only on the right of">
    : (Operation extends "reduce" ? false : FirstMissing<Left, Right[number]>) extends infer Dropped extends
          string
      ? Problem<`label '${Dropped}' is only on the left of`, ". Use reduce to drop an axis">
      : (Operation extends "repeat" ? false : FirstMissing<Right, Left[number]>) extends infer Added extends
            string
        ? Problem<`label '${Added}' is only on the right of`, ". Use repeat to add an axis">
        : true;

type PairSides<Operation, Text, Left, Right> = Left extends Side
  ? Right extends Side
    ? "..." extends Exclude<Left[number], "...">[number]
      ? Problem<"label '...' cannot be in brackets on the left of">
      : CheckLabels<Operation, LabelsOf<Left>, LabelsOf<Right>> extends infer Bad extends Problem<any, any>
        ? Bad
        : Pattern<Text, Left, Right>
    : Right
  : Left;

type ReadPattern<Operation, Text> = Text extends `${string}->${string}->${string}`
  ? Problem<"expected one '->' in">
  : Text extends `${infer Left}->${infer Right}`
    ? PairSides<Operation, Text, ReadSide<Words<Left>>, ReadSide<Words<Right>>>
    : Problem<"expected one '->' in">;

type ParseSettled<Operation extends string, Text> = Text extends string
  ? {} extends Record<Text, 1>
    ? false
    : ReadPattern<Operation, Text> extends infer Outcome
      ? Outcome extends Problem<infer What extends string, infer Hint extends string>
        ? Fail<`${Operation}: ${What} '${Text}'${Hint}`>
        : Outcome
      : never
  : false;

/** A `Pattern`, checked as far as it can be without a shape; a failure; or `false` if `Text` is not a literal. */
export type ParsePattern<Operation extends string, Text, Gate> = ParseSettled<
  Operation,
  Settled<Text, string, Gate>
>;

type OnlyNames<Label> = Label extends "..." ? never : IsAnonymous<Label> extends true ? never : Label;

/** The union of the labels that can be given a size. */
export type NamesOf<Parsed> =
  Parsed extends Pattern<string, infer Left, infer Right>
    ? OnlyNames<LabelsOf<Left>[number] | LabelsOf<Right>[number]>
    : never;
