import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CheckedOperands,
  EinsumDType,
  EinsumRule,
  SpecFailures,
} from "../../../../types/parse/einsum.js";
import type { PromoteRule } from "../../../../types/rules/core/promote.js";
import type { BmmRule, MatMulRule, RankedMatMulRule } from "../../../../types/rules/products/matmul.js";
import type { OuterRule } from "../../../../types/rules/products/products.js";
import type { Result } from "../../../tensor/tensor.js";
import { einsum as untypedEinsum } from "../../patterns/einsum.js";
import { call } from "../../seam.js";
import type { CosineOptions } from "../products.js";
import type { CosineDType, CosineShape } from "./products-methods.js";
import * as matmuls from "../matmul.js";
import * as products from "../products.js";

export type { NormOptions } from "../../reduce/norm.js";
export type { SortOptions, TopkOptions } from "../../reduce/order.js";
export type { CosineOptions } from "../products.js";
export type { ReduceOptions } from "../../reduce/request.js";
export type { SpreadOptions } from "../../reduce/statistics.js";

/**
 * The matrix product: `[...batch, m, k]` and `[...batch, k, n]` give `[...batch, m, n]`, and the batches
 * broadcast. A vector acts as a row on the left or a column on the right, and that axis is dropped. Unlike in
 * PyTorch, mixed dtypes are promoted.
 *
 * @example
 * ```ts
 * matmul(randn([2, 4, 10]), randn([10, 20])); // Tensor<[2, 4, 20], "float32">
 * matmul(randn([4, 10]), randn([10])); // Tensor<[4], "float32">
 * ```
 */
export function matmul<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<MatMulRule<"matmul", SizesOf<Left>, SizesOf<Right>>, Right>,
): Result<MatMulRule<"matmul", SizesOf<Left>, SizesOf<Right>>, PromoteRule<DTypeOf<Left>, DTypeOf<Right>>>;
export function matmul(...values: unknown[]): unknown {
  return call<typeof matmul>("matmul", matmuls.matmul, values);
}

/**
 * `matmul` of two matrices only: `[m, k]` and `[k, n]` give `[m, n]`.
 *
 * @example
 * ```ts
 * mm(randn([2, 3]), randn([3, 4])); // Tensor<[2, 4], "float32">
 * ```
 */
export function mm<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<RankedMatMulRule<"mm", SizesOf<Left>, SizesOf<Right>, 2, 2>, Right>,
): Result<
  RankedMatMulRule<"mm", SizesOf<Left>, SizesOf<Right>, 2, 2>,
  PromoteRule<DTypeOf<Left>, DTypeOf<Right>>
>;
export function mm(...values: unknown[]): unknown {
  return call<typeof mm>("mm", matmuls.mm, values);
}

/**
 * `matmul` of two equal batches, with no broadcasting: `[b, m, k]` and `[b, k, n]` give `[b, m, n]`.
 *
 * @example
 * ```ts
 * bmm(randn([8, 2, 3]), randn([8, 3, 4])); // Tensor<[8, 2, 4], "float32">
 * ```
 */
export function bmm<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<BmmRule<SizesOf<Left>, SizesOf<Right>>, Right>,
): Result<BmmRule<SizesOf<Left>, SizesOf<Right>>, PromoteRule<DTypeOf<Left>, DTypeOf<Right>>>;
export function bmm(...values: unknown[]): unknown {
  return call<typeof bmm>("bmm", matmuls.bmm, values);
}

/**
 * `matmul` of a matrix and a vector only: `[m, k]` and `[k]` give `[m]`.
 *
 * @example
 * ```ts
 * mv(randn([2, 3]), randn([3])); // Tensor<[2], "float32">
 * ```
 */
export function mv<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<RankedMatMulRule<"mv", SizesOf<Left>, SizesOf<Right>, 2, 1>, Right>,
): Result<
  RankedMatMulRule<"mv", SizesOf<Left>, SizesOf<Right>, 2, 1>,
  PromoteRule<DTypeOf<Left>, DTypeOf<Right>>
>;
export function mv(...values: unknown[]): unknown {
  return call<typeof mv>("mv", matmuls.mv, values);
}

