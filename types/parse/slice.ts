// The arguments of `slice`, and the shape that they give.
import type { Blur, TrailingOf, UnknownRank, WithLeadOf } from "../core/box.js";
import type { Checked, Fail } from "../core/fail.js";
import type { ShowShape } from "../core/show.js";
import type { SplitAt } from "../rules/core/axis.js";
import type { CheckRank } from "../rules/core/sizes.js";
import type { CheckIndex } from "../rules/view/select.js";
import type { Gated, IsAny, IsSettled, Provably, Wrap } from "../size/probe.js";
import type { BoxSize } from "../size/size.js";
import type { Range, RangeLength, ReadTemplate, TextLength } from "./range.js";

/**
 * One argument of `slice`: an index, a range such as `"1:3"` or `"::-1"`, `"..."` for the axes that are not
 * mentioned, or `null` for a new axis.
 *
 * @example
 * ```ts
 * const lastColumn = [":", -1] as const satisfies SliceIndex[];
 * zeros([2, 3]).slice(...lastColumn); // Tensor<[2], "float32">
 * ```
 */
export type SliceIndex = number | string | null;

/** A `string`, which may be a range or "...". */
interface SomeText {
  readonly some: "text";
}

/** An argument of which not even the kind is known. */
interface SomeIndex {
  readonly some: "index";
}

type BoxText<Text extends string> = {} extends Record<Text, 1> ? BoxTemplate<Gated<Text, Text>> : Text;

type BoxTemplate<Wrapped> =
  Provably<Wrapped, `${string}:${string}`> extends true
    ? ReadTemplate<Wrapped>
    : Provably<Gated<"...", Wrapped>, Wrapped["value" & keyof Wrapped]> extends true
      ? SomeText
      : Range<number, number, number>;

type BoxSettled<Index, Gate> = Index extends string
  ? BoxText<Index>
  : Index extends number
    ? BoxNumber<Index, Gate>
    : null;

type BoxNumber<Index, Gate> = BoxSize<Index, Gate> extends infer Literal extends number ? Literal : number;

type BoxGeneric<Wrapped> =
  Provably<Wrapped, number> extends true
    ? number
    : Provably<Wrapped, `${string}:${string}`> extends true
      ? ReadTemplate<Wrapped>
      : Provably<Wrapped, string> extends true
        ? SomeText
        : SomeIndex;

type BoxIndex<Wrapped> =
  Wrapped extends Wrap<infer Index>
    ? IsSettled<Index, Wrapped> extends true
      ? IsAny<Index> extends true
        ? SomeIndex
        : BoxSettled<Index, Wrapped>
      : BoxGeneric<Wrapped>
    : never;

/** A union of arguments becomes a union of lists. `false` if the rank of the result cannot be known. */
type BoxEach<Indices, Gate, Done extends unknown[] = []> = Indices extends readonly [
  infer First,
  ...infer Rest,
]
  ? BoxIndex<Gated<First, Gate>> extends infer Member
    ? Member extends SomeIndex
      ? false
      : BoxEach<Rest, Gate, [...Done, Member]>
    : never
  : Indices extends readonly []
    ? Done
    : false;

/** The arguments of `slice` in the form that `SliceRule` takes. */
export type BoxIndices<Indices, Gate> =
  IsSettled<Indices, Gate> extends true ? BoxEach<Indices, Gate> : false;

/** A failure, with the arguments that come before the one at fault. */
type Blame<Message = any, Before = any> = Fail<Message> & { readonly before: Before };

/** How many axes no argument mentions, which is what "..." stands for; or a failure. */
type CountSpare<
  Whole,
  Free extends unknown[],
  Indices,
  Before extends unknown[] = [],
  HasDots = false,
> = Indices extends [infer Index, ...infer Rest]
  ? Index extends "..."
    ? HasDots extends true
      ? Blame<"slice: only one argument can be '...'", Before>
      : CountSpare<Whole, Free, Rest, [...Before, unknown], true>
    : Index extends null | (HasDots extends true ? never : SomeText)
      ? CountSpare<Whole, Free, Rest, [...Before, unknown], HasDots>
      : Free extends [unknown, ...infer Others]
        ? CountSpare<Whole, Others, Rest, [...Before, unknown], HasDots>
        : Blame<`slice: more indices than axes in ${ShowShape<Whole>}`, Before>
  : Free["length"];

