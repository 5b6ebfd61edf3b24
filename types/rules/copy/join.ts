import type { Open, SameLead, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { AnyDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { AddSizes } from "../../size/arithmetic.js";
import type { Unify } from "../../size/compare.js";
import type { Size } from "../../size/size.js";
import type { Align, HasUnchecked } from "../core/align.js";
import type { InsertAxis, ReplaceAxis, ResolveAxis } from "../core/axis.js";
import type { Clash } from "../core/broadcast.js";
import type { PromoteRule } from "../core/promote.js";
import type { RealSizeAt } from "../view/select.js";

interface Hints {
  cat: "Only the joined axis may differ";
  stack: "Use cat to join along an existing axis";
}

/** Adds the sizes at index `Along` and unifies the rest. If `Along` is `number`, any of them may be the sum. */
type JoinSizes<Left, Right, Along, Done extends unknown[] = []> = Left extends [
  infer LeftSize,
  ...infer LeftRest,
]
  ? Right extends [infer RightSize, ...infer RightRest]
    ? Done["length"] extends Along
      ? JoinSizes<
          LeftRest,
          RightRest,
          Along,
          [...Done, number extends Along ? number : AddSizes<LeftSize, RightSize>]
        >
      : Unify<LeftSize, RightSize> extends infer Both extends Size
        ? JoinSizes<LeftRest, RightRest, Along, [...Done, Both]>
        : Clash<`${ShowSize<LeftSize>} and ${ShowSize<RightSize>}`>
    : never
  : Done;

/** Joins two aligned shapes. A generic lead survives if both have it, and the joined axis is not in it. */
type JoinAligned<Left, Right, Along> =
  JoinSizes<TrailingOf<Left>, TrailingOf<Right>, Along> extends infer Joined
    ? Left extends Open
      ? Joined extends unknown[]
        ? SameLead<Left, Right> | (number extends Along ? false : true) extends true
          ? WithLeadOf<Left, Joined>
          : UnknownRank<never, Joined>
        : Joined
      : Joined
    : never;

/** Joins one more shape to those so far. `First` is for messages. `stack` has no `Axis` yet, and gives `never`. */
type JoinNext<Operation extends keyof Hints, First, SoFar, Next, Axis> = SoFar extends Fail
  ? SoFar
  : Next extends unknown
    ? HasUnchecked<SoFar | Next> extends true
      ? UnknownRank<SoFar | Next>
      : Align<SoFar, Next> extends [infer Left, infer Right]
        ? JoinAligned<Left, Right, Extract<ResolveAxis<Operation, Left, Axis>, number>> extends infer Joined
          ? Joined extends Clash<infer Text extends string>
            ? Fail<`${Operation}: sizes differ (${Text}): ${ShowShape<First>} with ${ShowShape<Next>}. ${Hints[Operation]}`>
            : Joined
          : never
        : Fail<`${Operation}: ranks differ: ${ShowShape<First>} with ${ShowShape<Next>}`>
    : never;

type JoinEach<Operation extends keyof Hints, First, SoFar, List, Axis> = List extends readonly [
  infer Next,
  ...infer Rest,
]
  ? JoinEach<Operation, First, JoinNext<Operation, First, SoFar, SizesOf<Next>, Axis>, Rest, Axis>
  : SoFar;

type NoTensors<Operation extends string> = Fail<`${Operation}: needs at least 1 tensor`>;

/** The shape that the axis is counted in: the first tensor's, or in an array of unknown length any one's. */
export type FirstSizes<List> = List extends readonly [infer First, ...unknown[]]
  ? SizesOf<First>
  : List extends readonly (infer Member)[]
    ? SizesOf<Member>
    : never;

/** The shape of `cat`, for a list of tensors. An array of unknown length gives an unknown size. */
export type CatRule<List, Axis> = List extends readonly unknown[]
  ? Axis extends unknown
    ? List extends readonly []
      ? NoTensors<"cat">
      : Then<
          RealSizeAt<"cat", FirstSizes<List>, Axis>,
          number extends List["length"]
            ? ReplaceAxis<"cat", FirstSizes<List>, Axis, [number]>
            : List extends readonly [unknown, ...infer Rest]
              ? JoinEach<"cat", FirstSizes<List>, FirstSizes<List>, Rest, Axis>
              : never
        >
    : never
  : never;

/** The shape that all the tensors of a `stack` must have. */
export type CommonSizes<List> = List extends readonly unknown[]
  ? number extends List["length"]
    ? FirstSizes<List>
    : List extends readonly [unknown, ...infer Rest]
      ? JoinEach<"stack", FirstSizes<List>, FirstSizes<List>, Rest, never>
      : NoTensors<"stack">
  : never;

/** The shape of `stack`: the common shape, with the length of the list as a new axis. */
export type StackRule<List, Axis> = List extends readonly unknown[]
  ? Then<CommonSizes<List>, InsertAxis<"stack", Exclude<CommonSizes<List>, Fail>, Axis, List["length"]>>
  : never;

/** The size of the axis that `mapAlong` goes along, or a failure. */
export type MappedSize<Sizes, Axis> = Sizes extends unknown
  ? RealSizeAt<"mapAlong", Sizes, Axis> extends 0
    ? Fail<`mapAlong: cannot map an axis of size 0 in ${ShowShape<Sizes>}`>
    : RealSizeAt<"mapAlong", Sizes, Axis>
  : never;

/** The shape of `mapAlong`: that of each result, stacked along the same axis. */
export type MapAlongRule<Sizes, Axis, Each> =
  MappedSize<Sizes, Axis> extends infer Count
    ? Count extends Fail
      ? Count
      : InsertAxis<"stack", Each, Axis, Count>
    : never;

/** An array of unknown length may mix any two of its dtypes. */
type MixedDType<List> = List extends readonly (infer Member)[]
  ? PromoteRule<DTypeOf<Member>, DTypeOf<Member>>
  : never;

type PromoteEach<SoFar, List> = List extends readonly [infer Next, ...infer Rest]
  ? PromoteEach<PromoteRule<SoFar, DTypeOf<Next>>, Rest>
  : List extends readonly []
    ? SoFar
    : SoFar | PromoteRule<SoFar, MixedDType<List>>;

/** The dtype to which a list of tensors is promoted. */
export type JoinedDType<List> = unknown extends List
  ? AnyDType
  : List extends readonly [infer First, ...infer Rest]
    ? PromoteEach<DTypeOf<First>, Rest>
    : MixedDType<List>;
