import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { KronRule } from "../../../../types/rules/copy/tile.js";
import type { NeedFloat } from "../../../../types/rules/core/dtype-needs.js";
import type { CheckNotBool } from "../../../../types/rules/core/promote.js";
import type {
  AddProductRule,
  BoxSummed,
  CdistRule,
  CrossRule,
  TensordotRule,
} from "../../../../types/rules/products/tensor-products.js";
import type { Shape } from "../../../../types/shape.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { CdistOptions } from "../distances.js";
import type { AddProductOptions } from "../tensor-products.js";
import type { AddedDType, Promoted } from "./tensor-products-methods.js";

import * as distances from "../distances.js";
import * as tensorProducts from "../tensor-products.js";

export type { CdistOptions } from "../distances.js";
export type { AddProductOptions } from "../tensor-products.js";

/**
 * `beta * input + alpha * mm(left, right)`: `[m, k]` and `[k, n]` give `[m, n]`, to which the input must
 * broadcast. Dtypes promote.
 *
 * @example
 * ```ts
 * addmm(ones([2]), ones([1, 3]), ones([3, 2]), { alpha: 2 }).toArray(); // [[7, 7]]
 * ```
 */
export function addmm<Input extends TensorLike, Left extends TensorLike, Right extends TensorLike>(
  input: Input,
  left: Left,
  right: Checked<
    Then<
      AddProductRule<"addmm", SizesOf<Input>, SizesOf<Left>, SizesOf<Right>>,
      AddedDType<"addmm", Input, Left, Right>
    >,
    Right
  >,
  options?: AddProductOptions,
): Result<
  AddProductRule<"addmm", SizesOf<Input>, SizesOf<Left>, SizesOf<Right>>,
  AddedDType<"addmm", Input, Left, Right>
>;
export function addmm(...values: unknown[]): unknown {
  return call<typeof addmm>("addmm", tensorProducts.addmm, values);
}

/**
 * `beta * input + alpha * bmm(left, right)`: `[b, m, k]` and `[b, k, n]` give `[b, m, n]`, to which the input
 * must broadcast. Dtypes promote.
 *
 * @example
 * ```ts
 * baddbmm(zeros([4, 5]), ones([8, 4, 3]), ones([8, 3, 5])); // Tensor<[8, 4, 5], "float32">
 * ```
 */
export function baddbmm<Input extends TensorLike, Left extends TensorLike, Right extends TensorLike>(
  input: Input,
  left: Left,
  right: Checked<
    Then<
      AddProductRule<"baddbmm", SizesOf<Input>, SizesOf<Left>, SizesOf<Right>>,
      AddedDType<"baddbmm", Input, Left, Right>
    >,
    Right
  >,
  options?: AddProductOptions,
): Result<
  AddProductRule<"baddbmm", SizesOf<Input>, SizesOf<Left>, SizesOf<Right>>,
  AddedDType<"baddbmm", Input, Left, Right>
>;
export function baddbmm(...values: unknown[]): unknown {
  return call<typeof baddbmm>("baddbmm", tensorProducts.baddbmm, values);
}

/**
 * The Kronecker product: a block for each element of the first operand, which is that element times the
 * second. Sizes multiply, aligned from the right, and dtypes promote.
 *
 * @example
 * ```ts
 * kron(tensor([1, 10]), tensor([1, 2, 3])).toArray(); // [1, 2, 3, 10, 20, 30]
 * ```
 */
export function kron<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Right,
): Result<KronRule<SizesOf<Left>, SizesOf<Right>>, Promoted<Left, Right>>;
export function kron(...values: unknown[]): unknown {
  return call<typeof kron>("kron", tensorProducts.kron, values);
}

/**
 * The cross products of vectors of size 3 along the last axis. The operands have one rank, the other axes
 * broadcast, and dtypes promote.
 *
 * @example
 * ```ts
 * cross(tensor([1, 0, 0]), tensor([0, 1, 0])).toArray(); // [0, 0, 1]
 * ```
 */
