import type { AxisOr } from "../../core/arguments.js";
import type { Blur, Box, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { Shape } from "../../shape.js";
import type { Unify } from "../../size/compare.js";
import type { Subtract } from "../../size/integer.js";
import type { Gated, Pair, Provably } from "../../size/probe.js";
import type { IsLiteral } from "../../size/size.js";
import type { Align, HasUnchecked } from "../core/align.js";
import type { ReplaceAxis, ResolveAxes, SizeAt } from "../core/axis.js";
import type { BroadcastRule, BroadcastToRule, Clash, Covers, Stretch } from "../core/broadcast.js";
import type { WithLastAxes } from "../core/parameter.js";
import type { Renamed } from "../core/rename.js";
import type { CheckRank } from "../core/sizes.js";
import type { WithoutAxes } from "../view/movedim.js";
import type { CheckAtLeast, RealSizeAt } from "../view/select.js";
import type { BmmRule, RankedMatMulRule } from "./matmul.js";

type Unfit<
  Operation extends string,
  Problem extends string,
  Left,
  Right,
> = Fail<`${Operation}: ${Problem}: ${ShowShape<Left>} with ${ShowShape<Right>}`>;

type Receiving<Operation extends string, Input, Product> = Product extends Fail
  ? Product
  : BroadcastToRule<Operation, Input, Product>;

/** The shape of `mm` or `bmm`, if the input broadcasts to it. */
export type AddProductRule<Operation extends string, Input, Left, Right> = Receiving<
  Operation,
  Input,
  Operation extends "addmm"
    ? RankedMatMulRule<Operation, Left, Right, 2, 2>
    : Renamed<BmmRule<Left, Right>, "bmm", Operation>
>;

type WithVectors<Both, Axis> = Both extends Fail
  ? Both
  : IsLiteral<Axis> extends true
    ? ReplaceAxis<"cross", Both, Axis, [3]>
    : Both;

type CrossAligned<Left, Right, Axis, One, Other> = One extends Fail
  ? One
  : false extends Unify<One, 3> | Unify<Other, 3>
    ? Unfit<"cross", `vectors must have size 3 (${ShowSize<One>} and ${ShowSize<Other>})`, Left, Right>
    : WithVectors<BroadcastRule<"cross", Left, Right>, Axis>;

/** The broadcast of two shapes of one rank, each of which has size 3 along an axis. */
export type CrossRule<Left, Right, Axis> = Left extends unknown
  ? Right extends unknown
    ? Axis extends unknown
      ? Align<Left, Right> extends [infer First, infer Second]
        ? CrossAligned<First, Second, Axis, RealSizeAt<"cross", First, Axis>, SizeAt<"cross", Second, Axis>>
        : Unfit<"cross", "ranks differ", Left, Right>
      : never
    : never
  : never;

type PairUp<Left, Right, Points, Others> =
  TrailingOf<Points> extends [...infer LeftBatch, infer Rows, infer Width]
    ? TrailingOf<Others> extends [...infer RightBatch, infer Columns, infer OtherWidth]
      ? Unify<Width, OtherWidth> extends false
        ? Unfit<
            "cdist",
            `points differ in size (${ShowSize<Width>} and ${ShowSize<OtherWidth>})`,
            Left,
            Right
          >
        : Stretch<LeftBatch, RightBatch> extends Clash<infer Text extends string>
          ? Unfit<"cdist", `batch sizes differ (${Text})`, Left, Right>
          : BroadcastRule<
              "cdist",
              WithLeadOf<Points, [...LeftBatch, Rows, 1]>,
              WithLeadOf<Others, [...RightBatch, 1, Columns]>
            >
      : Unfit<"cdist", "operands need at least 2 axes", Left, Right>
    : Unfit<"cdist", "operands need at least 2 axes", Left, Right>;

/** `[...batch, m, k]` and `[...batch, n, k]` give `[...batch, m, n]`. The batches broadcast. */
export type CdistRule<Left, Right> = Left extends unknown
  ? Right extends unknown
    ? HasUnchecked<Left | Right> extends true
      ? UnknownRank<Left | Right>
      : PairUp<Left, Right, WithLastAxes<Left, [1, 1]>, WithLastAxes<Right, [1, 1]>>
    : never
  : never;

/** The last argument of `tensordot`: a boxed count, or two boxed lists of axes. */
export type BoxSummed<Axes, Gate> =
  Provably<Gated<Axes, Gate>, readonly [Shape, Shape]> extends true
    ? Pair<Box<Axes[0 & keyof Axes], Gate>, Box<Axes[1 & keyof Axes], Gate>>
    : Provably<Gated<Axes, Gate>, number | undefined> extends true
      ? AxisOr<2, Axes, Gate>
      : number;

/** The first pair of summed sizes that differ, as a `Clash`; or `false`. */
type FirstClash<Left extends unknown[], Right extends unknown[], LeftAxes, RightAxes> = LeftAxes extends [
  infer One extends number,
  ...infer LeftRest,
]
  ? RightAxes extends [infer Other extends number, ...infer RightRest]
    ? Unify<Left[One], Right[Other]> extends false
      ? Clash<`${ShowSize<Left[One]>} and ${ShowSize<Right[Other]>}`>
      : FirstClash<Left, Right, LeftRest, RightRest>
    : false
  : false;

type OthersOf<Left, Right, LeftAxes extends number[], RightAxes extends number[]> =
  Pair<
    WithoutAxes<TrailingOf<Left>, LeftAxes[number]>,
    WithoutAxes<TrailingOf<Right>, RightAxes[number]>
  > extends [infer Front extends unknown[], infer Back extends unknown[]]
    ? Right extends Open
      ? UnknownRank<Left | Right, Back>
      : WithLeadOf<Left, CheckRank<"tensordot", [...Front, ...Back]>>
    : never;

/** Which axes go is not known, but often how many. */
type SumSomewhere<Left, Right, LeftAxes extends number[], RightAxes extends number[]> =
  | Left
  | Right extends unknown[]
  ? number extends LeftAxes["length"] | RightAxes["length"]
    ? UnknownRank
    : OthersOf<Blur<Left>, Blur<Right>, FirstAxes<LeftAxes["length"]>, FirstAxes<RightAxes["length"]>>
  : UnknownRank<Left | Right>;

type SumResolved<Left, Right, LeftAxes, RightAxes> = LeftAxes extends number[]
  ? RightAxes extends number[]
    ? [LeftAxes["length"] & RightAxes["length"]] extends [never]
      ? Unfit<"tensordot", "needs two lists of as many axes", Left, Right>
      : number extends LeftAxes[number] | RightAxes[number]
        ? SumSomewhere<Left, Right, LeftAxes, RightAxes>
        : true extends LacksAxes<Left, LeftAxes> | LacksAxes<Right, RightAxes>
          ? TooFew<Left, Right>
          : FirstClash<TrailingOf<Left>, TrailingOf<Right>, LeftAxes, RightAxes> extends Clash<
                infer Text extends string
              >
            ? Unfit<"tensordot", `summed sizes differ (${Text})`, Left, Right>
            : OthersOf<Left, Right, LeftAxes, RightAxes>
    : RightAxes
  : LeftAxes;

type SumOver<Left, Right, LeftAxes, RightAxes> = SumResolved<
  Left,
  Right,
  ResolveAxes<"tensordot", Left, LeftAxes>,
  ResolveAxes<"tensordot", Right, RightAxes>
>;

type TooFew<Left, Right> = Unfit<"tensordot", "too few axes to sum over", Left, Right>;

type LacksAxes<Sizes, Axes> = Sizes extends Open ? false : Covers<Sizes, Axes> extends true ? false : true;

/** `[0, 1, …]`, which stops once it is longer than any shape. */
type FirstAxes<Count, Done extends number[] = []> = Done["length"] extends Count | 17
  ? Done
  : FirstAxes<Count, [...Done, Done["length"]]>;

type FromTheEnd<Axes extends number[]> = { [Place in keyof Axes]: Subtract<Axes[Place], Axes["length"]> };

type SumOverCount<Left, Right, Axes extends number[]> = true extends
  | LacksAxes<Left, Axes>
  | LacksAxes<Right, Axes>
  ? TooFew<Left, Right>
  : SumOver<Left, Right, FromTheEnd<Axes>, Axes>;

/** The axes of `Left` and then of `Right` that are not summed over. */
export type TensordotRule<Left, Right, Summed> = Left extends unknown
  ? Right extends unknown
    ? Summed extends [infer LeftAxes, infer RightAxes]
      ? SumOver<Left, Right, LeftAxes, RightAxes>
      : IsLiteral<Summed> extends true
        ? Then<
            CheckAtLeast<"tensordot", "the count", Summed, 0>,
            SumOverCount<Left, Right, FirstAxes<Summed>>
          >
        : UnknownRank<Left | Right>
    : never
  : never;
