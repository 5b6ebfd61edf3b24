import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import type { FloatMathMethods } from "./float-math-methods.js";
import type { Numeric, SquareResult, WithOut } from "./signatures.js";
import * as unary from "../unary.js";
import "./float-math-methods.js";

export interface MathMethods extends FloatMathMethods {
  /**
   * The negative of each element. Keeps the shape and dtype; refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([1, -2]).neg().toArray(); // [-1, 2]
   * ```
   */
  neg<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"neg", Self, Gate>,
    options?: WithOut<"neg", Self, Out>,
  ): Self;

  /**
   * The absolute value of each element. Keeps the shape and dtype; refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([1, -2]).abs().toArray(); // [1, 2]
   * ```
   */
  abs<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"abs", Self, Gate>,
    options?: WithOut<"abs", Self, Out>,
  ): Self;

  /**
   * -1, 0 or 1 by the sign of each element, and 0 for NaN. Keeps the shape and dtype.
   *
   * @example
   * ```ts
   * tensor([-3, 0, 2]).sign().toArray(); // [-1, 0, 1]
   * ```
   */
  sign<Self extends TensorLike, Out extends TensorLike = never>(
    this: Self,
    options?: WithOut<"sign", Self, Out>,
  ): Self;

  /**
   * The square of each element. Keeps the shape and dtype, except that `bool` gives int64.
   *
   * @example
   * ```ts
   * tensor([2, -3]).square().toArray(); // [4, 9]
   * ```
   */
  square<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"square", SquareResult<Self, Gate>, Out>,
  ): SquareResult<Self, Gate>;

  /**
   * Each element, or 0 where it is negative. Keeps the shape and dtype; refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([-1, 2]).relu().toArray(); // [0, 2]
   * ```
   */
  relu<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"relu", Self, Gate>,
    options?: WithOut<"relu", Self, Out>,
  ): Self;

  /**
   * Each element rounded down. Keeps the shape and dtype; refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([1.5, -1.5]).floor().toArray(); // [1, -2]
   * ```
   */
  floor<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"floor", Self, Gate>,
    options?: WithOut<"floor", Self, Out>,
  ): Self;

  /**
   * Each element rounded up. Keeps the shape and dtype; refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([1.5, -1.5]).ceil().toArray(); // [2, -1]
   * ```
   */
  ceil<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"ceil", Self, Gate>,
    options?: WithOut<"ceil", Self, Out>,
  ): Self;

  /**
   * Each element rounded to the nearest whole number, and a half to the even one. Keeps the shape and dtype;
   * refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([0.5, 1.5, 2.5]).round().toArray(); // [0, 2, 2]
   * ```
   */
  round<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"round", Self, Gate>,
    options?: WithOut<"round", Self, Out>,
  ): Self;

  /**
   * Each element rounded toward zero. Keeps the shape and dtype; refuses `bool`.
   *
   * @example
   * ```ts
   * tensor([1.5, -1.5]).trunc().toArray(); // [1, -1]
   * ```
   */
  trunc<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Numeric<"trunc", Self, Gate>,
    options?: WithOut<"trunc", Self, Out>,
  ): Self;
}

defineMethods<Omit<MathMethods, keyof FloatMathMethods>>({
  neg: unary.neg,
  abs: unary.abs,
  sign: unary.sign,
  square: unary.square,
  relu: unary.relu,
  floor: unary.floor,
  ceil: unary.ceil,
  round: unary.round,
  trunc: unary.trunc,
});
