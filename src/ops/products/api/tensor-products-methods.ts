import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { KronRule } from "../../../../types/rules/copy/tile.js";
import type { CheckNotBool, PromoteRule } from "../../../../types/rules/core/promote.js";
import type { AddProductRule, CrossRule } from "../../../../types/rules/products/tensor-products.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { addmm, type AddProductOptions, baddbmm, cross, kron } from "../tensor-products.js";

export type Promoted<Left, Right> = PromoteRule<DTypeOf<Left>, DTypeOf<Right>>;

export type AddedDType<Operation extends string, Input, Left, Right> = CheckNotBool<
  Operation,
  PromoteRule<DTypeOf<Input>, Promoted<Left, Right>>
>;

export interface TensorProductMethods {
  /**
   * `beta * input + alpha * mm(left, right)`: `[m, k]` and `[k, n]` give `[m, n]`, to which the input must
   * broadcast. Dtypes promote.
   *
   * @example
   * ```ts
   * ones([2]).addmm(ones([1, 3]), ones([3, 2]), { alpha: 2 }).toArray(); // [[7, 7]]
   * ```
   */
  addmm<Input extends TensorLike, Left extends TensorLike, Right extends TensorLike>(
    this: Input,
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

  /**
   * `beta * input + alpha * bmm(left, right)`: `[b, m, k]` and `[b, k, n]` give `[b, m, n]`, to which the
   * input must broadcast. Dtypes promote.
   *
   * @example
   * ```ts
   * zeros([4, 5]).baddbmm(ones([8, 4, 3]), ones([8, 3, 5])); // Tensor<[8, 4, 5], "float32">
   * ```
   */
  baddbmm<Input extends TensorLike, Left extends TensorLike, Right extends TensorLike>(
    this: Input,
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

  /**
   * The Kronecker product: a block for each element of the first operand, which is that element times the
   * second. Sizes multiply, aligned from the right, and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 10]).kron(tensor([1, 2, 3])).toArray(); // [1, 2, 3, 10, 20, 30]
   * ```
   */
  kron<Left extends TensorLike, Right extends TensorLike>(
    this: Left,
    other: Right,
  ): Result<KronRule<SizesOf<Left>, SizesOf<Right>>, Promoted<Left, Right>>;

  /**
   * The cross products of vectors of size 3 along the last axis. The operands have one rank, the other axes
   * broadcast, and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 0, 0]).cross(tensor([0, 1, 0])).toArray(); // [0, 0, 1]
   * ```
   */
  cross<Left extends TensorLike, Right extends TensorLike>(
    this: Left,
    other: Checked<
      Then<CrossRule<SizesOf<Left>, SizesOf<Right>, -1>, CheckNotBool<"cross", Promoted<Left, Right>>>,
      Right
    >,
  ): Result<CrossRule<SizesOf<Left>, SizesOf<Right>, -1>, CheckNotBool<"cross", Promoted<Left, Right>>>;

  /**
   * The cross products of vectors along an axis.
   *
   * @example
   * ```ts
   * zeros([3, 8]).cross(zeros([3, 1]), 0); // Tensor<[3, 8], "float32">
   * ```
   */
  cross<Left extends TensorLike, Right extends TensorLike, Axis extends number | undefined>(
    this: Left,
    other: Checked<CheckNotBool<"cross", Promoted<Left, Right>>, Right>,
    dim: Checked<CrossRule<SizesOf<Left>, SizesOf<Right>, AxisOr<-1, Axis, Left>>, Axis>,
  ): Result<
    CrossRule<SizesOf<Left>, SizesOf<Right>, AxisOr<-1, Axis, Left>>,
    CheckNotBool<"cross", Promoted<Left, Right>>
  >;
}

defineMethods<TensorProductMethods>({ addmm, baddbmm, kron, cross: [cross, 2] });
