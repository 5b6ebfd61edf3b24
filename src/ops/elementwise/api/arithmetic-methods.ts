import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import { clamp } from "../clamp.js";
import type {
  ArithmeticOptions,
  ArithmeticResult,
  Bound,
  Bounded,
  ClampBound,
  RightOperand,
  TensorOrNumber,
  WithOut,
} from "./signatures.js";
import * as arithmetic from "../arithmetic.js";
import * as power from "../power.js";

export interface ArithmeticMethods {
  /**
   * The elementwise sum. Shapes broadcast and dtypes promote. A number takes the tensor's dtype: an integer
   * tensor refuses a fraction or a value out of its range, and `bool` becomes float32.
   *
   * @example
   * ```ts
   * tensor([[1], [2]]).add(tensor([10, 20, 30])).toArray(); // [[11, 21, 31], [12, 22, 32]]
   * zeros([3, 1]).add(zeros([4])); // Tensor<[3, 4], "float32">
   * ```
   */
  add<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"add", Self, Other>,
    options?: ArithmeticOptions<"add", Self, Other, Out>,
  ): ArithmeticResult<"add", Self, Other>;

  /**
   * The elementwise difference. Shapes broadcast and dtypes promote. Between two tensors, neither may be
   * `bool`.
   *
   * @example
   * ```ts
   * tensor([5, 7]).sub(2).toArray(); // [3, 5]
   * ```
   */
  sub<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"sub", Self, Other>,
    options?: ArithmeticOptions<"sub", Self, Other, Out>,
  ): ArithmeticResult<"sub", Self, Other>;

  /**
   * The elementwise product. Shapes broadcast and dtypes promote. Integers wrap around.
   *
   * @example
   * ```ts
   * tensor([1, 2]).mul(tensor([[3], [4]])).toArray(); // [[3, 6], [4, 8]]
   * ```
   */
  mul<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"mul", Self, Other>,
    options?: ArithmeticOptions<"mul", Self, Other, Out>,
  ): ArithmeticResult<"mul", Self, Other>;

  /**
   * The elementwise quotient. Shapes broadcast and dtypes promote. Integers give float32; `floorDivide`
   * keeps them whole.
   *
   * @example
   * ```ts
   * tensor([2, 5], { dtype: "int32" }).div(2).toArray(); // [1, 2.5]
   * ```
   */
  div<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"div", Self, Other>,
    options?: ArithmeticOptions<"div", Self, Other, Out>,
  ): ArithmeticResult<"div", Self, Other>;

  /**
   * Each element raised to a power. Shapes broadcast and dtypes promote. Integers refuse a negative number
   * as exponent; negative exponents in a tensor give the result rounded toward zero.
   *
   * @example
   * ```ts
   * tensor([2, 3]).pow(2).toArray(); // [4, 9]
   * ```
   */
  pow<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"pow", Self, Other>,
    options?: ArithmeticOptions<"pow", Self, Other, Out>,
  ): ArithmeticResult<"pow", Self, Other>;

  /**
   * The remainder with the sign of the divisor, as Python's `%` gives and JavaScript's does not. Shapes
   * broadcast and dtypes promote. An integer divisor of zero throws a `RangeError`.
   *
   * @example
   * ```ts
   * tensor([7, -7]).remainder(3).toArray(); // [1, 2]
   * ```
   */
  remainder<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"remainder", Self, Other>,
    options?: ArithmeticOptions<"remainder", Self, Other, Out>,
  ): ArithmeticResult<"remainder", Self, Other>;

  /**
   * The quotient, rounded down. Shapes broadcast and dtypes promote. An integer divisor of zero throws a
   * `RangeError`. The gradient is zero, where PyTorch has none.
   *
   * @example
   * ```ts
   * tensor([7, -7]).floorDivide(2).toArray(); // [3, -4]
   * ```
   */
  floorDivide<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"floorDivide", Self, Other>,
    options?: ArithmeticOptions<"floorDivide", Self, Other, Out>,
  ): ArithmeticResult<"floorDivide", Self, Other>;

  /**
   * The larger of each pair of elements, or NaN if either is. Shapes broadcast and dtypes promote. A tie
   * splits the gradient evenly.
   *
   * @example
   * ```ts
   * tensor([1, 5]).maximum(3).toArray(); // [3, 5]
   * ```
   */
  maximum<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"maximum", Self, Other>,
    options?: ArithmeticOptions<"maximum", Self, Other, Out>,
  ): ArithmeticResult<"maximum", Self, Other>;

  /**
   * The smaller of each pair of elements, or NaN if either is. Shapes broadcast and dtypes promote. A tie
   * splits the gradient evenly.
   *
   * @example
   * ```ts
   * tensor([1, 5]).minimum(3).toArray(); // [1, 3]
   * ```
   */
  minimum<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"minimum", Self, Other>,
    options?: ArithmeticOptions<"minimum", Self, Other, Out>,
  ): ArithmeticResult<"minimum", Self, Other>;

  /**
   * Limits each element to the range from `min` to `max`. A bound is a number, a tensor that broadcasts and
   * promotes, or `null` for none. Where `min` exceeds `max`, the result is `max`.
   *
   * @example
   * ```ts
   * tensor([-2, 0.5, 2]).clamp(0, 1).toArray(); // [0, 0.5, 1]
   * tensor([-2, 2]).clamp(null, 1).toArray(); // [-2, 1]
   * ```
   */
  clamp<Self extends TensorLike, Min extends Bound, Max extends Bound, Out extends TensorLike = never>(
    this: Self,
    min: ClampBound<Self, Min>,
    max: ClampBound<Bounded<Self, Min>, Max>,
    options?: WithOut<"clamp", Bounded<Bounded<Self, Min>, Max>, Out>,
  ): Bounded<Bounded<Self, Min>, Max>;

  /**
   * Raises each element to at least `min`: a number, or a tensor that broadcasts and promotes.
   *
   * @example
   * ```ts
   * tensor([-2, 2]).clamp(0).toArray(); // [0, 2]
   * ```
   */
  clamp<Self extends TensorLike, Min extends TensorOrNumber>(
    this: Self,
    min: RightOperand<"clamp", Self, Min>,
  ): ArithmeticResult<"clamp", Self, Min>;

  /**
   * The larger of each pair. Unlike `maximum`, it passes over a NaN. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, NaN, 5]).fmax(3).toArray(); // [3, 3, 5]
   * ```
   */
  fmax<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"fmax", Self, Other>,
    options?: ArithmeticOptions<"fmax", Self, Other, Out>,
  ): ArithmeticResult<"fmax", Self, Other>;

  /**
   * The smaller of each pair. Unlike `minimum`, it passes over a NaN. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, NaN, 5]).fmin(3).toArray(); // [1, 3, 3]
   * ```
   */
  fmin<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"fmin", Self, Other>,
    options?: ArithmeticOptions<"fmin", Self, Other, Out>,
  ): ArithmeticResult<"fmin", Self, Other>;
}

defineMethods<ArithmeticMethods>({
  add: arithmetic.add,
  sub: arithmetic.sub,
  mul: arithmetic.mul,
  div: arithmetic.div,
  pow: power.pow,
  remainder: arithmetic.remainder,
  floorDivide: arithmetic.floorDivide,
  maximum: arithmetic.maximum,
  minimum: arithmetic.minimum,
  fmax: arithmetic.fmax,
  fmin: arithmetic.fmin,
  clamp,
});
