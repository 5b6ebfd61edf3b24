import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import type { LogitOptions } from "../special.js";
import type {
  ArithmeticOptions,
  ArithmeticResult,
  Floating,
  FloatResult,
  InPlaceOperand,
  RightOperand,
  TensorOrNumber,
  WithOut,
  WithOutAnd,
} from "./signatures.js";

import * as special from "../special.js";

export interface SpecialMethods {
  /**
   * 2 raised to each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 3]).exp2().toArray(); // [1, 8]
   * ```
   */
  exp2<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"exp2", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `exp2` in place.
   *
   * @example
   * ```ts
   * tensor([0, 3]).exp2_().toArray(); // [1, 8]
   * ```
   */
  exp2_<Self extends TensorLike, Gate = unknown>(this: Floating<"exp2_", Self, Gate>): Self;

  /**
   * The base-10 logarithm of each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, 1000]).log10().toArray(); // [0, 3]
   * ```
   */
  log10<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"log10", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `log10` in place.
   *
   * @example
   * ```ts
   * tensor([1, 1000]).log10_().toArray(); // [0, 3]
   * ```
   */
  log10_<Self extends TensorLike, Gate = unknown>(this: Floating<"log10_", Self, Gate>): Self;

  /**
   * `1 - erf(x)` of each element, accurate far into the tail. Keeps the shape; integers and `bool` give
   * float32.
   *
   * @example
   * ```ts
   * tensor([0, 1]).erfc().toArray(); // [1, 0.1573]
   * ```
   */
  erfc<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"erfc", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `erfc` in place.
   *
   * @example
   * ```ts
   * tensor([0, 1]).erfc_().toArray(); // [1, 0.1573]
   * ```
   */
  erfc_<Self extends TensorLike, Gate = unknown>(this: Floating<"erfc_", Self, Gate>): Self;

  /**
   * The inverse of `erf` for each element; infinite at ±1, and NaN beyond. Keeps the shape; integers and
   * `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 0.5]).erfinv().toArray(); // [0, 0.4769]
   * ```
   */
  erfinv<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"erfinv", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `erfinv` in place.
   *
   * @example
   * ```ts
   * tensor([0, 0.5]).erfinv_().toArray(); // [0, 0.4769]
   * ```
   */
  erfinv_<Self extends TensorLike, Gate = unknown>(this: Floating<"erfinv_", Self, Gate>): Self;

  /**
   * The logarithm of the magnitude of the gamma function of each element: `log((n - 1)!)` for a whole `n`.
   * Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, 4]).lgamma().toArray(); // [0, 1.7918]
   * ```
   */
  lgamma<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"lgamma", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `lgamma` in place.
   *
   * @example
   * ```ts
   * tensor([1, 4]).lgamma_().toArray(); // [0, 1.7918]
   * ```
   */
  lgamma_<Self extends TensorLike, Gate = unknown>(this: Floating<"lgamma_", Self, Gate>): Self;

  /**
   * The derivative of `lgamma` at each element. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, 2]).digamma().toArray(); // [-0.5772, 0.4228]
   * ```
   */
  digamma<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"digamma", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `digamma` in place.
   *
   * @example
   * ```ts
   * tensor([1, 2]).digamma_().toArray(); // [-0.5772, 0.4228]
   * ```
   */
  digamma_<Self extends TensorLike, Gate = unknown>(this: Floating<"digamma_", Self, Gate>): Self;

  /**
   * `sin(πx) / (πx)` of each element, and 1 at 0. Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0, 0.5]).sinc().toArray(); // [1, 0.6366]
   * ```
   */
  sinc<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOut<"sinc", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `sinc` in place.
   *
   * @example
   * ```ts
   * tensor([0, 0.5]).sinc_().toArray(); // [1, 0.6366]
   * ```
   */
  sinc_<Self extends TensorLike, Gate = unknown>(this: Floating<"sinc_", Self, Gate>): Self;

  /**
   * `log(x / (1 - x))` of each element, the inverse of `sigmoid`; NaN outside 0 to 1, unless there is `eps`.
   * Keeps the shape; integers and `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([0.5, 0.75]).logit().toArray(); // [0, 1.0986]
   * tensor([0]).logit({ eps: 0.01 }).toArray(); // [-4.5951]
   * ```
   */
  logit<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Self,
    options?: WithOutAnd<LogitOptions, "logit", FloatResult<Self, Gate>, Out>,
  ): FloatResult<Self, Gate>;

  /**
   * `logit` in place.
   *
   * @example
   * ```ts
   * tensor([0.5, 0.75]).logit_().toArray(); // [0, 1.0986]
   * ```
   */
  logit_<Self extends TensorLike, Gate = unknown>(
    this: Floating<"logit_", Self, Gate>,
    options?: LogitOptions,
  ): Self;

  /**
   * `log(exp(x) + exp(y))` of each pair, with no overflow on the way. Shapes broadcast and dtypes promote,
   * and one operand must be a float.
   *
   * @example
   * ```ts
   * tensor([0, 1000]).logaddexp(0).toArray(); // [0.6931, 1000]
   * ```
   */
  logaddexp<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"logaddexp", Self, Other>,
    options?: ArithmeticOptions<"logaddexp", Self, Other, Out>,
  ): ArithmeticResult<"logaddexp", Self, Other>;

  /**
   * `logaddexp` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([0, 1000]).logaddexp_(0).toArray(); // [0.6931, 1000]
   * ```
   */
  logaddexp_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"logaddexp_", Self, Other>,
  ): Self;

  /**
   * `x * log(y)` of each pair, and 0 where `x` is 0, unless `y` is NaN. Shapes broadcast; integers and `bool`
   * give float32.
   *
   * @example
   * ```ts
   * tensor([0, 2]).xlogy(tensor([0, 10])).toArray(); // [0, 4.6052]
   * ```
   */
  xlogy<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"xlogy", Self, Other>,
    options?: ArithmeticOptions<"xlogy", Self, Other, Out>,
  ): ArithmeticResult<"xlogy", Self, Other>;

  /**
   * `xlogy` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([0, 2]).xlogy_(tensor([0, 10])).toArray(); // [0, 4.6052]
   * ```
   */
  xlogy_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"xlogy_", Self, Other>,
  ): Self;
}

defineMethods<SpecialMethods>({
  exp2: special.exp2,
  exp2_: special.exp2_,
  log10: special.log10,
  log10_: special.log10_,
  erfc: special.erfc,
  erfc_: special.erfc_,
  erfinv: special.erfinv,
  erfinv_: special.erfinv_,
  lgamma: special.lgamma,
  lgamma_: special.lgamma_,
  digamma: special.digamma,
  digamma_: special.digamma_,
  sinc: special.sinc,
  sinc_: special.sinc_,
  logit: special.logit,
  logit_: special.logit_,
  logaddexp: special.logaddexp,
  logaddexp_: special.logaddexp_,
  xlogy: special.xlogy,
  xlogy_: special.xlogy_,
});
