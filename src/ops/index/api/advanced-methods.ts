import type { AxisOr, EveryAxis } from "../../../../types/core/arguments.js";
import type { Checked, Fail, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { BroadcastToRule } from "../../../../types/rules/core/broadcast.js";
import type { NeedNumeric } from "../../../../types/rules/core/dtype-needs.js";
import type { CheckParameterShape } from "../../../../types/rules/core/parameter.js";
import type { IndexRule, TensorIndex } from "../../../../types/rules/index/advanced.js";
import type { CheckIndexDType, CheckSourceDType } from "../../../../types/rules/index/indexing.js";
import type { SlicesRule, TakeAlongRule } from "../../../../types/rules/index/slices.js";
import type { CheckElement, Scalar } from "../../../../types/rules/values/element.js";
import type { Settled } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { index, indexPut, indexPut_, type IndexPutOptions } from "../advanced.js";
import { scatterReduce, scatterReduce_, type ScatterReduceOptions } from "../scatter-reduce.js";
import { indexAdd, indexAdd_, indexCopy, indexCopy_, takeAlongDim } from "../slices.js";
import type { AxisArgument, CheckSource, IndexArgument } from "./indexing-methods.js";

type CheckPutValues<Operation extends string, Self, Picked, Values> = Values extends Scalar
  ? CheckElement<Operation, Values, DTypeOf<Self>>
  : Then<
      CheckSourceDType<Operation, DTypeOf<Values>, DTypeOf<Self>>,
      BroadcastToRule<Operation, SizesOf<Values>, Picked>
    >;

type Slices<Operation extends string, Self, Axis, Index> = SlicesRule<
  Operation,
  SizesOf<Self>,
  BoxSize<Axis, Self>,
  SizesOf<Index>
>;

type SlicesArgument<Operation extends string, Self, Axis, Index, Source> = Checked<
  Then<
    CheckSourceDType<Operation, DTypeOf<Source>, DTypeOf<Self>>,
    CheckParameterShape<
      Operation,
      "source",
      SizesOf<Source>,
      Exclude<Slices<Operation, Self, Axis, Index>, Fail>
    >
  >,
  Source
>;

export interface AdvancedIndexMethods {
  /**
   * `x[rows, :, columns]`: the arguments of `slice` in an array, among which may be tensors. Integer tensors
   * broadcast together, and their shape replaces the axes that they index: in the same place if they stand
   * together, and otherwise first. A negative index counts from the end. A `bool` mask covers as many axes as
   * it has, and gives one of unknown size. The result is a copy if there is a tensor.
   *
   * @example
   * ```ts
   * const x = tensor([[1, 2, 3], [4, 5, 6]]);
   * x.index([tensor([0n, 1n]), tensor([2n, 0n])]).toArray(); // [3, 4]
   * x.index([":", tensor([0n, -1n])]).toArray(); // [[1, 3], [4, 6]]
   * x.index([x.sum(1).gt(10)]); // Tensor<[number, 3], "float32">
   * ```
   */
  index<Self extends TensorLike, const Indices extends readonly TensorIndex[]>(
    this: Self,
    indices: Checked<IndexRule<"index", SizesOf<Self>, Indices, Self>, Indices>,
  ): Result<IndexRule<"index", SizesOf<Self>, Indices, Self>, DTypeOf<Self>>;

  /**
   * A copy with `values` written over the elements that `index` would take, as in `x[rows, columns] =
   * values`. They are a number, or a tensor of this dtype that broadcasts to that shape. Of several values
   * for one element, the last wins.
   *
   * @example
   * ```ts
   * zeros([2, 2]).indexPut([tensor([0n, 1n]), tensor([1n, 0n])], 5).toArray(); // [[0, 5], [5, 0]]
   * zeros([2]).indexPut([tensor([1n, 1n])], tensor([3, 4]), { accumulate: true }).toArray(); // [0, 7]
   * ```
   */
  indexPut<
    Self extends TensorLike,
    const Indices extends readonly TensorIndex[],
    Values extends TensorLike | Scalar,
  >(
    this: Self,
    indices: Checked<IndexRule<"indexPut", SizesOf<Self>, Indices, Self>, Indices>,
    values: Checked<
      CheckPutValues<
        "indexPut",
        Self,
        Exclude<IndexRule<"indexPut", SizesOf<Self>, Indices, Self>, Fail>,
        Operand<Values, Self>
      >,
      Values
    >,
    options?: IndexPutOptions,
  ): Self;

  /**
   * `indexPut` in place.
   *
   * @example
   * ```ts
   * zeros([2, 2]).indexPut_([tensor([0n, 1n]), tensor([1n, 0n])], 5).toArray(); // [[0, 5], [5, 0]]
   * ```
   */
  indexPut_<
    Self extends TensorLike,
    const Indices extends readonly TensorIndex[],
    Values extends TensorLike | Scalar,
  >(
    this: Self,
    indices: Checked<IndexRule<"indexPut_", SizesOf<Self>, Indices, Self>, Indices>,
    values: Checked<
      CheckPutValues<
        "indexPut_",
        Self,
        Exclude<IndexRule<"indexPut_", SizesOf<Self>, Indices, Self>, Fail>,
        Operand<Values, Self>
      >,
      Values
    >,
    options?: IndexPutOptions,
  ): Self;

  /**
   * A copy with each slice of `source` added to the slice along an axis that a vector of indices names.
   * `source` has this dtype, and the shape that `indexSelect` would give.
   *
   * @example
   * ```ts
   * zeros([3]).indexAdd(0, tensor([2n, 0n, 2n]), tensor([1, 2, 3])).toArray(); // [2, 0, 4]
   * ```
   */
  indexAdd<Self extends TensorLike, Axis extends number, Index extends TensorLike, Source extends TensorLike>(
    this: Self,
    dim: AxisArgument<"indexAdd", Self, Axis>,
    index: Checked<
      Then<CheckIndexDType<"indexAdd", DTypeOf<Index>>, Slices<"indexAdd", Self, Axis, Index>>,
      Index
    >,
    source: SlicesArgument<"indexAdd", Self, Axis, Index, Source>,
  ): Self;

  /**
   * `indexAdd` in place.
   *
   * @example
   * ```ts
   * zeros([3]).indexAdd_(0, tensor([2n, 0n, 2n]), tensor([1, 2, 3])).toArray(); // [2, 0, 4]
   * ```
   */
  indexAdd_<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike,
  >(
    this: Self,
    dim: AxisArgument<"indexAdd_", Self, Axis>,
    index: Checked<
      Then<CheckIndexDType<"indexAdd_", DTypeOf<Index>>, Slices<"indexAdd_", Self, Axis, Index>>,
      Index
    >,
    source: SlicesArgument<"indexAdd_", Self, Axis, Index, Source>,
  ): Self;

  /**
   * A copy with each slice of `source` written over the slice along an axis that a vector of indices names.
   * `source` has this dtype, and the shape that `indexSelect` would give. Of several for one place, the last
   * wins.
   *
   * @example
   * ```ts
   * zeros([3]).indexCopy(0, tensor([2n, 0n]), tensor([1, 2])).toArray(); // [2, 0, 1]
   * ```
   */
  indexCopy<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike,
  >(
    this: Self,
    dim: AxisArgument<"indexCopy", Self, Axis>,
    index: Checked<
      Then<CheckIndexDType<"indexCopy", DTypeOf<Index>>, Slices<"indexCopy", Self, Axis, Index>>,
      Index
    >,
    source: SlicesArgument<"indexCopy", Self, Axis, Index, Source>,
  ): Self;

  /**
   * `indexCopy` in place.
   *
   * @example
   * ```ts
   * zeros([3]).indexCopy_(0, tensor([2n, 0n]), tensor([1, 2])).toArray(); // [2, 0, 1]
   * ```
   */
  indexCopy_<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike,
  >(
    this: Self,
    dim: AxisArgument<"indexCopy_", Self, Axis>,
    index: Checked<
      Then<CheckIndexDType<"indexCopy_", DTypeOf<Index>>, Slices<"indexCopy_", Self, Axis, Index>>,
      Index
    >,
    source: SlicesArgument<"indexCopy_", Self, Axis, Index, Source>,
  ): Self;

  /**
   * A copy in which each element is reduced with the values that `scatter` would send to it. The mean of
   * integers rounds down.
   *
   * @example
   * ```ts
   * tensor([1, 1]).scatterReduce(0, tensor([0n, 0n, 1n]), tensor([2, 3, 4]), "prod").toArray(); // [6, 4]
   * zeros([2]).scatterReduce(0, tensor([0n, 0n]), tensor([2, 4]), "mean", { includeSelf: false }).toArray(); // [3, 0]
   * ```
   */
  scatterReduce<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike | Scalar,
    How extends "sum" | "prod" | "mean" | "amax" | "amin",
  >(
    this: Self,
    dim: AxisArgument<"scatterReduce", Self, Axis>,
    index: IndexArgument<"scatterReduce", Self, Axis, Index>,
    source: Checked<CheckSource<"scatterReduce", Self, Index, Operand<Source, Self>>, Source>,
    reduce: Checked<
      Settled<How, "sum", Self> extends "mean" ? NeedNumeric<"scatterReduce", DTypeOf<Self>> : never,
      How
    >,
    options?: ScatterReduceOptions,
  ): Self;

  /**
   * `scatterReduce` in place.
   *
   * @example
   * ```ts
   * tensor([1, 1]).scatterReduce_(0, tensor([0n, 0n, 1n]), tensor([2, 3, 4]), "prod").toArray(); // [6, 4]
   * ```
   */
  scatterReduce_<
    Self extends TensorLike,
    Axis extends number,
    Index extends TensorLike,
    Source extends TensorLike | Scalar,
    How extends "sum" | "prod" | "mean" | "amax" | "amin",
  >(
    this: Self,
    dim: AxisArgument<"scatterReduce_", Self, Axis>,
    index: IndexArgument<"scatterReduce_", Self, Axis, Index>,
    source: Checked<CheckSource<"scatterReduce_", Self, Index, Operand<Source, Self>>, Source>,
    reduce: Checked<
      Settled<How, "sum", Self> extends "mean" ? NeedNumeric<"scatterReduce_", DTypeOf<Self>> : never,
      How
    >,
    options?: ScatterReduceOptions,
  ): Self;

  /**
   * The elements at row-major positions, as a vector. A negative index counts from the end.
   *
   * @example
   * ```ts
   * tensor([[1, 2], [3, 4]]).takeAlongDim(tensor([3n, 0n])).toArray(); // [4, 1]
   * ```
   */
  takeAlongDim<Self extends TensorLike, Index extends TensorLike>(
    this: Self,
    indices: Checked<CheckIndexDType<"takeAlongDim", DTypeOf<Index>>, Index>,
  ): Result<TakeAlongRule<SizesOf<Self>, EveryAxis, SizesOf<Index>>, DTypeOf<Self>>;

  /**
   * `gather`, where the tensor and the index broadcast along the other axes. It takes what `argsort` and
   * `argmax` give.
   *
   * @example
   * ```ts
   * const x = tensor([[3, 1], [2, 4]]);
   * x.takeAlongDim(x.argsort(1), 1).toArray(); // [[1, 3], [2, 4]]
   * ```
   */
  takeAlongDim<Self extends TensorLike, Index extends TensorLike, Axis extends number | undefined>(
    this: Self,
    indices: Checked<CheckIndexDType<"takeAlongDim", DTypeOf<Index>>, Index>,
    dim: Checked<TakeAlongRule<SizesOf<Self>, AxisOr<EveryAxis, Axis, Self>, SizesOf<Index>>, Axis>,
  ): Result<TakeAlongRule<SizesOf<Self>, AxisOr<EveryAxis, Axis, Self>, SizesOf<Index>>, DTypeOf<Self>>;
}

defineMethods<AdvancedIndexMethods>({
  index,
  indexPut,
  indexPut_,
  indexAdd,
  indexAdd_,
  indexCopy,
  indexCopy_,
  scatterReduce,
  scatterReduce_,
  takeAlongDim,
});