/** What one argument leaves of an axis of size `Extent`: no size, one size, or a failure. */
type Take<Whole, Extent, Index> = Index extends number
  ? CheckIndex<"slice", Whole, Extent, Index> extends infer Bad extends Fail
    ? Bad
    : []
  : (
        Index extends string
          ? TextLength<Index, Extent>
          : Index extends Range
            ? RangeLength<Index, Extent>
            : number
      ) extends infer Length
    ? Length extends Fail
      ? Length
      : [Length]
    : never;

/** `[taken, left]`: the sizes that an argument adds to the result (or a failure), and the axes still to index. */
type Step<Whole, Sizes, Index, Spare> = Index extends null
  ? [[1], Sizes]
  : Index extends "..."
    ? SplitAt<Sizes, Spare>
    : Sizes extends [infer Extent, ...infer Others]
      ? Take<Whole, Extent, Index> extends infer Taken
        ? [Taken, Others]
        : never
      : [[], []];

type Walk<
  Whole,
  Sizes extends unknown[],
  Indices,
  Spare,
  Done extends unknown[] = [],
  Before extends unknown[] = [],
> = Indices extends [SomeText, unknown, ...unknown[]]
  ? WalkBlindly<Whole, Sizes, Indices, Spare, Done, Before>
  : Indices extends [infer Index, ...infer Rest]
    ? Step<Whole, Sizes, Index, Spare> extends [infer Taken, infer Left extends unknown[]]
      ? Taken extends unknown[]
        ? Walk<Whole, Left, Rest, Spare, [...Done, ...Taken], [...Before, unknown]>
        : Blame<Taken extends Fail<infer Message> ? Message : never, Before>
      : never
    : CheckRank<"slice", [...Done, ...Sizes]>;

/** After a string that may be "...", the arguments could meet any axes. Only the rank is known. */
type WalkBlindly<
  Whole,
  Sizes extends unknown[],
  Indices,
  Spare,
  Done extends unknown[],
  Before extends unknown[],
> = Indices extends [unknown, ...infer Rest]
  ? Walk<Whole, Blur<Sizes>, Rest, Spare, [], [...Before, unknown]> extends infer Outcome
    ? Outcome extends unknown[]
      ? [...Done, ...Blur<Outcome>]
      : Outcome
    : never
  : never;

type SliceList<Whole, Sizes extends unknown[], Indices> =
  CountSpare<Whole, Sizes, Indices> extends infer Spare
    ? Spare extends number
      ? Walk<Whole, Sizes, Indices, Spare>
      : Spare
    : never;

/** Whether an open shape's lead is passed over whole, because the arguments reach only its trailing sizes. */
type SparesLead<Sizes, Indices> = Indices extends ["...", ...unknown[]] | []
  ? CountSpare<Sizes, TrailingOf<Sizes>, Indices> extends number
    ? true
    : false
  : false;

type SliceOpen<Sizes, Indices extends unknown[]> =
  SparesLead<Sizes, Indices> extends true
    ? WithLeadOf<Sizes, SliceList<Sizes, TrailingOf<Sizes>, Indices>>
    : // The arguments can still be wrong in themselves, so they are tried on enough unknown sizes.
      SliceList<Sizes, Blur<Indices>, Indices> extends infer Bad extends Blame
      ? Bad
      : UnknownRank<Sizes>;

/** The shape of a slice. */
export type SliceRule<Sizes, Indices> = Indices extends unknown[]
  ? Sizes extends unknown[]
    ? SliceList<Sizes, Sizes, Indices>
    : SliceOpen<Sizes, Indices>
  : UnknownRank<Sizes>;

type MessageInPlace<Outcome> = Outcome extends Fail
  ? [
      ...(Outcome extends Blame<any, infer Before extends unknown[]> ? Before : []),
      Checked<Outcome, never>,
      ...unknown[],
    ]
  : never;

/** `Checked` for a rest parameter: the message takes the place of the one argument at fault. */
export type CheckedIndices<Outcome, Indices> = [MessageInPlace<Outcome>] extends [never]
  ? Indices
  : MessageInPlace<Outcome>;
