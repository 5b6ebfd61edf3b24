import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { BroadcastToRule } from "../../../../types/rules/core/broadcast.js";
import type { CheckFillValue } from "../../../../types/rules/core/destination.js";
import type { CheckElement } from "../../../../types/rules/values/element.js";
import { defineMethods } from "../../seam.js";
import {
  add_,
  div_,
  floorDivide_,
  fmax_,
  fmin_,
  maximum_,
  minimum_,
  mul_,
  remainder_,
  sub_,
} from "../arithmetic.js";
import { clamp_ } from "../clamp.js";
import { nanToNum_, type NanToNumOptions } from "../nan-to-num.js";
import { copy_, fill_, zero_ } from "../overwrite.js";
import { pow_ } from "../power.js";
import type { InPlaceMathMethods } from "./in-place-math-methods.js";
import type {
  Bound,
  Comparable,
  InPlaceBound,
  InPlaceOperand,
  OperandSizes,
  TensorOrNumber,
} from "./signatures.js";
import "./in-place-math-methods.js";

export interface InPlaceMethods extends InPlaceMathMethods {
  /**
   * Sets every element to a number, or to the value of a rank-0 tensor, and returns this tensor. Unlike in
   * PyTorch, an integer dtype refuses a fraction, and an expanded view is refused.
   *
   * @example
   * ```ts
   * const x = zeros([2, 2]);
   * x.slice(":", 0).fill_(4);
   * x.toArray(); // [[4, 0], [4, 0]]
   * ```
   */
  fill_<Self extends TensorLike, Value extends Comparable>(
    this: Self,
    value: Checked<
      | CheckFillValue<"fill_", OperandSizes<Value, Self>, "copy_">
      | CheckElement<"fill_", Operand<Value, Self>, DTypeOf<Self>>,
      Value
    >,
  ): Self;

  /**
   * Sets every element to 0, and returns this tensor.
   *
   * @example
   * ```ts
   * ones([2]).zero_().toArray(); // [0, 0]
   * ```
   */
  zero_<Self extends TensorLike>(this: Self): Self;

  /**
   * Overwrites this tensor with `source`, and returns it. The source must broadcast to its shape, may
   * overlap it, and is converted as by `to`.
   *
   * @example
   * ```ts
   * zeros([2, 2]).copy_(tensor([1, 2])).toArray(); // [[1, 2], [1, 2]]
   * ```
   */
  copy_<Self extends TensorLike, Source extends TensorLike>(
    this: Self,
    source: Checked<BroadcastToRule<"copy_", SizesOf<Source>, SizesOf<Self>>, Source>,
  ): Self;

  /**
   * `add` in place. The operand must broadcast to this tensor's shape, and may overlap it. A wider result is
   * narrowed to this tensor's dtype, but never from float to integer. An expanded view is refused, and so is
   * a leaf that requires a gradient, outside `noGrad`.
   *
   * @example
   * ```ts
   * const a = tensor([[1, 2], [3, 4]]);
   * a.add_(a.T).toArray(); // [[2, 5], [5, 8]]
   * ```
   */
  add_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"add_", Self, Other>,
  ): Self;

  /**
   * `sub` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).sub_(2).toArray(); // [5, -9]
   * ```
   */
  sub_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"sub_", Self, Other>,
  ): Self;

  /**
   * `mul` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).mul_(2).toArray(); // [14, -14]
   * ```
   */
  mul_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"mul_", Self, Other>,
  ): Self;

  /**
   * `div` in place, on a float tensor. The operand must broadcast to this tensor's shape, and may overlap
   * it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).div_(2).toArray(); // [3.5, -3.5]
   * ```
   */
  div_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"div_", Self, Other>,
  ): Self;

  /**
   * `pow` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).pow_(2).toArray(); // [49, 49]
   * ```
   */
  pow_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"pow_", Self, Other>,
  ): Self;

  /**
   * `remainder` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).remainder_(2).toArray(); // [1, 1]
   * ```
   */
  remainder_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"remainder_", Self, Other>,
  ): Self;

  /**
   * `floorDivide` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).floorDivide_(2).toArray(); // [3, -4]
   * ```
   */
  floorDivide_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"floorDivide_", Self, Other>,
  ): Self;

  /**
   * `maximum` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).maximum_(2).toArray(); // [7, 2]
   * ```
   */
  maximum_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"maximum_", Self, Other>,
  ): Self;

  /**
   * `minimum` in place. The operand must broadcast to this tensor's shape, and may overlap it.
   *
   * @example
   * ```ts
   * tensor([7, -7]).minimum_(2).toArray(); // [2, -7]
   * ```
   */
  minimum_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"minimum_", Self, Other>,
  ): Self;

  /**
   * `clamp` in place. The bounds must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([-2, 2]).clamp_(0, 1).toArray(); // [0, 1]
   * ```
   */
  clamp_<Self extends TensorLike, Min extends Bound, Max extends Bound = undefined>(
    this: Self,
    min: InPlaceBound<Self, Min>,
    max?: InPlaceBound<Self, Max>,
  ): Self;

  /**
   * `nanToNum` in place.
   *
   * @example
   * ```ts
   * tensor([NaN, 2]).nanToNum_().toArray(); // [0, 2]
   * ```
   */
  nanToNum_<Self extends TensorLike>(this: Self, options?: NanToNumOptions): Self;

  /**
   * `fmax` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1, NaN, 5]).fmax_(3).toArray(); // [3, 3, 5]
   * ```
   */
  fmax_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"fmax_", Self, Other>,
  ): Self;

  /**
   * `fmin` in place. The operand must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1, NaN, 5]).fmin_(3).toArray(); // [1, 3, 3]
   * ```
   */
  fmin_<Self extends TensorLike, Other extends TensorOrNumber>(
    this: Self,
    other: InPlaceOperand<"fmin_", Self, Other>,
  ): Self;
}

defineMethods<Omit<InPlaceMethods, keyof InPlaceMathMethods>>({
  fill_,
  zero_,
  copy_,
  add_,
  sub_,
  mul_,
  div_,
  pow_,
  remainder_,
  floorDivide_,
  maximum_,
  minimum_,
  fmax_,
  fmin_,
  clamp_,
  nanToNum_,
});
