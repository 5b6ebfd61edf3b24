// `split`, `chunk` and `unbind`. Each gives a list of boxed shapes: a tuple, or an array if the count is not known.
import type { Box, Open } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type {
  AddSizes,
  CeilDivideSizes,
  DivideSizes,
  FloorDivideSizes,
  MultiplySizes,
  SubtractSizes,
} from "../../size/arithmetic.js";
import type { IsWhole, Unify } from "../../size/compare.js";
import type { CeilDivide, DivideWithRemainder, IsInteger, LessThan } from "../../size/integer.js";
import type { Gated, IsSettled, Pair, Provably, Triple } from "../../size/probe.js";
import type { BoxSize, IsLiteral, Size } from "../../size/size.js";
import type { Digit } from "../../size/tables.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { CheckSize } from "../core/sizes.js";
import type { RealSizeAt } from "./select.js";

/** Beyond this many parts a tuple is no help to a reader, and slows the compiler. */
type LongestTuple = 32;

export type IsFew<Count> =
  IsLiteral<Count> extends true
    ? Count extends Digit
      ? true
      : LessThan<LongestTuple, Count & number> extends true
        ? false
        : true
    : false;

type Copies<Item, Count, Done extends unknown[] = []> = Done["length"] extends Count
  ? Done
  : Copies<Item, Count, [...Done, Item]>;

type Several<Item, Count> = IsFew<Count> extends true ? Copies<Item, Count> : Item[];

/** Lengths of `Each`, and then what is left over, for literals above 0. */
type EvenLengths<Extent extends number, Each extends number> =
  DivideWithRemainder<Extent, Each> extends [infer Full, infer LeftOver]
    ? LeftOver extends 0
      ? Several<Each, Full>
      : IsFew<CeilDivide<Extent, Each>> extends true
        ? Copies<Each, Full> extends infer FullParts extends unknown[]
          ? [...FullParts, LeftOver]
          : never
        : number[]
    : never;

type LengthsOfSize<Sizes, Extent extends Size, Each extends Size> = Extent extends 0
  ? [0]
  : IsLiteral<Extent> | IsLiteral<Each> extends true
    ? Each extends 0
      ? Fail<`split: parts of size 0 cannot cover an axis of ${ShowShape<Sizes>}`>
      : EvenLengths<Extent & number, Each & number>
    : Each extends number
      ? number[]
      : // `Times<3, Width>` splits into parts of `Width`. Not a tuple: a width of 0 gives one part.
        IsWhole<Extent, Each> extends "always"
        ? Each[]
        : number[];

/** The sum of a list of lengths, or a failure that names the first bad one. */
type Total<Lengths, Sum = 0> = Lengths extends [infer First, ...infer Rest]
  ? CheckSize<"split", First> extends infer Bad extends Fail
    ? Bad
    : Total<Rest, AddSizes<Sum, First>>
  : Sum;

type ListedLengths<Sizes, Extent, Lengths> =
  Total<Lengths> extends infer Sum
    ? Sum extends Fail
      ? Sum
      : Unify<Sum, Extent> extends false
        ? Fail<`split: the parts do not add up to the axis (${ShowSize<Sum>} and ${ShowSize<Extent>}): ${ShowShape<Lengths>} of ${ShowShape<Sizes>}`>
        : Lengths
    : never;

type SplitLengths<Sizes, Extent, Parts> = Extent extends Size
  ? Parts extends Open
    ? number[]
    : Parts extends unknown[]
      ? ListedLengths<Sizes, Extent, Parts>
      : CheckSize<"split", Parts> extends infer Each
        ? Each extends Size
          ? LengthsOfSize<Sizes, Extent, Each>
          : Each
        : never
  : Extent;

type EqualChunks<Extent extends Size, Count extends number> = Count extends 1
  ? [Extent]
  : Extent extends 0
    ? Several<0, Count>
    : Extent extends number
      ? number extends Extent
        ? number[]
        : EvenLengths<Extent, CeilDivide<Extent, Count>>
      : IsWhole<Extent, Count> extends "always"
        ? Several<DivideSizes<Extent, Count>, Count>
        : UnevenChunks<Extent, Count, CeilDivideSizes<Extent, Count>>;

/** An array of unknown length, of which the first items are known if they are there. */
export type Leading<Items, Any> = { readonly leading: Items; readonly any: Any };

/** Of two or three chunks, all but the last are full. A short axis has fewer, so they are not a tuple. */
type UnevenChunks<Extent, Count, Full> = Count extends 2
  ? Leading<Pair<Full, FloorDivideSizes<Extent, 2>>, number>
  : Count extends 3
    ? Leading<Triple<Full, Full, SubtractSizes<Extent, MultiplySizes<Full, 2>>>, number>
    : number[];

type ChunkLengths<Extent, Count> = Extent extends Size
  ? Count extends number
    ? number extends Count
      ? number[]
      : [IsInteger<Count>, LessThan<0, Count>] extends [true, true]
        ? EqualChunks<Extent, Count>
        : Fail<`chunk: the count must be a whole number, 1 or more; got ${Count}`>
    : number[]
  : Extent;

export type ShapeOfEach<
  Operation extends string,
  Sizes,
  Axis,
  Lengths,
  Done extends unknown[] = [],
> = Lengths extends [infer First, ...infer Rest]
  ? ShapeOfEach<Operation, Sizes, Axis, Rest, [...Done, ReplaceAxis<Operation, Sizes, Axis, [First]>]>
  : Lengths extends []
    ? Done
    : Lengths extends (infer Each)[]
      ? Several<ReplaceAxis<Operation, Sizes, Axis, [Each]>, number>
      : Lengths extends Leading<infer Known, infer Any>
        ? Leading<ShapeOfEach<Operation, Sizes, Axis, Known>, ReplaceAxis<Operation, Sizes, Axis, [Any]>>
        : Lengths;

/** The first argument of `split`, boxed: one size, or a list of them. */
export type BoxParts<Parts, Gate> =
  Provably<Gated<Parts, Gate>, number> extends true
    ? BoxSize<Parts, Gate>
    : IsSettled<Parts, Gate> extends true
      ? Parts extends number
        ? BoxSize<Parts, Gate>
        : Box<Parts, Gate>
      : Open;

/** The parts of `split`. `Parts` is one size for all, or a boxed list of sizes. */
export type SplitRule<Sizes, Parts, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? ShapeOfEach<"split", Sizes, Axis, SplitLengths<Sizes, RealSizeAt<"split", Sizes, Axis>, Parts>>
    : never
  : never;

/** The parts of `chunk`. Their size rounds up, so there may be fewer than `Count`. */
export type ChunkRule<Sizes, Count, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? ShapeOfEach<"chunk", Sizes, Axis, ChunkLengths<RealSizeAt<"chunk", Sizes, Axis>, Count>>
    : never
  : never;

/** The parts of `unbind`: one for each entry of the axis. */
export type UnbindRule<Sizes, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? RealSizeAt<"unbind", Sizes, Axis> extends infer Extent
      ? Extent extends Fail
        ? Extent
        : Several<ReplaceAxis<"unbind", Sizes, Axis, []>, Extent>
      : never
    : never
  : never;