/**
 * The inner product of two vectors: `[k]` and `[k]` give `[]`.
 *
 * @example
 * ```ts
 * dot(randn([3]), randn([3])); // Tensor<[], "float32">
 * ```
 */
export function dot<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<RankedMatMulRule<"dot", SizesOf<Left>, SizesOf<Right>, 1, 1>, Right>,
): Result<
  RankedMatMulRule<"dot", SizesOf<Left>, SizesOf<Right>, 1, 1>,
  PromoteRule<DTypeOf<Left>, DTypeOf<Right>>
>;
export function dot(...values: unknown[]): unknown {
  return call<typeof dot>("dot", matmuls.dot, values);
}

/**
 * Every product of an element of one vector with one of another: `[m]` and `[n]` give `[m, n]`.
 *
 * @example
 * ```ts
 * outer(randn([2]), randn([3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function outer<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<OuterRule<SizesOf<Left>, SizesOf<Right>>, Right>,
): Result<OuterRule<SizesOf<Left>, SizesOf<Right>>, PromoteRule<DTypeOf<Left>, DTypeOf<Right>>>;
export function outer(...values: unknown[]): unknown {
  return call<typeof outer>("outer", products.outer, values);
}

/**
 * The cosine of the angle between vectors along axis 1, PyTorch's default. The operands broadcast, and then
 * that axis is dropped. At least one of them must hold floats.
 *
 * @example
 * ```ts
 * cosineSimilarity(randn([100, 8]), randn([8])); // Tensor<[100], "float32">
 * ```
 */
export function cosineSimilarity<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<CosineShape<Left, Right, undefined> | CosineDType<Left, Right>, Right>,
): Result<CosineShape<Left, Right, undefined>, CosineDType<Left, Right>>;
/**
 * The cosine of the angle between vectors along `dim`. The operands broadcast, and then that axis is dropped.
 *
 * @example
 * ```ts
 * cosineSimilarity(randn([5, 1, 8]), randn([7, 8]), -1); // Tensor<[5, 7], "float32">
 * ```
 */
export function cosineSimilarity<
  Left extends TensorLike,
  Right extends TensorLike,
  First extends number | CosineOptions | undefined,
>(
  left: Left,
  right: Checked<CosineShape<Left, Right, -1> | CosineDType<Left, Right>, Right>,
  dimOrOptions: Checked<CosineShape<Left, Right, First>, First>,
  options?: CosineOptions,
): Result<CosineShape<Left, Right, First>, CosineDType<Left, Right>>;
export function cosineSimilarity(...values: unknown[]): unknown {
  return call<typeof cosineSimilarity>("cosineSimilarity", products.cosineSimilarity, values);
}

/**
 * Multiplies and sums tensors in Einstein's notation. Each operand has a term with a letter for each axis, or
 * `...` for any number of axes. Axes with the same letter must be equal in size, though between operands a 1
 * broadcasts. Letters left out after `->` are summed over. With no `->`, the output is `...` and then the
 * letters that appear once, in ASCII order.
 *
 * Up to 32 operands are multiplied in a cheap order, and the result may be a view. Unlike in PyTorch, it always
 * has the operands' promoted dtype, so a sum of small integers can wrap around.
 *
 * @example
 * ```ts
 * const heads = randn([2, 12, 5, 64]);
 * einsum("bhqd,bhkd->bhqk", heads, heads); // Tensor<[2, 12, 5, 5], "float32">
 * einsum("...ii", randn([4, 3, 3])); // Tensor<[4], "float32">
 * //@ts-expect-error
 * einsum("ij,jk->ik", randn([2, 3]), randn([4, 5]));
 * ```
 */
export function einsum<Spec extends string, Operands extends readonly TensorLike[]>(
  spec: Checked<SpecFailures<EinsumRule<Spec, Operands>>, Spec>,
  ...operands: CheckedOperands<EinsumRule<Spec, Operands>, Operands>
): Result<EinsumRule<Spec, Operands>, EinsumDType<Operands>>;
export function einsum(...values: unknown[]): unknown {
  return call<typeof einsum>("einsum", untypedEinsum, values, Infinity);
}
