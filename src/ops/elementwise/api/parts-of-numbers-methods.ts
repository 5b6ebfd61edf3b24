import type { DTypeOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { DType, FloatDType } from "../../../../types/dtype.js";
import type { NeedBits, NeedFloat } from "../../../../types/rules/core/dtype-needs.js";
import { defineMethods } from "../../seam.js";
import type {
  ArithmeticOptions,
  ArithmeticResult,
  InPlaceOperand,
  MaskOf,
  Refusing,
  RightOperand,
  TensorOrNumber,
  WithOut,
} from "./signatures.js";

import * as parts from "../parts-of-numbers.js";

export interface PartsOfNumbersMethods {
  /**
   * What `trunc` leaves of each float, with its sign. Keeps the shape and the dtype.
   *
   * @example
   * ```ts
   * tensor([1.5, -2.25]).frac().toArray(); // [0.5, -0.25]
   * ```
   */
  frac<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Refusing<Self, Exclude<DType, FloatDType>, NeedFloat<"frac", DTypeOf<Self>>, Gate>,
    options?: WithOut<"frac", Self, Out>,
  ): Self;

  /**
   * `frac` in place.
   *
   * @example
   * ```ts
   * tensor([1.5, -2.25]).frac_().toArray(); // [0.5, -0.25]
   * ```
   */
  frac_<Self extends TensorLike, Gate = unknown>(
    this: Refusing<Self, Exclude<DType, FloatDType>, NeedFloat<"frac_", DTypeOf<Self>>, Gate>,
  ): Self;

  /**
   * The remainder of each division, with the sign of the dividend, as `%` gives it; `remainder` has that of
   * the divisor. Shapes broadcast and dtypes promote. An integer divisor of 0 is a `RangeError`.
   *
   * @example
   * ```ts
   * tensor([-7, 7]).fmod(3).toArray(); // [-1, 1]
   * ```
   */
  fmod<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"fmod", Self, Other>,
    options?: ArithmeticOptions<"fmod", Self, Other, Out>,
  ): ArithmeticResult<"fmod", Self, Other>;

  /**
   * `fmod` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([-7, 7]).fmod_(3).toArray(); // [-1, 1]
   * ```
   */
  fmod_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"fmod_", Self, Other>,
  ): Self;

  /**
   * The magnitude of each element of this tensor, with the sign of `other`. Shapes broadcast; integers and
   * `bool` give float32.
   *
   * @example
   * ```ts
   * tensor([1, -2]).copysign(tensor([-1, 1])).toArray(); // [-1, 2]
   * ```
   */
  copysign<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"copysign", Self, Other>,
    options?: ArithmeticOptions<"copysign", Self, Other, Out>,
  ): ArithmeticResult<"copysign", Self, Other>;

  /**
   * `copysign` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1, -2]).copysign_(tensor([-1, 1])).toArray(); // [-1, 2]
   * ```
   */
  copysign_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"copysign_", Self, Other>,
  ): Self;

  /**
   * Whether each element is negative or -0, as `bool` in the same shape.
   *
   * @example
   * ```ts
   * tensor([-1, -0, 0, 1]).signbit().toArray(); // [true, true, false, false]
   * ```
   */
  signbit<Self extends TensorLike>(this: Self): MaskOf<Self>;

  /**
   * Each element with all its bits flipped, which for `bool` is `logicalNot`. Keeps the shape and the dtype,
   * and floats are refused.
   *
   * @example
   * ```ts
   * tensor([0n, 5n]).bitwiseNot().toArray(); // [-1, -6]
   * ```
   */
  bitwiseNot<Self extends TensorLike, Out extends TensorLike = never, Gate = unknown>(
    this: Refusing<Self, FloatDType, NeedBits<"bitwiseNot", DTypeOf<Self>>, Gate>,
    options?: WithOut<"bitwiseNot", Self, Out>,
  ): Self;

  /**
   * `bitwiseNot` in place.
   *
   * @example
   * ```ts
   * tensor([0n, 5n]).bitwiseNot_().toArray(); // [-1, -6]
   * ```
   */
  bitwiseNot_<Self extends TensorLike, Gate = unknown>(
    this: Refusing<Self, FloatDType, NeedBits<"bitwiseNot_", DTypeOf<Self>>, Gate>,
  ): Self;

  /**
   * The bits that are set in both elements of each pair. Shapes broadcast and dtypes promote, and floats are
   * refused.
   *
   * @example
   * ```ts
   * tensor([12n, 5n]).bitwiseAnd(6).toArray(); // [4, 4]
   * ```
   */
  bitwiseAnd<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"bitwiseAnd", Self, Other>,
    options?: ArithmeticOptions<"bitwiseAnd", Self, Other, Out>,
  ): ArithmeticResult<"bitwiseAnd", Self, Other>;

  /**
   * `bitwiseAnd` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([12n, 5n]).bitwiseAnd_(6).toArray(); // [4, 4]
   * ```
   */
  bitwiseAnd_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"bitwiseAnd_", Self, Other>,
  ): Self;

  /**
   * The bits that are set in either element of each pair. Shapes broadcast and dtypes promote, and floats are
   * refused.
   *
   * @example
   * ```ts
   * tensor([12n, 5n]).bitwiseOr(6).toArray(); // [14, 7]
   * ```
   */
  bitwiseOr<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"bitwiseOr", Self, Other>,
    options?: ArithmeticOptions<"bitwiseOr", Self, Other, Out>,
  ): ArithmeticResult<"bitwiseOr", Self, Other>;

  /**
   * `bitwiseOr` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([12n, 5n]).bitwiseOr_(6).toArray(); // [14, 7]
   * ```
   */
  bitwiseOr_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"bitwiseOr_", Self, Other>,
  ): Self;

  /**
   * The bits that are set in just one element of each pair. Shapes broadcast and dtypes promote, and floats
   * are refused.
   *
   * @example
   * ```ts
   * tensor([12n, 5n]).bitwiseXor(6).toArray(); // [10, 3]
   * ```
   */
  bitwiseXor<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"bitwiseXor", Self, Other>,
    options?: ArithmeticOptions<"bitwiseXor", Self, Other, Out>,
  ): ArithmeticResult<"bitwiseXor", Self, Other>;

  /**
   * `bitwiseXor` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([12n, 5n]).bitwiseXor_(6).toArray(); // [10, 3]
   * ```
   */
  bitwiseXor_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"bitwiseXor_", Self, Other>,
  ): Self;

  /**
   * Each integer of this tensor shifted left by `other` bits. A count that is negative, or the dtype's width
   * or more, gives 0. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1n, 3n]).bitwiseLeftShift(2).toArray(); // [4, 12]
   * ```
   */
  bitwiseLeftShift<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"bitwiseLeftShift", Self, Other>,
    options?: ArithmeticOptions<"bitwiseLeftShift", Self, Other, Out>,
  ): ArithmeticResult<"bitwiseLeftShift", Self, Other>;

  /**
   * `bitwiseLeftShift` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1n, 3n]).bitwiseLeftShift_(2).toArray(); // [4, 12]
   * ```
   */
  bitwiseLeftShift_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"bitwiseLeftShift_", Self, Other>,
  ): Self;

  /**
   * Each integer of this tensor shifted right by `other` bits, keeping its sign. A count that is negative, or
   * the dtype's width or more, gives 0 or -1. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([12n, -12n]).bitwiseRightShift(2).toArray(); // [3, -3]
   * ```
   */
  bitwiseRightShift<Self extends TensorLike, Other extends TensorOrNumber, Out extends TensorLike = never>(
    this: Self,
    other: RightOperand<"bitwiseRightShift", Self, Other>,
    options?: ArithmeticOptions<"bitwiseRightShift", Self, Other, Out>,
  ): ArithmeticResult<"bitwiseRightShift", Self, Other>;

  /**
   * `bitwiseRightShift` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([12n, -12n]).bitwiseRightShift_(2).toArray(); // [3, -3]
   * ```
   */
  bitwiseRightShift_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"bitwiseRightShift_", Self, Other>,
  ): Self;
}

defineMethods<PartsOfNumbersMethods>({
  frac: parts.frac,
  frac_: parts.frac_,
  fmod: parts.fmod,
  fmod_: parts.fmod_,
  copysign: parts.copysign,
  copysign_: parts.copysign_,
  bitwiseNot: parts.bitwiseNot,
  bitwiseNot_: parts.bitwiseNot_,
  bitwiseAnd: parts.bitwiseAnd,
  bitwiseAnd_: parts.bitwiseAnd_,
  bitwiseOr: parts.bitwiseOr,
  bitwiseOr_: parts.bitwiseOr_,
  bitwiseXor: parts.bitwiseXor,
  bitwiseXor_: parts.bitwiseXor_,
  bitwiseLeftShift: parts.bitwiseLeftShift,
  bitwiseLeftShift_: parts.bitwiseLeftShift_,
  bitwiseRightShift: parts.bitwiseRightShift,
  bitwiseRightShift_: parts.bitwiseRightShift_,
  signbit: parts.signbit,
});
