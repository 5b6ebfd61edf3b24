import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import { allclose, equal, isclose, type Tolerance } from "../closeness.js";
import { nanToNum, type NanToNumOptions } from "../nan-to-num.js";
import type { Compared, CompareResult, MaskOf } from "./signatures.js";
import * as compare from "../compare.js";

export interface LogicMethods {
  /**
   * Whether both elements of each pair are true, as `bool`. Shapes broadcast, and anything but 0 is true.
   *
   * @example
   * ```ts
   * tensor([true, true, false]).logicalAnd(tensor([true, false, false])).toArray(); // [true, false, false]
   * ```
   */
  logicalAnd<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Compared<"logicalAnd", Self, Other>,
  ): CompareResult<"logicalAnd", Self, Other>;

  /**
   * Whether either element of each pair is true, as `bool`. Shapes broadcast, and anything but 0 is true.
   *
   * @example
   * ```ts
   * tensor([true, true, false]).logicalOr(tensor([true, false, false])).toArray(); // [true, true, false]
   * ```
   */
  logicalOr<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Compared<"logicalOr", Self, Other>,
  ): CompareResult<"logicalOr", Self, Other>;

  /**
   * Whether just one element of each pair is true, as `bool`. Shapes broadcast, and anything but 0 is true.
   *
   * @example
   * ```ts
   * tensor([true, true, false]).logicalXor(tensor([true, false, false])).toArray(); // [false, true, false]
   * ```
   */
  logicalXor<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Compared<"logicalXor", Self, Other>,
  ): CompareResult<"logicalXor", Self, Other>;

  /**
   * Whether each element is false or 0, as `bool` in the same shape.
   *
   * @example
   * ```ts
   * tensor([true, false]).logicalNot().toArray(); // [false, true]
   * ```
   */
  logicalNot<Self extends TensorLike>(this: Self): MaskOf<Self>;

  /**
   * Whether each element is NaN, as `bool` in the same shape.
   *
   * @example
   * ```ts
   * tensor([1, NaN, Infinity]).isnan().toArray(); // [false, true, false]
   * ```
   */
  isnan<Self extends TensorLike>(this: Self): MaskOf<Self>;

  /**
   * Whether each element is infinite, as `bool` in the same shape.
   *
   * @example
   * ```ts
   * tensor([1, NaN, Infinity]).isinf().toArray(); // [false, false, true]
   * ```
   */
  isinf<Self extends TensorLike>(this: Self): MaskOf<Self>;

  /**
   * Whether each element is neither infinite nor NaN, as `bool` in the same shape.
   *
   * @example
   * ```ts
   * tensor([1, NaN, Infinity]).isfinite().toArray(); // [true, false, false]
   * ```
   */
  isfinite<Self extends TensorLike>(this: Self): MaskOf<Self>;

  /**
   * Replaces NaN and the infinities with numbers. Keeps the shape and dtype.
   *
   * @example
   * ```ts
   * tensor([NaN, Infinity, 2]).nanToNum({ posinf: 9 }).toArray(); // [0, 9, 2]
   * ```
   */
  nanToNum<Self extends TensorLike>(this: Self, options?: NanToNumOptions): Self;

  /**
   * Whether two tensors have the same shape and the same values. Their dtypes may differ. NaN equals
   * nothing.
   *
   * @example
   * ```ts
   * tensor([1, 2]).equal(tensor([1, 2])); // true
   * ```
   */
  equal(other: TensorLike): boolean;

  /**
   * Whether `|this - other| <= atol + rtol * |other|` for each element, as `bool`. Shapes broadcast. Unlike
   * in PyTorch, the dtypes may differ.
   *
   * @example
   * ```ts
   * tensor([1, 2]).isclose(tensor([1, 2.01])).toArray(); // [true, false]
   * ```
   */
  isclose<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Compared<"isclose", Self, Other>,
    options?: Tolerance,
  ): CompareResult<"isclose", Self, Other>;

  /**
   * Whether `isclose` holds for every element. Shapes broadcast.
   *
   * @example
   * ```ts
   * tensor([1, 2]).allclose(tensor([1, 2.01]), { atol: 0.1 }); // true
   * ```
   */
  allclose<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Compared<"allclose", Self, Other>,
    options?: Tolerance,
  ): boolean;
}

defineMethods<LogicMethods>({
  logicalAnd: compare.logicalAnd,
  logicalOr: compare.logicalOr,
  logicalXor: compare.logicalXor,
  logicalNot: compare.logicalNot,
  isnan: compare.isnan,
  isinf: compare.isinf,
  isfinite: compare.isfinite,
  nanToNum,
  equal,
  isclose,
  allclose,
});
