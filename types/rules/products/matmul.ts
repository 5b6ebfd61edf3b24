import type { IsOpen, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { SameSize, Unify } from "../../size/compare.js";
import type { Pair } from "../../size/probe.js";
import type { Size } from "../../size/size.js";
import type { Clash, Covers, Stretch, WithCommonLead } from "../core/broadcast.js";

type Refuse<
  Operation extends string,
  Problem extends string,
  Left,
  Right,
  Hint extends string = "",
> = Fail<`${Operation}: ${Problem}: ${ShowShape<Left>} @ ${ShowShape<Right>}${Hint}`>;

type TransposeHint<Inner, Columns> = Columns extends [infer Last]
  ? SameSize<Inner, Last> extends true
    ? ". Transpose the second operand?"
    : ""
  : "";

/** Each operand as `[batch, outer, inner]`. The outer part is a list, since a vector has none. */
type LeftParts<Sizes> = Sizes extends [...infer Batch, infer Rows, infer Inner]
  ? [Batch, [Rows], Inner]
  : Sizes extends [infer Inner]
    ? [[], [], Inner]
    : [[], [], number];
type RightParts<Sizes> = Sizes extends [...infer Batch, infer Inner, infer Columns]
  ? [Batch, [Columns], Inner]
  : LeftParts<Sizes>;

/** The product of the known sizes of two shapes. */
type MultiplyKnown<Operation extends string, Left, Right> = [
  ...LeftParts<TrailingOf<Left>>,
  ...RightParts<TrailingOf<Right>>,
] extends [
  infer LeftBatch,
  infer Rows extends unknown[],
  infer LeftInner,
  infer RightBatch,
  infer Columns extends unknown[],
  infer RightInner,
]
  ? Unify<LeftInner, RightInner> extends false
    ? Refuse<
        Operation,
        `inner sizes differ (${ShowSize<LeftInner>} and ${ShowSize<RightInner>})`,
        Left,
        Right,
        TransposeHint<LeftInner, Columns>
      >
    : Stretch<LeftBatch, RightBatch> extends infer Batch
      ? Batch extends unknown[]
        ? [...Batch, ...Rows, ...Columns]
        : Batch extends Clash<infer Text extends string>
          ? Refuse<Operation, `batch sizes differ (${Text})`, Left, Right>
          : never
      : never
  : never;

type MatMulOpen<Operation extends string, Left, Right> =
  // Without two known axes on the right, even the inner size cannot be found.
  Right extends Open<any, [] | [any]>
    ? UnknownRank<Left | Right>
    : MultiplyKnown<Operation, Left, Right> extends infer Product
      ? Product extends Fail
        ? Product
        : Left extends Open<any, []>
          ? UnknownRank<Left | Right, Right extends [any] ? [] : Last<Product>>
          : // A matrix or a vector has no batch, so it leaves the other operand's lead alone.
            Right extends [any] | [any, any]
            ? WithLeadOf<Left, Product>
            : Left extends [any] | [any, any]
              ? WithLeadOf<Right, Product>
              : Left extends Open<any, [any]>
                ? UnknownRank<Left | Right, Last<Product>>
                : WithCommonLead<
                    Left,
                    Right,
                    BatchIsKnown<Left, Right> extends true ? Product : LastTwo<Product>
                  >
      : never;

type Last<Sizes> = Sizes extends [...unknown[], infer Columns] ? [Columns] : [];
type LastTwo<Sizes> = Sizes extends [...unknown[], infer Rows, infer Columns] ? [Rows, Columns] : [];

/** Whether no known batch size lines up with the unknown part of the other operand. */
type BatchIsKnown<Left, Right> = false extends
  | (Left extends Open ? Covers<Left, Right> : true)
  | (Right extends Open ? Covers<Right, Left> : true)
  ? false
  : true;

type IsScalar<Sizes> = Sizes extends [] ? true : false;

/** The shape of a product of vectors, matrices or broadcast batches of matrices. */
export type MatMulRule<Operation extends string, Left, Right> = Left extends unknown
  ? Right extends unknown
    ? IsScalar<Left> | IsScalar<Right> extends false
      ? IsOpen<Left> | IsOpen<Right> extends false
        ? MultiplyKnown<Operation, Left, Right>
        : MatMulOpen<Operation, Left, Right>
      : Refuse<Operation, "operands need at least one axis", Left, Right, ". Use mul for a scalar">
    : never
  : never;

/** A shape as a list of `Rank` sizes, filling an open one with unknown sizes; `false` if it has another rank. */
export type WithRank<Sizes, Rank extends number> = TrailingOf<Sizes>["length"] extends Rank
  ? TrailingOf<Sizes>
  : Sizes extends Open<infer Lead, infer Trailing extends Size[]>
    ? `${Rank}` extends keyof Trailing
      ? false
      : WithRank<Open<Lead, [number, ...Trailing]>, Rank>
    : false;

/** The shape of `mm`, `mv` or `dot`: a product whose operands have fixed ranks. */
export type RankedMatMulRule<
  Operation extends string,
  Left,
  Right,
  LeftRank extends number,
  RightRank extends number,
> = Left extends unknown
  ? Right extends unknown
    ? Pair<WithRank<Left, LeftRank>, WithRank<Right, RightRank>> extends [
        infer LeftSizes extends Size[],
        infer RightSizes extends Size[],
      ]
      ? MultiplyKnown<Operation, LeftSizes, RightSizes>
      : Refuse<
          Operation,
          `operands must have ${LeftRank} and ${RightRank} axes`,
          Left,
          Right,
          ". Use matmul for other ranks"
        >
    : never
  : never;

/** `[b, n, m]` and `[b, m, p]` give `[b, n, p]`. The batch does not broadcast. */
export type BmmRule<Left, Right> = Left extends unknown
  ? Right extends unknown
    ? Pair<WithRank<Left, 3>, WithRank<Right, 3>> extends [
        [infer LeftBatch, ...unknown[]],
        [infer RightBatch, ...unknown[]],
      ]
      ? Unify<LeftBatch, RightBatch> extends infer Batch extends Size
        ? RankedMatMulRule<"bmm", Left, Right, 3, 3> extends infer Product
          ? Product extends [unknown, ...infer Sides]
            ? [Batch, ...Sides]
            : Product
          : never
        : Refuse<
            "bmm",
            `batch sizes differ (${ShowSize<LeftBatch>} and ${ShowSize<RightBatch>})`,
            Left,
            Right
          >
      : RankedMatMulRule<"bmm", Left, Right, 3, 3>
    : never
  : never;
