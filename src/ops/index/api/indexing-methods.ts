import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { BroadcastRule, BroadcastToRule } from "../../../../types/rules/core/broadcast.js";
import type { CheckFillValue } from "../../../../types/rules/core/destination.js";
import type {
  CheckIndexDType,
  CheckIndexFits,
  CheckMaskDType,
  CheckSourceDType,
  GatherRule,
  IndexSelectRule,
  NonzeroRule,
} from "../../../../types/rules/index/indexing.js";
import type { CheckElement, Scalar } from "../../../../types/rules/values/element.js";
import type { RealSizeAt } from "../../../../types/rules/view/select.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { gather, indexSelect, scatter, scatter_, scatterAdd, scatterAdd_ } from "../indexing.js";
import { maskedFill, maskedFill_ } from "../masks.js";
import { maskedSelect, nonzero } from "../nonzero.js";

export type AxisArgument<Operation extends string, Self, Axis> = Checked<
  RealSizeAt<Operation, SizesOf<Self>, BoxSize<Axis, Self>>,
  Axis
>;

type Gathered<Operation extends string, Self, Axis, Index> = GatherRule<
  Operation,
  SizesOf<Self>,
  BoxSize<Axis, Self>,
  SizesOf<Index>
>;

export type IndexArgument<Operation extends string, Self, Axis, Index> = Checked<
  Then<CheckIndexDType<Operation, DTypeOf<Index>>, Gathered<Operation, Self, Axis, Index>>,
  Index
>;

export type CheckSource<Operation extends string, Self, Index, Source> = Source extends Scalar
  ? CheckElement<Operation, Source, DTypeOf<Self>>
  : Then<
      CheckSourceDType<Operation, DTypeOf<Source>, DTypeOf<Self>>,
      CheckIndexFits<Operation, SizesOf<Index>, "source", SizesOf<Source>>
    >;

type Masked<Operation extends string, Self, Mask> = BroadcastRule<Operation, SizesOf<Self>, SizesOf<Mask>>;

type MaskArgument<Operation extends string, Mask, Outcome> = Checked<
  Then<CheckMaskDType<Operation, DTypeOf<Mask>>, Outcome>,
  Mask
>;

type CheckFilling<Operation extends string, Self, Value> = Value extends Scalar
  ? CheckElement<Operation, Value, DTypeOf<Self>>
  : CheckFillValue<Operation, SizesOf<Value>, "where">;

export interface IndexMethods {
  /**
   * Copies the slices that `index` names along `dim`, whose size becomes the index's length. The index has
   * one axis (or none) and any integer dtype. A value that is negative or too large throws a `ShapeError`
   * that names it.
   *
   * @example
   * ```ts
   * const rows = tensor([4, 0, 4], { dtype: "int64" });
   * randn([5, 8]).indexSelect(0, rows); // Tensor<[3, 8], "float32">
   * ```
   */
  indexSelect<Self extends TensorLike, Axis extends number, Index extends TensorLike>(
    this: Self,
    dim: AxisArgument<"indexSelect", Self, Axis>,
    index: Checked<
      Then<
        CheckIndexDType<"indexSelect", DTypeOf<Index>>,
        IndexSelectRule<SizesOf<Self>, BoxSize<Axis, Self>, SizesOf<Index>>
      >,
      Index
    >,
  ): Result<IndexSelectRule<SizesOf<Self>, BoxSize<Axis, Self>, SizesOf<Index>>, DTypeOf<Self>>;

  /**
   * Picks one element for each of `index`: with `dim` 1, `result[i][j]` is `this[i][index[i][j]]`. The result
   * has the index's shape.
   *
   * The index has any integer dtype and the tensor's rank, which must be 1 or more, and is no larger on any
   * axis but `dim`. A value that is negative or too large throws a `ShapeError` that names it.
   *
   * @example
   * ```ts
   * const labels = tensor([[2], [0]], { dtype: "int64" });
   * randn([2, 3]).gather(1, labels); // Tensor<[2, 1], "float32">
   * ```
   */
  gather<Self extends TensorLike, Axis extends number, Index extends TensorLike>(
    this: Self,
    dim: AxisArgument<"gather", Self, Axis>,
    index: IndexArgument<"gather", Self, Axis, Index>,
  ): Result<Gathered<"gather", Self, Axis, Index>, DTypeOf<Self>>;

  /**
   * The reverse of `gather`: a copy in which, with `dim` 1, `result[i][index[i][j]]` is `source[i][j]`. Of
   * two writes to one element, the later wins.
   *
   * The index follows the rule of `gather`. The source is a number, or a tensor of this one's dtype that has
   * the index's rank and is at least as large.
   *
   * @example
   * ```ts
   * const columns = tensor([[2], [0]], { dtype: "int64" });
   * zeros([2, 3]).scatter(1, columns, 1).toArray(); // [[0, 0, 1], [1, 0, 0]]
   * ```
   */
  scatter<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike | Scalar,
  >(
    this: Self,
    dim: AxisArgument<"scatter", Self, Axis>,
    index: IndexArgument<"scatter", Self, Axis, Index>,
    source: Checked<CheckSource<"scatter", Self, Index, Operand<Source, Self>>, Source>,
  ): Self;

