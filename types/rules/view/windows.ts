import type { TrailingOf, UnknownRank } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { SizesOf } from "../../core/tensor-like.js";
import type { AddSizes, FloorDivideSizes, SubtractSizes } from "../../size/arithmetic.js";
import type { IsLess } from "../../size/compare.js";
import type { FirstSizes } from "../copy/join.js";
import type { InsertAxis, ReplaceAxis } from "../core/axis.js";
import type { CheckRank, CheckSize } from "../core/sizes.js";
import type { CheckAtLeast, RealSizeAt } from "./select.js";

type CountWindows<Sizes, Extent, Length, Step> = Extent extends Fail
  ? Extent
  : IsLess<Extent, Length> extends true
    ? Fail<`unfold: the window is larger than the axis (${ShowSize<Length>} and ${ShowSize<Extent>}) in ${ShowShape<Sizes>}`>
    : AddSizes<FloorDivideSizes<SubtractSizes<Extent, Length>, Step>, 1>;

type Unfolded<Sizes, Axis, Length, Count> = Count extends Fail
  ? Count
  : InsertAxis<"unfold", ReplaceAxis<"unfold", Sizes, Axis, [Count]>, -1, Length>;

/** The shape with the number of windows along an axis, and their length as a new last axis. */
export type UnfoldRule<Sizes, Axis, Length, Step> = Sizes extends unknown
  ? Axis extends unknown
    ? Length extends unknown
      ? Then<
          CheckSize<"unfold", Length> | CheckAtLeast<"unfold", "the step", Step, 1>,
          Unfolded<Sizes, Axis, Length, CountWindows<Sizes, RealSizeAt<"unfold", Sizes, Axis>, Length, Step>>
        >
      : never
    : never
  : never;

/** A tensor of rank 0 counts as a vector of one. */
type VectorLength<Sizes> = Sizes extends []
  ? 1
  : TrailingOf<Sizes> extends []
    ? number
    : TrailingOf<Sizes> extends [infer Length]
      ? Length
      : Fail<`meshgrid: operands must be vectors; got ${ShowShape<Sizes>}`>;

type VectorLengths<List, Done extends unknown[] = []> = List extends readonly [infer First, ...infer Rest]
  ? VectorLength<SizesOf<First>> extends infer Length
    ? Length extends Fail
      ? Length
      : VectorLengths<Rest, [...Done, Length]>
    : never
  : List extends readonly []
    ? CheckRank<"meshgrid", Done>
    : Then<VectorLength<FirstSizes<List>>, UnknownRank>;

type InOrder<Sizes, Indexing> = Indexing extends "xy"
  ? Sizes extends [infer First, infer Second, ...infer Rest]
    ? [Second, First, ...Rest]
    : Sizes
  : Sizes;

/** The length of each of a list of vectors. */
export type MeshgridRule<List, Indexing> = List extends readonly []
  ? Fail<"meshgrid: needs at least 1 tensor">
  : InOrder<VectorLengths<List>, Indexing>;