export function cross<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<
    Then<CrossRule<SizesOf<Left>, SizesOf<Right>, -1>, CheckNotBool<"cross", Promoted<Left, Right>>>,
    Right
  >,
): Result<CrossRule<SizesOf<Left>, SizesOf<Right>, -1>, CheckNotBool<"cross", Promoted<Left, Right>>>;
/**
 * The cross products of vectors along an axis.
 *
 * @example
 * ```ts
 * cross(zeros([3, 8]), zeros([3, 1]), 0); // Tensor<[3, 8], "float32">
 * ```
 */
export function cross<Left extends TensorLike, Right extends TensorLike, Axis extends number | undefined>(
  left: Left,
  right: Checked<CheckNotBool<"cross", Promoted<Left, Right>>, Right>,
  dim: Checked<CrossRule<SizesOf<Left>, SizesOf<Right>, AxisOr<-1, Axis, Left>>, Axis>,
): Result<
  CrossRule<SizesOf<Left>, SizesOf<Right>, AxisOr<-1, Axis, Left>>,
  CheckNotBool<"cross", Promoted<Left, Right>>
>;
export function cross(...values: unknown[]): unknown {
  return call<typeof cross>("cross", tensorProducts.cross, values, 3);
}

/**
 * The sum of products over the last two axes of `left` and the first two of `right`. The result has the other
 * axes of `left`, and then those of `right`. Dtypes promote.
 *
 * @example
 * ```ts
 * tensordot(ones([5, 3, 4]), ones([3, 4, 2])); // Tensor<[5, 2], "float32">
 * ```
 */
export function tensordot<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<TensordotRule<SizesOf<Left>, SizesOf<Right>, 2>, Right>,
): Result<TensordotRule<SizesOf<Left>, SizesOf<Right>, 2>, Promoted<Left, Right>>;
/**
 * The same over so many axes, or over those that two lists pair up.
 *
 * @example
 * ```ts
 * tensordot(ones([3, 5]), ones([2, 3]), [[0], [1]]); // Tensor<[5, 2], "float32">
 * ```
 */
export function tensordot<
  Left extends TensorLike,
  Right extends TensorLike,
  const Axes extends number | readonly [Shape, Shape] | undefined,
>(
  left: Left,
  right: Right,
  dims: Checked<TensordotRule<SizesOf<Left>, SizesOf<Right>, BoxSummed<Axes, Left>>, Axes>,
): Result<TensordotRule<SizesOf<Left>, SizesOf<Right>, BoxSummed<Axes, Left>>, Promoted<Left, Right>>;
export function tensordot(...values: unknown[]): unknown {
  return call<typeof tensordot>("tensordot", tensorProducts.tensordot, values, 3);
}

/**
 * The distance from each row of `left` to each row of `right`: `[...batch, m, k]` and `[...batch, n, k]` give
 * `[...batch, m, n]`. The batches broadcast, and dtypes promote to a float. It never holds all `m × n × k`
 * differences, except under `createGraph`.
 *
 * @example
 * ```ts
 * cdist(tensor([[0, 0], [3, 0]]), tensor([[3, 4]])).toArray(); // [[5], [4]]
 * cdist(tensor([[0, 0]]), tensor([[3, 4]]), { p: 1 }).toArray(); // [[7]]
 * ```
 */
export function cdist<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Checked<
    Then<CdistRule<SizesOf<Left>, SizesOf<Right>>, NeedFloat<"cdist", Promoted<Left, Right>>>,
    Right
  >,
  options?: CdistOptions,
): Result<CdistRule<SizesOf<Left>, SizesOf<Right>>, NeedFloat<"cdist", Promoted<Left, Right>>>;
export function cdist(...values: unknown[]): unknown {
  return call<typeof cdist>("cdist", distances.cdist, values);
}
