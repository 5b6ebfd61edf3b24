import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { NeedFloat, NeedNumeric, SumDType } from "../../../../types/rules/core/dtype-needs.js";
import type { PromoteRule } from "../../../../types/rules/core/promote.js";
import type { BmmRule, MatMulRule, RankedMatMulRule } from "../../../../types/rules/products/matmul.js";
import type { CosineRule, OuterRule, TraceRule } from "../../../../types/rules/products/products.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { bmm, dot, matmul, mm, mv } from "../matmul.js";
import { type CosineOptions, cosineSimilarity, outer, trace } from "../products.js";

export type CosineShape<Left, Right, First> = CosineRule<
  SizesOf<Left>,
  SizesOf<Right>,
  AxisOr<1, First, Left>
>;

export type CosineDType<Left, Right> = NeedFloat<
  "cosineSimilarity",
  PromoteRule<DTypeOf<Left>, DTypeOf<Right>>
>;

export interface ProductMethods {
  /**
   * The matrix product: `[...batch, m, k]` and `[...batch, k, n]` give `[...batch, m, n]`, and the batches
   * broadcast. A vector acts as a row on the left or a column on the right, and that axis is dropped. Unlike in
   * PyTorch, mixed dtypes are promoted.
   *
   * @example
   * ```ts
   * randn([2, 4, 10]).matmul(randn([10, 20])); // Tensor<[2, 4, 20], "float32">
   * randn([4, 10]).matmul(randn([10])); // Tensor<[4], "float32">
   * ```
   */
  matmul<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<MatMulRule<"matmul", SizesOf<Self>, SizesOf<Other>>, Other>,
  ): Result<MatMulRule<"matmul", SizesOf<Self>, SizesOf<Other>>, PromoteRule<DTypeOf<Self>, DTypeOf<Other>>>;

  /**
   * `matmul` of two matrices only: `[m, k]` and `[k, n]` give `[m, n]`.
   *
   * @example
   * ```ts
   * randn([2, 3]).mm(randn([3, 4])); // Tensor<[2, 4], "float32">
   * ```
   */
  mm<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<RankedMatMulRule<"mm", SizesOf<Self>, SizesOf<Other>, 2, 2>, Other>,
  ): Result<
    RankedMatMulRule<"mm", SizesOf<Self>, SizesOf<Other>, 2, 2>,
    PromoteRule<DTypeOf<Self>, DTypeOf<Other>>
  >;

  /**
   * `matmul` of two equal batches, with no broadcasting: `[b, m, k]` and `[b, k, n]` give `[b, m, n]`.
   *
   * @example
   * ```ts
   * randn([8, 2, 3]).bmm(randn([8, 3, 4])); // Tensor<[8, 2, 4], "float32">
   * ```
   */
  bmm<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<BmmRule<SizesOf<Self>, SizesOf<Other>>, Other>,
  ): Result<BmmRule<SizesOf<Self>, SizesOf<Other>>, PromoteRule<DTypeOf<Self>, DTypeOf<Other>>>;

  /**
   * `matmul` of a matrix and a vector only: `[m, k]` and `[k]` give `[m]`.
   *
   * @example
   * ```ts
   * randn([2, 3]).mv(randn([3])); // Tensor<[2], "float32">
   * ```
   */
  mv<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<RankedMatMulRule<"mv", SizesOf<Self>, SizesOf<Other>, 2, 1>, Other>,
  ): Result<
    RankedMatMulRule<"mv", SizesOf<Self>, SizesOf<Other>, 2, 1>,
    PromoteRule<DTypeOf<Self>, DTypeOf<Other>>
  >;

  /**
   * The inner product of two vectors: `[k]` and `[k]` give `[]`.
   *
   * @example
   * ```ts
   * randn([3]).dot(randn([3])); // Tensor<[], "float32">
   * ```
   */
  dot<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<RankedMatMulRule<"dot", SizesOf<Self>, SizesOf<Other>, 1, 1>, Other>,
  ): Result<
    RankedMatMulRule<"dot", SizesOf<Self>, SizesOf<Other>, 1, 1>,
    PromoteRule<DTypeOf<Self>, DTypeOf<Other>>
  >;

  /**
   * Every product of an element of one vector with one of another: `[m]` and `[n]` give `[m, n]`.
   *
   * @example
   * ```ts
   * randn([2]).outer(randn([3])); // Tensor<[2, 3], "float32">
   * ```
   */
  outer<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<OuterRule<SizesOf<Self>, SizesOf<Other>>, Other>,
  ): Result<OuterRule<SizesOf<Self>, SizesOf<Other>>, PromoteRule<DTypeOf<Self>, DTypeOf<Other>>>;

  /**
   * The sum of a matrix's main diagonal: `[m, n]` gives `[]`. Integers give `int64`, and `bool` is refused.
   *
   * @example
   * ```ts
   * eye(3).trace(); // Tensor<[], "float32">
   * ```
   */
  trace<Self extends TensorLike>(
    this: Checked<Then<NeedNumeric<"trace", DTypeOf<Self>>, TraceRule<SizesOf<Self>>>, Self>,
  ): Result<TraceRule<SizesOf<Self>>, SumDType<DTypeOf<Self>>>;

  /**
   * The cosine of the angle between vectors along axis 1, PyTorch's default. The operands broadcast, and then
   * that axis is dropped. At least one of them must hold floats.
   *
   * @example
   * ```ts
   * randn([100, 8]).cosineSimilarity(randn([8])); // Tensor<[100], "float32">
   * ```
   */
  cosineSimilarity<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<CosineShape<Self, Other, undefined> | CosineDType<Self, Other>, Other>,
  ): Result<CosineShape<Self, Other, undefined>, CosineDType<Self, Other>>;

  /**
   * The cosine of the angle between vectors along `dim`. The operands broadcast, and then that axis is dropped.
   *
   * @example
   * ```ts
   * randn([5, 1, 8]).cosineSimilarity(randn([7, 8]), -1); // Tensor<[5, 7], "float32">
   * ```
   */
  cosineSimilarity<
    Self extends TensorLike,
    Other extends TensorLike,
    First extends number | CosineOptions | undefined,
  >(
    this: Self,
    other: Checked<CosineShape<Self, Other, -1> | CosineDType<Self, Other>, Other>,
    dimOrOptions: Checked<CosineShape<Self, Other, First>, First>,
    options?: CosineOptions,
  ): Result<CosineShape<Self, Other, First>, CosineDType<Self, Other>>;
}

defineMethods<ProductMethods>({ bmm, dot, matmul, mm, mv, cosineSimilarity, outer, trace });
