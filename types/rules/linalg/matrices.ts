// Rules for batches of matrices. A result has the batch, and then sides that are named after those of the matrices.
import type { TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { MinSize } from "../../size/arithmetic.js";
import type { Unify } from "../../size/compare.js";
import type { Triple } from "../../size/probe.js";
import type { Size } from "../../size/size.js";

/** `"least"` is the smaller of the rows and the columns. */
export type Side = "rows" | "columns" | "least" | 1;

/** A shape as `[batch, rows, columns]`, where the batch is a shape of its own; or a failure. */
export type SplitMatrices<Operation extends string, Sizes> = Sizes extends [] | [unknown]
  ? Fail<`${Operation}: needs at least 2 axes; got ${ShowShape<Sizes>}`>
  : TrailingOf<Sizes> extends [...infer Batch, infer Rows, infer Columns]
    ? Triple<WithLeadOf<Sizes, Batch>, Rows, Columns>
    : Triple<UnknownRank<Sizes>, number, TrailingOf<Sizes> extends [infer Columns] ? Columns : number>;

export type InBatch<Batch, Sides extends unknown[]> = WithLeadOf<Batch, [...TrailingOf<Batch>, ...Sides]>;

type Measure<Name, Rows, Columns> = Name extends "rows"
  ? Rows
  : Name extends "columns"
    ? Columns
    : Name extends "least"
      ? MinSize<Rows, Columns>
      : Name;

export type MeasureAll<Names, Rows, Columns, Done extends unknown[] = []> = Names extends [
  infer Name,
  ...infer Rest,
]
  ? MeasureAll<Rest, Rows, Columns, [...Done, Measure<Name, Rows, Columns>]>
  : Done;

/** The batch of `Sizes`, and then `Sides`. */
export type MatrixRule<Operation extends string, Sizes, Sides extends Side[] = []> = Sizes extends unknown
  ? Sides extends unknown
    ? SplitMatrices<Operation, Sizes> extends infer Parts
      ? Parts extends [infer Batch, infer Rows, infer Columns]
        ? InBatch<Batch, MeasureAll<Sides, Rows, Columns>>
        : Parts
      : never
    : never
  : never;

/** The shape of square matrices, with the better known of their two sizes in both places. */
export type Squared<Operation extends string, Sizes> = Sizes extends unknown
  ? TrailingOf<Sizes> extends [...infer Batch, infer Rows, infer Columns]
    ? Unify<Rows, Columns> extends infer Both extends Size
      ? WithLeadOf<Sizes, [...Batch, Both, Both]>
      : Fail<`${Operation}: the matrix must be square (${ShowSize<Rows>} and ${ShowSize<Columns>}): ${ShowShape<Sizes>}`>
    : Then<SplitMatrices<Operation, Sizes>, Sizes>
  : never;

/** `MatrixRule` for matrices that must be square. */
export type SquareRule<Operation extends string, Sizes, Sides extends Side[] = []> =
  Squared<Operation, Sizes> extends infer Square
    ? Square extends Fail
      ? Square
      : MatrixRule<Operation, Square, Sides>
    : never;

/** A negative order takes the smallest of the columns' sums or the singular values, so there must be one. */
export type CheckNormOrder<Sizes, Order> = [Order] extends [-1 | -2]
  ? Sizes extends (Order extends -1 ? [...unknown[], 0] : [...unknown[], 0] | [...unknown[], 0, unknown])
    ? Fail<`matrixNorm: an empty matrix has no norm of order ${Order}: ${ShowShape<Sizes>}`>
    : never
  : never;
