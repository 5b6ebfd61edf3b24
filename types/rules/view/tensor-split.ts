import type { Open } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { Range, RangeLength } from "../../parse/range.js";
import type { AddSizes, DivideSizes, FloorDivideSizes } from "../../size/arithmetic.js";
import type { IsWhole } from "../../size/compare.js";
import type { CheckAtLeast, CheckWholeNumber, RealSizeAt } from "./select.js";
import type { IsFew, ShapeOfEach } from "./split.js";

type Name = "tensorSplit";

/** From the last part back: one with `n` parts after it gets `(Extent + n) / Count`, rounded down. */
type FairLengths<Extent, Count, Done extends unknown[] = []> = Done["length"] extends Count
  ? Done
  : FloorDivideSizes<AddSizes<Extent, Done["length"]>, Count> extends infer Length
    ? FairLengths<Extent, Count, [Length, ...Done]>
    : never;

/** The slices from each cut to the next. */
type CutLengths<Extent, Cuts, Start = undefined, Done extends unknown[] = []> = Cuts extends [
  infer Stop,
  ...infer Rest,
]
  ? CheckWholeNumber<Name, "an index", Stop> extends infer Bad extends Fail
    ? Bad
    : RangeLength<Range<Start, Stop, undefined>, Extent> extends infer Length
      ? CutLengths<Extent, Rest, Stop, [...Done, Length]>
      : never
  : RangeLength<Range<Start, undefined, undefined>, Extent> extends infer Length
    ? [...Done, Length]
    : never;

type PartLengths<Extent, Parts> = Extent extends Fail
  ? Extent
  : Parts extends Open
    ? number[]
    : Parts extends unknown[]
      ? CutLengths<Extent, Parts>
      : CheckAtLeast<Name, "the count", Parts, 1> extends infer Bad extends Fail
        ? Bad
        : IsFew<Parts> extends true
          ? FairLengths<Extent, Parts>
          : IsWhole<Extent, Parts> extends "always"
            ? DivideSizes<Extent, Parts>[]
            : number[];

/** The parts of `tensorSplit`. `Parts` is their number, or a boxed list of the indices at which to cut. */
export type TensorSplitRule<Sizes, Parts, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? ShapeOfEach<Name, Sizes, Axis, PartLengths<RealSizeAt<Name, Sizes, Axis>, Parts>>
    : never
  : never;
