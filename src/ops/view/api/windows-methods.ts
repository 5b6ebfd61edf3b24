import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { AxisOrUnknown, CheckAtLeast, RealSizeAt } from "../../../../types/rules/view/select.js";
import type { BoxParts } from "../../../../types/rules/view/split.js";
import type { TensorSplitRule } from "../../../../types/rules/view/tensor-split.js";
import type { UnfoldRule } from "../../../../types/rules/view/windows.js";
import type { Shape } from "../../../../types/shape.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { tensorSplit } from "../parts.js";
import { unfold } from "../windows.js";
import type { Results } from "./parts-methods.js";

export interface WindowMethods {
  /**
   * Every window of `size` entries along an axis, `step` apart. That axis counts the windows, `(n - size) /
   * step + 1` rounded down, and a new last axis runs along each. It is a view, unless the windows overlap.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3, 4]).unfold(0, 2, 1).toArray(); // [[1, 2], [2, 3], [3, 4]]
   * zeros([8, 100]).unfold(1, 20, 10); // Tensor<[8, 9, 20], "float32">
   * ```
   */
  unfold<Self extends TensorLike, Axis extends number, Length extends number, Step extends number>(
    this: Self,
    dim: Checked<RealSizeAt<"unfold", SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
    size: Checked<UnfoldRule<SizesOf<Self>, BoxSize<Axis, Self>, BoxSize<Length, Self>, number>, Length>,
    step: Checked<CheckAtLeast<"unfold", "the step", BoxSize<Step, Self>, 1>, Step>,
  ): Result<
    UnfoldRule<SizesOf<Self>, BoxSize<Axis, Self>, BoxSize<Length, Self>, BoxSize<Step, Self>>,
    DTypeOf<Self>
  >;

  /**
   * Views of exactly so many parts of the first axis, the earlier ones longer by 1 if it does not divide; or
   * of the parts between cuts at a list of indices.
   *
   * @example
   * ```ts
   * const [first, , last] = zeros([7]).tensorSplit(3);
   * first; // Tensor<[3], "float32">
   * last; // Tensor<[2], "float32">
   * ```
   */
  tensorSplit<Self extends TensorLike, const Parts extends number | Shape>(
    this: Self,
    countOrIndices: Checked<TensorSplitRule<SizesOf<Self>, BoxParts<Parts, Self>, 0>, Parts>,
  ): Results<TensorSplitRule<SizesOf<Self>, BoxParts<Parts, Self>, 0>, DTypeOf<Self>>;

  /**
   * The same along an axis.
   *
   * @example
   * ```ts
   * zeros([4, 10]).tensorSplit([2, 7], 1)[1]; // Tensor<[4, 5], "float32">
   * ```
   */
  tensorSplit<Self extends TensorLike, const Parts extends number | Shape, Axis extends number | undefined>(
    this: Self,
    countOrIndices: Checked<
      TensorSplitRule<
        SizesOf<Self>,
        BoxParts<Parts, Self>,
        AxisOrUnknown<SizesOf<Self>, AxisOr<0, Axis, Self>>
      >,
      Parts
    >,
    dim: Checked<RealSizeAt<"tensorSplit", SizesOf<Self>, AxisOr<0, Axis, Self>>, Axis>,
  ): Results<TensorSplitRule<SizesOf<Self>, BoxParts<Parts, Self>, AxisOr<0, Axis, Self>>, DTypeOf<Self>>;
}

defineMethods<WindowMethods>({ unfold, tensorSplit: [tensorSplit, 2] });
