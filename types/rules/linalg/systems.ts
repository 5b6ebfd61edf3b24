// Rules for `matrices × x = right`.
import type { Open, SameLead, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Passes } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { SameSize, Unify } from "../../size/compare.js";
import type { IsLiteral, Size } from "../../size/size.js";
import type { BroadcastRule, Clash, Covers, Stretch } from "../core/broadcast.js";
import type { MayBeEqual } from "../core/parameter.js";
import type { InBatch, MatrixRule, MeasureAll, Side, SplitMatrices } from "./matrices.js";

/** Which result is wanted: its sides, and whether the columns of the right-hand side follow them. */
export interface SystemPart<Sides extends Side[] = Side[], EndsInColumns = boolean> {
  readonly sides: Sides;
  readonly endsInColumns: EndsInColumns;
}

type Refuse<
  Operation extends string,
  Problem extends string,
  Matrices,
  Right,
> = Fail<`${Operation}: ${Problem}: ${ShowShape<Matrices>} and ${ShowShape<Right>}`>;

/** The right-hand side comes as its batch, its rows, and its columns: a list, since vectors have none. */
type Fit<
  Operation extends string,
  Matrices,
  Right,
  Part extends SystemPart,
  RightBatch,
  RightRows,
  RightColumns extends unknown[],
> =
  SplitMatrices<Operation, Matrices> extends [infer OwnBatch, infer OwnRows, infer Columns]
    ? Unify<OwnRows, RightRows> extends infer Rows extends Size
      ? Stretch<TrailingOf<OwnBatch>, TrailingOf<RightBatch>> extends Clash<infer Text extends string>
        ? Refuse<Operation, `batch sizes differ (${Text})`, Matrices, Right>
        : InBatch<
            BroadcastRule<Operation, OwnBatch, RightBatch>,
            [
              ...MeasureAll<Part["sides"], Rows, Columns>,
              ...(Part["endsInColumns"] extends true ? RightColumns : []),
            ]
          >
      : Refuse<
          Operation,
          `the numbers of rows differ (${ShowSize<OwnRows>} and ${ShowSize<RightRows>})`,
          Matrices,
          Right
        >
    : never;

/** For a right-hand side that is taken to hold matrices. A failure of `Matrices` is left to their own parameter. */
export type MatrixSystemRule<
  Operation extends string,
  Matrices,
  Right,
  Part extends SystemPart,
> = Matrices extends Fail | [] | [unknown]
  ? Open<any, []>
  : Right extends unknown
    ? SplitMatrices<Operation, Right> extends [infer Batch, infer Rows, infer Columns]
      ? Fit<Operation, Matrices, Right, Part, Batch, Rows, [Columns]>
      : Refuse<Operation, "the right-hand side has too few axes", Matrices, Right>
    : never;

type VectorSystemRule<Operation extends string, Matrices, Right, Part extends SystemPart> =
  TrailingOf<Right> extends [...infer Batch, infer Rows]
    ? Fit<Operation, Matrices, Right, Part, WithLeadOf<Right, Batch>, Rows, []>
    : never;

type Answer = "yes" | "no" | "maybe";

/** Two symbols may turn out to be equal, so only literals certainly differ. */
type EndAlike<Left, Right, SoFar extends Answer> = Left extends [...infer LeftRest, infer LeftSize]
  ? Right extends [...infer RightRest, infer RightSize]
    ? SameSize<LeftSize, RightSize> extends true
      ? EndAlike<LeftRest, RightRest, SoFar>
      : IsLiteral<LeftSize> | IsLiteral<RightSize> extends true
        ? "no"
        : EndAlike<LeftRest, RightRest, "maybe">
    : SoFar
  : SoFar;

/** Whether `Sizes` has a known rank, which is less than that of `Other`. */
type IsShorter<Sizes, Other> = Sizes extends Open ? false : Covers<Sizes, Other> extends true ? false : true;

type IsSameShape<Left, Right> = (Left | Right extends Size[] ? true : SameLead<Left, Right>) extends true
  ? TrailingOf<Left>["length"] extends TrailingOf<Right>["length"]
    ? EndAlike<TrailingOf<Left>, TrailingOf<Right>, "yes">
    : "no"
  : IsShorter<Left, Right> | IsShorter<Right, Left> extends false
    ? EndAlike<TrailingOf<Left>, TrailingOf<Right>, "maybe">
    : "no";

type EachLiteral<Sizes> = { [Axis in keyof Sizes]: Sizes[Axis] extends number ? Sizes[Axis] : number };

type WithoutSymbols<Sizes> = Sizes extends Open ? UnknownRank : EachLiteral<Sizes>;

/** Only the run time can tell vectors from matrices here, so the result is a union. */
type EitherSystemRule<Operation extends string, Matrices, Right, Part extends SystemPart, Vectors> =
  MatrixSystemRule<Operation, Matrices, Right, Part> extends infer AsMatrices
    ? Passes<AsMatrices> extends true
      ? AsMatrices | VectorSystemRule<Operation, Matrices, Vectors, Part>
      : MayBeEqual<Vectors, Right> extends true
        ? | VectorSystemRule<Operation, Matrices, Vectors, Part>
          | Exclude<MatrixSystemRule<Operation, WithoutSymbols<Matrices>, WithoutSymbols<Right>, Part>, Fail>
        : AsMatrices
    : never;

type ChooseReading<Operation extends string, Matrices, Right, Part extends SystemPart, Vectors> =
  IsSameShape<Vectors, Right> extends infer IsVectors
    ? IsVectors extends "yes"
      ? VectorSystemRule<Operation, Matrices, Right, Part>
      : Right extends Open<any, [] | [unknown]>
        ? UnknownRank<Matrices | Right>
        : IsVectors extends "no"
          ? MatrixSystemRule<Operation, Matrices, Right, Part>
          : EitherSystemRule<Operation, Matrices, Right, Part, Vectors>
    : never;

/** As in PyTorch: a right-hand side is vectors if it has one axis, or the shape of the matrices without their last. */
export type SystemRule<Operation extends string, Matrices, Right, Part extends SystemPart> = Matrices extends
  | Fail
  | []
  | [unknown]
  ? Open<any, []>
  : Right extends [unknown]
    ? VectorSystemRule<Operation, Matrices, Right, Part>
    : ChooseReading<Operation, Matrices, Right, Part, MatrixRule<Operation, Matrices, ["rows"]>>;
