import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import type { FloatResult, WithOut } from "./signatures.js";
import * as unary from "../unary.js";

export interface FloatMathMethods {
  /**
   * e raised to each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).exp().toArray(); // [1, 2.7183]
   * ```
   */
  exp<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"exp", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `exp(x) - 1` of each element, accurate near 0. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).expm1().toArray(); // [0, 1.7183]
   * ```
   */
  expm1<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"expm1", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The natural logarithm of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, 10]).log().toArray(); // [0, 2.3026]
   * ```
   */
  log<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"log", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `log(1 + x)` of each element, accurate near 0. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).log1p().toArray(); // [0, 0.6931]
   * ```
   */
  log1p<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"log1p", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The base-2 logarithm of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, 8]).log2().toArray(); // [0, 3]
   * ```
   */
  log2<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"log2", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The square root of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([4, 9]).sqrt().toArray(); // [2, 3]
   * ```
   */
  sqrt<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"sqrt", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `1 / sqrt(x)` of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([4, 16]).rsqrt().toArray(); // [0.5, 0.25]
   * ```
   */
  rsqrt<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"rsqrt", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `1 / x` of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([2, 4]).reciprocal().toArray(); // [0.5, 0.25]
   * ```
   */
  reciprocal<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"reciprocal", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The sine of each element, in radians. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).sin().toArray(); // [0, 0.8415]
   * ```
   */
  sin<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"sin", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The cosine of each element, in radians. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).cos().toArray(); // [1, 0.5403]
   * ```
   */
  cos<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"cos", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The hyperbolic tangent of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).tanh().toArray(); // [0, 0.7616]
   * ```
   */
  tanh<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"tanh", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `1 / (1 + exp(-x))` of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).sigmoid().toArray(); // [0.5, 0.7311]
   * ```
   */
  sigmoid<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"sigmoid", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * The Gauss error function of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).erf().toArray(); // [0, 0.8427]
   * ```
   */
  erf<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"erf", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;
}

defineMethods<FloatMathMethods>({
  exp: unary.exp,
  expm1: unary.expm1,
  log: unary.log,
  log1p: unary.log1p,
  log2: unary.log2,
  sqrt: unary.sqrt,
  rsqrt: unary.rsqrt,
  reciprocal: unary.reciprocal,
  sin: unary.sin,
  cos: unary.cos,
  tanh: unary.tanh,
  sigmoid: unary.sigmoid,
  erf: unary.erf,
});
