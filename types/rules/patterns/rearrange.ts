// What an einops pattern does to a shape: the left side gives each label its size, and the right side uses them.
import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { IsAnonymous, LabelsOf, NamesOf, Pattern, Side } from "../../parse/axis-pattern.js";
import type { IsAny } from "../../size/probe.js";
import type { ExactQuotient, HasZero, ProductOf, ProductsAgree } from "../../size/products.js";
import type { BoxSize, Size } from "../../size/size.js";
import type { CheckRank, CheckSize } from "../core/sizes.js";
import type { WithRank } from "../products/matmul.js";

/** Sizes by label. Each is a list, since "..." has any number of them. */
type Bind<Bound, Label, Sizes> = Bound & Record<Label & string, Sizes>;

type BoxGiven<Operation extends string, Labels, Given, Gate, Bound = {}> = Labels extends [
  infer Label,
  ...infer Rest,
]
  ? Label extends keyof Given
    ? Label extends keyof Bound | "..."
      ? BoxGiven<Operation, Rest, Given, Gate, Bound>
      : CheckSize<Operation, BoxSize<Given[Label], Gate>> extends infer Value
        ? Value extends Fail
          ? Value
          : BoxGiven<Operation, Rest, Given, Gate, Bind<Bound, Label, [Value]>>
        : never
    : BoxGiven<Operation, Rest, Given, Gate, Bound>
  : Bound;

type StrayNames<Operation extends string, Text extends string, Name> = Name extends string | number
  ? string extends Name
    ? never
    : number extends Name
      ? never
      : Fail<`${Operation}: a size is given for '${Name}', which is not a name in '${Text}'`>
  : never;

/** A caller's object of sizes, boxed and bound to their labels; or a failure. */
export type GivenSizes<Operation extends string, Parsed, Given, Gate> =
  Parsed extends Pattern<infer Text extends string, infer Left, infer Right>
    ? Then<
        StrayNames<Operation, Text, Exclude<keyof Given, NamesOf<Parsed>>>,
        BoxGiven<Operation, [...LabelsOf<Left>, ...LabelsOf<Right>], Given, Gate>
      >
    : {};

/** The sizes of a label, or `false` if nothing has given it any. */
type SizesFor<Label, Bound> = Label extends keyof Bound
  ? Bound[Label]
  : IsAnonymous<Label> extends true
    ? Label extends `${infer Value extends number}`
      ? [Value]
      : [number]
    : false;

/** `[sizes, labels]`: the sizes that a group's labels have, and the labels that have none. */
type Gather<Group, Bound, Sizes extends unknown[] = [], Unsized extends unknown[] = []> = Group extends [
  infer Label,
  ...infer Rest,
]
  ? SizesFor<Label, Bound> extends infer Found extends unknown[]
    ? Gather<Rest, Bound, [...Sizes, ...Found], Unsized>
    : Gather<Rest, Bound, Sizes, [...Unsized, Label]>
  : [Sizes, Unsized];

type Join<Labels> = Labels extends [infer Label extends string, ...infer Rest]
  ? Rest extends []
    ? Label
    : `${Label} ${Join<Rest>}`
  : "";

type SolveFor<Label extends string, Others extends Size[], Extent extends Size, Bound> = Others extends []
  ? Bind<Bound, Label, [Extent]>
  : HasZero<Others> extends true
    ? Fail<`a size of 0 makes '${Label}' ambiguous`>
    : ExactQuotient<[Extent], Others> extends infer Missing extends Size
      ? Bind<Bound, Label, [Missing]>
      : Fail<`no size fits '${Label}' (${ShowSize<Extent>} is not a multiple of ${ShowSize<ProductOf<Others>>})`>;

/** A lone label that was given as `number` is better known from its axis. */
type Sharpen<Group, Given, Extent, Bound> = Group extends [infer Label extends keyof Bound]
  ? number extends Given
    ? Bind<Omit<Bound, Label>, Label, [Extent]>
    : Bound
  : Bound;

/** `Bound`, with the one label of a group that had no size worked out from its axis. */
type SolveGroup<Group, Extent extends Size, Bound> =
  Gather<Group, Bound> extends [infer Sizes extends Size[], infer Unsized]
    ? Unsized extends [infer First extends string, ...infer Rest]
      ? Rest extends [infer Second extends string, ...unknown[]]
        ? Fail<`label '${First}' or '${Second}' needs a size`>
        : SolveFor<First, Sizes, Extent, Bound>
      : ProductsAgree<Sizes, [Extent]> extends true
        ? Sharpen<Group, Sizes[0], Extent, Bound>
        : Fail<`group (${Join<Group>}) does not match its axis (${ShowSize<ProductOf<Sizes>>} and ${ShowSize<Extent>})`>
    : never;

