// Finding an axis in a shape, and the edits that most rules are made of. An axis is a `Size` (see `BoxSize`).
// In an open shape, only a negative axis among the trailing sizes can be found.
import type { Blur, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Add, IsInteger, IsNegative, LessThan, Subtract } from "../../size/integer.js";
import type { IsLiteral, Size } from "../../size/size.js";
import type { CheckRank } from "./sizes.js";

/** `Axis` as an index below `Count`; `number` if it is not a literal, `false` if it is out of range. */
type IndexAmong<Count extends number, Axis> = Axis extends number
  ? number extends Axis
    ? number
    : IsInteger<Axis> extends false
      ? false
      : IsNegative<Axis> extends true
        ? IsNegative<Add<Count, Axis>> extends true
          ? false
          : Add<Count, Axis>
        : LessThan<Axis, Count> extends true
          ? Axis
          : false
  : number;

type OutOfRange<
  Operation extends string,
  Sizes,
  Axis,
  Count extends number,
> = Fail<`${Operation}: axis ${Axis & number} is out of range (-${Count} to ${Subtract<Count, 1>}) for ${ShowShape<Sizes>}`>;

type Locate<Operation extends string, Sizes, Axis, Count extends number> = Axis extends unknown
  ? IndexAmong<Count, Axis> extends infer Index extends number
    ? Sizes extends Open
      ? IsNegative<Axis & number> extends true
        ? Index
        : number
      : Index
    : Sizes extends Open
      ? number
      : OutOfRange<Operation, Sizes, Axis, Count>
  : never;

/** As in PyTorch, a rank-0 tensor accepts the axes 0 and -1. */
type AxisCount<Sizes> = Sizes extends [] ? 1 : TrailingOf<Sizes>["length"];

/** The index of an axis in `TrailingOf<Sizes>`; `number` if it cannot be known; or a failure. */
export type ResolveAxis<Operation extends string, Sizes, Axis> = Sizes extends unknown
  ? Locate<Operation, Sizes, Axis, AxisCount<Sizes>>
  : never;

/** Like `ResolveAxis`, for the place of a new axis: one more position is valid. */
export type ResolveNewAxis<Operation extends string, Sizes, Axis> = Sizes extends unknown
  ? Locate<Operation, Sizes, Axis, Add<TrailingOf<Sizes>["length"], 1>>
  : never;

type ResolveEach<
  Operation extends string,
  Sizes,
  Axes,
  Remaining,
  Done extends unknown[],
  Seen,
> = Remaining extends [infer Axis, ...infer Rest]
  ? ResolveAxis<Operation, Sizes, Axis> extends infer Index
    ? Index extends number
      ? number extends Index
        ? ResolveEach<Operation, Sizes, Axes, Rest, [...Done, number], Seen>
        : Index extends Seen
          ? Fail<`${Operation}: axis ${Sizes extends Open ? Axis & number : Index} appears twice in ${ShowShape<Axes>}`>
          : ResolveEach<Operation, Sizes, Axes, Rest, [...Done, Index], Seen | Index>
      : Index
    : never
  : Done;

/** `ResolveAxis` for a boxed list of distinct axes. A list of unknown length gives `number[]`. */
export type ResolveAxes<Operation extends string, Sizes, Axes> = Axes extends Size[]
  ? ResolveEach<Operation, Sizes, Axes, Axes, [], never>
  : number[];

/** `[before, from]`: a list cut in front of a literal index. */
export type SplitAt<Sizes, Index, Before extends unknown[] = []> = Before["length"] extends Index
  ? [Before, Sizes]
  : Sizes extends [infer First, ...infer Rest]
    ? SplitAt<Rest, Index, [...Before, First]>
    : [Before, []];

/** The size of an axis; `number` if it cannot be known; 1 for a rank-0 tensor; or a failure. */
export type SizeAt<Operation extends string, Sizes, Axis> = Sizes extends unknown
  ? ResolveAxis<Operation, Sizes, Axis> extends infer Index
    ? Index extends number
      ? number extends Index
        ? number
        : Sizes extends []
          ? 1
          : TrailingOf<Sizes>[Index]
      : Index
    : never
  : never;

/** The shape with one axis replaced by the sizes in `Replacement`: `[]` drops it. Rank 0 stays rank 0. */
export type ReplaceAxis<
  Operation extends string,
  Sizes,
  Axis,
  Replacement extends unknown[],
> = Sizes extends unknown
  ? ResolveAxis<Operation, Sizes, Axis> extends infer Index
    ? Index extends Fail
      ? Index
      : Sizes extends []
        ? []
        : IsLiteral<Index> extends true
          ? SplitAt<TrailingOf<Sizes>, Index> extends [
              infer Before extends unknown[],
              [unknown, ...infer After],
            ]
            ? WithLeadOf<Sizes, CheckRank<Operation, [...Before, ...Replacement, ...After]>>
            : never
          : Sizes extends [unknown, ...infer Others]
            ? CheckRank<Operation, Blur<[...Others, ...Replacement]>>
            : UnknownRank<Sizes>
    : never
  : never;

/** The shape with a new axis of size `Inserted`. */
export type InsertAxis<Operation extends string, Sizes, Axis, Inserted> = Sizes extends unknown
  ? ResolveNewAxis<Operation, Sizes, Axis> extends infer Index
    ? Index extends Fail
      ? Index
      : IsLiteral<Index> extends true
        ? SplitAt<TrailingOf<Sizes>, Index> extends [
            infer Before extends unknown[],
            infer After extends unknown[],
          ]
          ? WithLeadOf<Sizes, CheckRank<Operation, [...Before, Inserted, ...After]>>
          : never
        : Sizes extends unknown[]
          ? CheckRank<Operation, Blur<[...Sizes, Inserted]>>
          : UnknownRank<Sizes>
    : never
  : never;