  /**
   * `scatter` in place. Nothing is written if an index is out of range.
   *
   * @example
   * ```ts
   * zeros([3]).scatter_(0, tensor([2n]), 5).toArray(); // [0, 0, 5]
   * ```
   */
  scatter_<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike | Scalar,
  >(
    this: Self,
    dim: AxisArgument<"scatter_", Self, Axis>,
    index: IndexArgument<"scatter_", Self, Axis, Index>,
    source: Checked<CheckSource<"scatter_", Self, Index, Operand<Source, Self>>, Source>,
  ): Self;

  /**
   * Like `scatter`, but adds to the elements, so that repeated indices accumulate. Unlike in PyTorch, the
   * source may be a number.
   *
   * @example
   * ```ts
   * const counts = zeros([3]).scatterAdd(0, tensor([2n, 0n, 2n]), 1);
   * counts.toArray(); // [1, 0, 2]
   * ```
   */
  scatterAdd<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike | Scalar,
  >(
    this: Self,
    dim: AxisArgument<"scatterAdd", Self, Axis>,
    index: IndexArgument<"scatterAdd", Self, Axis, Index>,
    source: Checked<CheckSource<"scatterAdd", Self, Index, Operand<Source, Self>>, Source>,
  ): Self;

  /**
   * `scatterAdd` in place. Nothing is written if an index is out of range.
   *
   * @example
   * ```ts
   * ones([2]).scatterAdd_(0, tensor([1n, 1n]), tensor([3, 4])).toArray(); // [1, 8]
   * ```
   */
  scatterAdd_<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike | Scalar,
  >(
    this: Self,
    dim: AxisArgument<"scatterAdd_", Self, Axis>,
    index: IndexArgument<"scatterAdd_", Self, Axis, Index>,
    source: Checked<CheckSource<"scatterAdd_", Self, Index, Operand<Source, Self>>, Source>,
  ): Self;

  /**
   * A copy with `value` wherever the `bool` mask is true. The tensor and the mask broadcast together. The
   * value is a number that the dtype can hold, or a tensor of rank 0.
   *
   * @example
   * ```ts
   * const future = ones([4, 4], { dtype: "bool" }).triu(1);
   * randn([2, 4, 4]).maskedFill(future, -Infinity); // Tensor<[2, 4, 4], "float32">
   * ```
   */
  maskedFill<Self extends TensorLike, Mask extends TensorLike, Value extends TensorLike | Scalar>(
    this: Self,
    mask: MaskArgument<"maskedFill", Mask, Masked<"maskedFill", Self, Mask>>,
    value: Checked<CheckFilling<"maskedFill", Self, Operand<Value, Self>>, Value>,
  ): Result<Masked<"maskedFill", Self, Mask>, DTypeOf<Self>>;

  /**
   * `maskedFill` in place, like Python's `x[mask] = value`. The mask must broadcast to the tensor's shape.
   *
   * @example
   * ```ts
   * const x = tensor([-1, 2]);
   * x.maskedFill_(x.lt(0), 0).toArray(); // [0, 2]
   * ```
   */
  maskedFill_<Self extends TensorLike, Mask extends TensorLike, Value extends TensorLike | Scalar>(
    this: Self,
    mask: MaskArgument<"maskedFill_", Mask, BroadcastToRule<"maskedFill_", SizesOf<Mask>, SizesOf<Self>>>,
    value: Checked<CheckFilling<"maskedFill_", Self, Operand<Value, Self>>, Value>,
  ): Self;

  /**
   * A vector of the elements where the `bool` mask is true, in row-major order. The tensor and the mask
   * broadcast together. The length is only known at run time.
   *
   * @example
   * ```ts
   * const x = randn([2, 3]);
   * x.maskedSelect(x.gt(0)); // Tensor<[number], "float32">
   * ```
   */
  maskedSelect<Self extends TensorLike, Mask extends TensorLike>(
    this: Self,
    mask: MaskArgument<"maskedSelect", Mask, Masked<"maskedSelect", Self, Mask>>,
  ): Result<Then<Masked<"maskedSelect", Self, Mask>, [number]>, DTypeOf<Self>>;

  /**
   * The indices of the elements that are not zero, in row-major order: a row for each, and a column for each
   * axis.
   *
   * @example
   * ```ts
   * tensor([[0, 7], [8, 0]]).nonzero(); // Tensor<[number, 2], "int64">
   * ```
   */
  nonzero<Self extends TensorLike>(this: Self): Result<NonzeroRule<SizesOf<Self>>, "int64">;
}

defineMethods<IndexMethods>({
  indexSelect,
  gather,
  scatter,
  scatter_,
  scatterAdd,
  scatterAdd_,
  maskedFill,
  maskedFill_,
  maskedSelect,
  nonzero,
});
