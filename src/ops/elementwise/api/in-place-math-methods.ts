import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import type { Floating, Numeric, Storing } from "./signatures.js";
import * as unary from "../unary.js";

export interface InPlaceMathMethods {
  /**
   * `neg` in place.
   *
   * @example
   * ```ts
   * tensor([1, -2]).neg_().toArray(); // [-1, 2]
   * ```
   */
  neg_<Self extends TensorLike, Gate = unknown>(this: Numeric<"neg_", Self, Gate>): Self;

  /**
   * `abs` in place.
   *
   * @example
   * ```ts
   * tensor([1, -2]).abs_().toArray(); // [1, 2]
   * ```
   */
  abs_<Self extends TensorLike, Gate = unknown>(this: Numeric<"abs_", Self, Gate>): Self;

  /**
   * `sign` in place.
   *
   * @example
   * ```ts
   * tensor([-3, 0, 2]).sign_().toArray(); // [-1, 0, 1]
   * ```
   */
  sign_<Self extends TensorLike>(this: Self): Self;

  /**
   * `square` in place.
   *
   * @example
   * ```ts
   * tensor([2, -3]).square_().toArray(); // [4, 9]
   * ```
   */
  square_<Self extends TensorLike, Gate = unknown>(
    this: Storing<"square_", Self, "bool", "int64", Gate>,
  ): Self;

  /**
   * `relu` in place.
   *
   * @example
   * ```ts
   * tensor([-1, 2]).relu_().toArray(); // [0, 2]
   * ```
   */
  relu_<Self extends TensorLike, Gate = unknown>(this: Numeric<"relu_", Self, Gate>): Self;

  /**
   * `floor` in place.
   *
   * @example
   * ```ts
   * tensor([1.5, -1.5]).floor_().toArray(); // [1, -2]
   * ```
   */
  floor_<Self extends TensorLike, Gate = unknown>(this: Numeric<"floor_", Self, Gate>): Self;

  /**
   * `ceil` in place.
   *
   * @example
   * ```ts
   * tensor([1.5, -1.5]).ceil_().toArray(); // [2, -1]
   * ```
   */
  ceil_<Self extends TensorLike, Gate = unknown>(this: Numeric<"ceil_", Self, Gate>): Self;

  /**
   * `round` in place.
   *
   * @example
   * ```ts
   * tensor([0.5, 1.5, 2.5]).round_().toArray(); // [0, 2, 2]
   * ```
   */
  round_<Self extends TensorLike, Gate = unknown>(this: Numeric<"round_", Self, Gate>): Self;

  /**
   * `trunc` in place.
   *
   * @example
   * ```ts
   * tensor([1.5, -1.5]).trunc_().toArray(); // [1, -1]
   * ```
   */
  trunc_<Self extends TensorLike, Gate = unknown>(this: Numeric<"trunc_", Self, Gate>): Self;

  /**
   * `exp` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).exp_().toArray(); // [1, 2.7183]
   * ```
   */
  exp_<Self extends TensorLike, Gate = unknown>(this: Floating<"exp_", Self, Gate>): Self;

  /**
   * `expm1` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).expm1_().toArray(); // [0, 1.7183]
   * ```
   */
  expm1_<Self extends TensorLike, Gate = unknown>(this: Floating<"expm1_", Self, Gate>): Self;

  /**
   * `log` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([1, 10]).log_().toArray(); // [0, 2.3026]
   * ```
   */
  log_<Self extends TensorLike, Gate = unknown>(this: Floating<"log_", Self, Gate>): Self;

  /**
   * `log1p` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).log1p_().toArray(); // [0, 0.6931]
   * ```
   */
  log1p_<Self extends TensorLike, Gate = unknown>(this: Floating<"log1p_", Self, Gate>): Self;

  /**
   * `log2` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([1, 8]).log2_().toArray(); // [0, 3]
   * ```
   */
  log2_<Self extends TensorLike, Gate = unknown>(this: Floating<"log2_", Self, Gate>): Self;

  /**
   * `sqrt` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([4, 9]).sqrt_().toArray(); // [2, 3]
   * ```
   */
  sqrt_<Self extends TensorLike, Gate = unknown>(this: Floating<"sqrt_", Self, Gate>): Self;

  /**
   * `rsqrt` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([4, 16]).rsqrt_().toArray(); // [0.5, 0.25]
   * ```
   */
  rsqrt_<Self extends TensorLike, Gate = unknown>(this: Floating<"rsqrt_", Self, Gate>): Self;

  /**
   * `reciprocal` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([2, 4]).reciprocal_().toArray(); // [0.5, 0.25]
   * ```
   */
  reciprocal_<Self extends TensorLike, Gate = unknown>(this: Floating<"reciprocal_", Self, Gate>): Self;

  /**
   * `sin` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).sin_().toArray(); // [0, 0.8415]
   * ```
   */
  sin_<Self extends TensorLike, Gate = unknown>(this: Floating<"sin_", Self, Gate>): Self;

  /**
   * `cos` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).cos_().toArray(); // [1, 0.5403]
   * ```
   */
  cos_<Self extends TensorLike, Gate = unknown>(this: Floating<"cos_", Self, Gate>): Self;

  /**
   * `tanh` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).tanh_().toArray(); // [0, 0.7616]
   * ```
   */
  tanh_<Self extends TensorLike, Gate = unknown>(this: Floating<"tanh_", Self, Gate>): Self;

  /**
   * `sigmoid` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).sigmoid_().toArray(); // [0.5, 0.7311]
   * ```
   */
  sigmoid_<Self extends TensorLike, Gate = unknown>(this: Floating<"sigmoid_", Self, Gate>): Self;

  /**
   * `erf` in place, on a float tensor.
   *
   * @example
   * ```ts
   * tensor([0, 1]).erf_().toArray(); // [0, 0.8427]
   * ```
   */
  erf_<Self extends TensorLike, Gate = unknown>(this: Floating<"erf_", Self, Gate>): Self;
}

defineMethods<InPlaceMathMethods>({
  neg_: unary.neg_,
  abs_: unary.abs_,
  sign_: unary.sign_,
  square_: unary.square_,
  relu_: unary.relu_,
  floor_: unary.floor_,
  ceil_: unary.ceil_,
  round_: unary.round_,
  trunc_: unary.trunc_,
  exp_: unary.exp_,
  expm1_: unary.expm1_,
  log_: unary.log_,
  log1p_: unary.log1p_,
  log2_: unary.log2_,
  sqrt_: unary.sqrt_,
  rsqrt_: unary.rsqrt_,
  reciprocal_: unary.reciprocal_,
  sin_: unary.sin_,
  cos_: unary.cos_,
  tanh_: unary.tanh_,
  sigmoid_: unary.sigmoid_,
  erf_: unary.erf_,
});
