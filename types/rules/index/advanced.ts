// `x[rows, :, columns]`. The indices are first read as a slice, with ":" for each axis that a tensor covers. Each axis
// of that slice then gets a mark, which says whether it is kept or is indexed, and the tensors' shapes go in.
import type { Blur, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { PossibleDTypes } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../core/tensor-like.js";
import type { Range } from "../../parse/range.js";
import type { BoxIndices, SliceIndex, SliceRule } from "../../parse/slice.js";
import type { Unify } from "../../size/compare.js";
import type { Gated, IsSettled, Provably } from "../../size/probe.js";
import type { BroadcastRule, Covers } from "../core/broadcast.js";
import type { Renamed } from "../core/rename.js";
import type { CheckRank } from "../core/sizes.js";
import type { CheckIndexDType } from "./indexing.js";

/**
 * One entry of `index`: anything that `slice` takes, a tensor of integers, or a `bool` mask.
 *
 * @example
 * ```ts
 * const columns = [":", tensor([2n, 0n])] as const satisfies TensorIndex[];
 * zeros([4, 3]).index(columns); // Tensor<[4, 2], "float32">
 * ```
 */
export type TensorIndex = SliceIndex | TensorLike;

/** An axis that a tensor of shape `Sizes` indexes. If that is a mask, the axis must have the size `Required`. */
type Indexed<Sizes = any, Required = any, Mask = any> = {
  readonly sizes: Sizes;
  readonly required: Required;
  readonly mask: Mask;
};

/** What an entry is to `slice`, and the marks of the axes that it leaves. */
type Entry<Plain extends unknown[], Marks extends unknown[]> = {
  readonly plain: Plain;
  readonly marks: Marks;
};

type MaskEntry<Mask extends unknown[]> = Entry<
  { [Axis in keyof Mask]: ":" },
  { [Axis in keyof Mask]: Indexed<[number], Mask[Axis], Mask> }
>;

type MaskMisfit<
  Operation extends string,
  Mask,
  Sizes,
> = Fail<`${Operation}: a mask must have the sizes of the axes that it covers: ${ShowShape<Mask>} into ${ShowShape<Sizes>}`>;

/** An `Entry`, a failure, or `false` if the tensor's rank or kind is not known. */
type ReadTensor<Operation extends string, Whole, Sizes, Element> = Sizes extends unknown[]
  ? PossibleDTypes<Element> extends "bool"
    ? Sizes extends []
      ? MaskMisfit<Operation, Sizes, Whole>
      : MaskEntry<Sizes>
    : "bool" extends PossibleDTypes<Element>
      ? false
      : Then<CheckIndexDType<Operation, Element>, Entry<[":"], [Indexed<Sizes, number, []>]>>
  : false;

/** A `string` may be "...", which would move every later entry. */
type ReadPlain<Boxed> = Boxed extends [number]
  ? Entry<Boxed, []>
  : Boxed extends ["..."]
    ? Entry<Boxed, ["..."]>
    : Boxed extends [string | null | Range]
      ? Entry<Boxed, ["kept"]>
      : false;

type ReadEntry<Operation extends string, Whole, Given, Gate> =
  Provably<Gated<Given, Gate>, SliceIndex> extends true
    ? ReadPlain<BoxIndices<[Given], Gate>>
    : Provably<Gated<Given, Gate>, TensorLike> extends true
      ? ReadTensor<Operation, Whole, SizesOf<Given>, DTypeOf<Given>>
      : false;

type ReadEntries<
  Operation extends string,
  Whole,
  List,
  Gate,
  Plain extends unknown[] = [],
  Marks extends unknown[] = [],
> = List extends readonly [infer First, ...infer Rest]
  ? ReadEntry<Operation, Whole, First, Gate> extends infer Read
    ? Read extends Entry<infer MorePlain, infer MoreMarks>
      ? ReadEntries<Operation, Whole, Rest, Gate, [...Plain, ...MorePlain], [...Marks, ...MoreMarks]>
      : Read
    : never
  : List extends readonly []
    ? Entry<Plain, Marks>
    : false;

/** The marks, with "kept" for each axis that "..." or the end stands for. `false` if `Sliced` has too few known axes. */
type Completed<Marks, Sliced, Before extends unknown[] = []> = Marks extends ["...", ...infer After]
  ? [...Before, ...After] extends infer Both extends unknown[]
    ? Covers<Sliced, Blur<Both>> extends false
      ? false
      : Both["length"] extends TrailingOf<Sliced>["length"]
        ? Both
        : Completed<Marks, Sliced, [...Before, "kept"]>
    : never
  : Marks extends [infer First, ...infer Rest]
    ? Completed<Rest, Sliced, [...Before, First]>
    : Completed<["..."], Sliced, Before>;

/**
 * Sorts the kept sizes into those before the first tensor and those after it, and broadcasts the tensors' shapes into
 * `Picks`. That goes between the two if the tensors stand together, and otherwise first. Rank 0 counts as a number.
 */
type Place<
  Operation extends string,
  Whole,
  Sliced,
  Marks,
  Sizes,
  Picks = [],
  Head extends unknown[] = [],
  Tail extends unknown[] = [],
  IsApart = false,
> = Picks extends unknown[]
  ? Marks extends [infer Mark, ...infer MoreMarks]
    ? Sizes extends [infer Extent, ...infer MoreSizes]
      ? Mark extends Indexed<infer Index, infer Required, infer Mask>
        ? Unify<Required, Extent> extends false
          ? MaskMisfit<Operation, Mask, Whole>
          : Place<
              Operation,
              Whole,
              Sliced,
              MoreMarks,
              MoreSizes,
              BroadcastRule<Operation, Picks, Index>,
              Head,
              Tail,
              Index extends [] ? IsApart : Tail extends [] ? false : true
            >
        : Picks extends []
          ? Place<Operation, Whole, Sliced, MoreMarks, MoreSizes, Picks, [...Head, Extent]>
          : Place<Operation, Whole, Sliced, MoreMarks, MoreSizes, Picks, Head, [...Tail, Extent], IsApart>
      : never
    : IsApart extends false
      ? WithLeadOf<Sliced, CheckRank<Operation, [...Head, ...Picks, ...Tail]>>
      : Sliced extends Open
        ? UnknownRank<Sliced, [...Head, ...Tail]>
        : CheckRank<Operation, [...Picks, ...Head, ...Tail]>
  : Picks;

type PlaceIn<Operation extends string, Whole, Sliced, Marks> = Sliced extends Fail
  ? Renamed<Sliced, "slice", Operation>
  : Completed<Marks, Sliced> extends infer All extends unknown[]
    ? Place<Operation, Whole, Sliced, All, TrailingOf<Sliced>>
    : UnknownRank<Sliced>;

/** The shape that a list of indices takes from a tensor. */
export type IndexRule<Operation extends string, Sizes, List, Gate> = Sizes extends unknown
  ? (
      IsSettled<List, Gate> extends true ? ReadEntries<Operation, Sizes, List, Gate> : false
    ) extends infer Read
    ? Read extends Entry<infer Plain, infer Marks>
      ? PlaceIn<Operation, Sizes, SliceRule<Sizes, Plain>, Marks>
      : Read extends Fail
        ? Read
        : UnknownRank<Sizes>
    : never
  : never;
