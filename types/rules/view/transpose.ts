import type { Blur, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ResolveAxis } from "../core/axis.js";

type Swap<Sizes extends unknown[], One extends number, Other extends number> = {
  [Axis in keyof Sizes]: Axis extends `${One}`
    ? Sizes[Other]
    : Axis extends `${Other}`
      ? Sizes[One]
      : Sizes[Axis];
};

type SwapResolved<Sizes, One, Other> = One extends number
  ? Other extends number
    ? number extends One | Other
      ? Sizes extends Open
        ? UnknownRank<Sizes>
        : Blur<Sizes>
      : WithLeadOf<Sizes, Swap<TrailingOf<Sizes>, One, Other>>
    : Other
  : One;

/** The shape with two axes swapped. */
export type TransposeRule<Sizes, First, Second> = Sizes extends unknown
  ? SwapResolved<Sizes, ResolveAxis<"transpose", Sizes, First>, ResolveAxis<"transpose", Sizes, Second>>
  : never;

/** The shape of `T`: every axis reversed. */
export type ReverseRule<Sizes, Done extends unknown[] = []> = Sizes extends [infer First, ...infer Rest]
  ? ReverseRule<Rest, [First, ...Done]>
  : Sizes extends Open
    ? UnknownRank<Sizes>
    : Done;

/** The shape of `mT`. The message names no shape, or `Tensor<[3]>` would not widen to `Tensor<[number]>`. */
export type MatrixTransposeRule<Sizes> = Sizes extends [...infer Batch, infer Rows, infer Columns]
  ? [...Batch, Columns, Rows]
  : Sizes extends Open
    ? TransposeRule<Sizes, -2, -1>
    : Fail<"mT: needs at least 2 axes">;
