import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { BoxIndices, CheckedIndices, SliceIndex, SliceRule } from "../../../../types/parse/slice.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { slice } from "../slice.js";

export interface SliceMethods {
  /**
   * A view of part of the tensor, as Python's `x[0, 1:3]` is. Each argument meets the next axis:
   *
   * - a number picks one entry and drops the axis; a negative one counts from the end;
   * - `"start:stop:step"` takes a range. Any part may be left out, and the bounds are clamped;
   * - `"..."` stands for all the axes that are not mentioned;
   * - `null` adds an axis of size 1.
   *
   * A range of a symbol gives a formula that clamps too, such as `Drop<T, 1>` or `Min<T, 8>`; `narrow` is exact. A
   * template may hold sizes, as in `${past}:`, but a part typed `number` gives an unknown size. Unlike in PyTorch, a
   * step may be negative.
   *
   * @example
   * ```ts
   * const x = zeros([4, 5, 6]);
   * x.slice(0); // Tensor<[5, 6], "float32">
   * x.slice(":", "1:3"); // Tensor<[4, 2, 6], "float32">
   * x.slice("...", null, "::-2"); // Tensor<[4, 5, 1, 3], "float32">
   * x.slice(`:${Math.round(2.4)}`); // Tensor<[number, 5, 6], "float32">
   * x.slice(":", 0).fill_(4); // writes to x
   * ```
   */
  slice<Self extends TensorLike, const Indices extends readonly SliceIndex[]>(
    this: Self,
    ...indices: CheckedIndices<SliceRule<SizesOf<Self>, BoxIndices<Indices, Self>>, Indices>
  ): Result<SliceRule<SizesOf<Self>, BoxIndices<Indices, Self>>, DTypeOf<Self>>;
}

defineMethods<SliceMethods>({ slice: [slice, Infinity] });
