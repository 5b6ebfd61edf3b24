// Tensors that hold one row for each example.
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { SizesOf } from "../../core/tensor-like.js";
import type { Unify } from "../../size/compare.js";

/** The size of the first axis, as far as it is known. */
export type RowsOf<Sizes> = Sizes extends [infer Rows, ...unknown[]] ? Rows : number;

/** The shape of the first of `Tensors` whose row count is known, which the others are held against. */
export type ReferenceShape<Tensors> = Tensors extends readonly [infer First, ...infer Rest]
  ? number extends RowsOf<SizesOf<First>>
    ? ReferenceShape<Rest>
    : SizesOf<First>
  : [number];

/** `Sizes`, or a failure if it has no rows or not as many as `Reference`. */
export type SameRowsRule<Reference, Sizes> = Sizes extends []
  ? Fail<"TensorDataset: needs at least 1 axis, for the rows; got []">
  : Reference extends unknown
    ? Unify<RowsOf<Reference>, RowsOf<Sizes>> extends false
      ? Fail<`TensorDataset: row counts differ (${ShowSize<RowsOf<Reference>>} and ${ShowSize<RowsOf<Sizes>>}): ${ShowShape<Reference>} and ${ShowShape<Sizes>}`>
      : Sizes
    : never;