/** `[taken, left]`: takes all of `Sizes` but one for each of `Groups`, or is `false` if there are too few. */
type LeaveFor<Groups, Sizes, Left extends unknown[] = []> = Groups extends [unknown, ...infer Rest]
  ? Sizes extends [...infer Taken, infer Last]
    ? LeaveFor<Rest, Taken, [Last, ...Left]>
    : false
  : [Sizes, Left];

type SolveLeft<Groups, Sizes, Bound> = Bound extends Fail
  ? Bound
  : Groups extends ["...", ...infer Rest]
    ? LeaveFor<Rest, Sizes> extends [infer Taken, infer Left]
      ? SolveLeft<Rest, Left, Bind<Bound, "...", Taken>>
      : never
    : Groups extends [infer Group, ...infer Rest]
      ? Sizes extends [infer Extent extends Size, ...infer Left]
        ? SolveLeft<Rest, Left, SolveGroup<Group, Extent, Bound>>
        : never
      : Bound;

/** In a list of sizes, stands for axes of unknown number: the lead of an open shape, or some other part of it. */
type Gap = "lead" | "gap";

/** The sizes for the left side to label, with a `Gap` under "..." if the rank is unknown; `false` if it is wrong. */
type FitRank<Left extends Side, Sizes> = "..." extends Left[number]
  ? Left extends [unknown, ...infer Needed]
    ? LeaveFor<Needed, TrailingOf<Sizes>> extends false
      ? Sizes extends Open
        ? NothingKnown<Left>
        : false
      : Sizes extends Open
        ? Left[0] extends "..."
          ? ["lead", ...TrailingOf<Sizes>]
          : NothingKnown<Left>
        : Sizes
    : never
  : WithRank<Sizes, Left["length"]>;

type NothingKnown<Left> = { [Axis in keyof Left]: Left[Axis] extends "..." ? "gap" : number };

type HasGap<Sizes extends unknown[]> = "lead" extends Sizes[number]
  ? true
  : "gap" extends Sizes[number]
    ? true
    : false;

type BuildRight<Groups, Bound, Done extends unknown[] = []> = Groups extends [infer Group, ...infer Rest]
  ? Gather<Group extends "..." ? [Group] : Group, Bound> extends [
      infer Sizes extends unknown[],
      infer Unsized,
    ]
    ? Unsized extends [infer Label extends string, ...unknown[]]
      ? Fail<`label '${Label}' needs a size`>
      : BuildRight<
          Rest,
          Bound,
          Group extends "..."
            ? [...Done, ...Sizes]
            : [...Done, HasGap<Sizes> extends true ? number : ProductOf<Sizes>]
        >
    : never
  : Done;

/** A list with a `Gap` becomes an open shape, in which only the sizes after the gap are known. */
type Reopen<Sizes, Built, After extends unknown[] = []> = Built extends ["lead"]
  ? WithLeadOf<Sizes, After>
  : Built extends [...infer Rest, infer Last]
    ? Last extends Gap
      ? UnknownRank<Sizes, After>
      : Reopen<Sizes, Rest, [Last, ...After]>
    : After;

type Apply<Left extends Side, Right, Sizes, Given> =
  FitRank<Left, Sizes> extends infer Ranked extends unknown[]
    ? SolveLeft<Left, Ranked, Given> extends infer Bound
      ? Bound extends Fail
        ? Bound
        : BuildRight<Right, Bound>
      : never
    : Fail<"the left side and the tensor differ in rank">;

/** The shape of `rearrange`, `reduce` or `repeat`, from the outcomes of `ParsePattern` and `GivenSizes`. */
export type RearrangeRule<Operation extends string, Sizes, Parsed, Given> = Sizes extends unknown
  ? Parsed extends Pattern<infer Text extends string, infer Left extends Side, infer Right>
    ? Given extends Fail
      ? UnknownRank<Open>
      : IsAny<UnknownRank<Sizes>["lead"]> extends true
        ? Sizes
        : Apply<Left, Right, Sizes, Given> extends infer Outcome
          ? Outcome extends Fail<infer Problem extends string>
            ? Fail<`${Operation}: ${Problem}: '${Text}' on ${ShowShape<Sizes>}`>
            : CheckRank<Operation, Reopen<Sizes, Outcome>>
          : never
    : Parsed extends Fail
      ? Parsed
      : UnknownRank<Sizes>
  : never;
