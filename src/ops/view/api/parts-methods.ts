import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked, Fail } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckStart, NarrowRule } from "../../../../types/rules/view/narrow.js";
import type {
  AxisOrUnknown,
  NeedAnAxis,
  RealSizeAt,
  SelectRule,
} from "../../../../types/rules/view/select.js";
import type {
  BoxParts,
  ChunkRule,
  Leading,
  SplitRule,
  UnbindRule,
} from "../../../../types/rules/view/split.js";
import type { Shape } from "../../../../types/shape.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { chunk, narrow, select, split, unbind } from "../parts.js";

/** `Result` for each of a tuple or array of shapes. */
export type Results<Outcome, Element> = Outcome extends Fail
  ? Result<Outcome, Element>[]
  : Outcome extends Leading<infer Known, infer Any>
    ? Result<Any, Element>[] & { [Part in keyof Known & `${number}`]: Result<Known[Part], Element> }
    : { [Part in keyof Outcome]: Result<Outcome[Part], Element> };

export interface PartMethods {
  /**
   * A view of `length` entries of axis `dim`, from `start`, which may count from the end. The axis gets the
   * type of `length`, even a symbol. Unlike `slice`, it refuses a range that leaves the axis.
   *
   * @example
   * ```ts
   * zeros([4, 10]).narrow(1, 2, 3); // Tensor<[4, 3], "float32">
   * zeros([1024, 8]).narrow(0, 0, dim("time", 5)); // Tensor<[Dim<"time">, 8], "float32">
   * ```
   */
  narrow<Self extends TensorLike, Axis extends number, Start extends number, Length extends number>(
    this: Self,
    dim: Checked<RealSizeAt<"narrow", SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
    start: Checked<CheckStart<BoxSize<Start, Self>>, Start>,
    length: Checked<
      NarrowRule<SizesOf<Self>, BoxSize<Axis, Self>, BoxSize<Start, Self>, BoxSize<Length, Self>>,
      Length
    >,
  ): Result<
    NarrowRule<SizesOf<Self>, BoxSize<Axis, Self>, BoxSize<Start, Self>, BoxSize<Length, Self>>,
    DTypeOf<Self>
  >;

  /**
   * A view of one entry of axis `dim`, without that axis. A negative `index` counts from the end.
   *
   * @example
   * ```ts
   * zeros([2, 5, 8]).select(1, -1); // Tensor<[2, 8], "float32">
   * ```
   */
  select<Self extends TensorLike, Axis extends number, Index extends number>(
    this: Self,
    dim: Checked<RealSizeAt<"select", SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
    index: Checked<SelectRule<SizesOf<Self>, BoxSize<Axis, Self>, BoxSize<Index, Self>>, Index>,
  ): Result<SelectRule<SizesOf<Self>, BoxSize<Axis, Self>, BoxSize<Index, Self>>, DTypeOf<Self>>;

  /**
   * Views of consecutive parts of axis `dim` (0 by default). One size gives parts of that size, the last of
   * them perhaps smaller. A list gives each part's size, and must add up to the axis.
   *
   * The result is a tuple, or an array if the number of parts is unknown or above 32.
   *
   * @example
   * ```ts
   * const [query, key, value] = zeros([5, 24]).split(8, -1);
   * key; // Tensor<[5, 8], "float32">
   * zeros([10, 3]).split([8, 2])[1]; // Tensor<[2, 3], "float32">
   * ```
   */
  split<Self extends TensorLike, const Parts extends number | Shape>(
    this: Self,
    sizes: Checked<SplitRule<SizesOf<Self>, BoxParts<Parts, Self>, 0>, Parts>,
  ): Results<SplitRule<SizesOf<Self>, BoxParts<Parts, Self>, 0>, DTypeOf<Self>>;
  split<Self extends TensorLike, const Parts extends number | Shape, Axis extends number | undefined>(
    this: Self,
    sizes: Checked<
      SplitRule<SizesOf<Self>, BoxParts<Parts, Self>, AxisOrUnknown<SizesOf<Self>, AxisOr<0, Axis, Self>>>,
      Parts
    >,
    dim: Checked<RealSizeAt<"split", SizesOf<Self>, AxisOr<0, Axis, Self>>, Axis>,
  ): Results<SplitRule<SizesOf<Self>, BoxParts<Parts, Self>, AxisOr<0, Axis, Self>>, DTypeOf<Self>>;

  /**
   * Views of `count` equal parts of axis `dim` (0 by default). As in PyTorch, their size rounds up, so the
   * last may be smaller and there may be fewer than `count`. So the halves of a symbol are not one size: for that,
   * `unflatten` the axis to `[2, -1]`, and `unbind` it.
   *
   * The result is a tuple, or an array if the number of parts is unknown or above 32.
   *
   * @example
   * ```ts
   * const [first, second, last] = zeros([2, 8]).chunk(3, 1);
   * second; // Tensor<[2, 3], "float32">
   * last; // Tensor<[2, 2], "float32">
   * ```
   */
  chunk<Self extends TensorLike, Count extends number>(
    this: Self,
    count: Checked<ChunkRule<SizesOf<Self>, BoxSize<Count, Self>, 0>, Count>,
  ): Results<ChunkRule<SizesOf<Self>, BoxSize<Count, Self>, 0>, DTypeOf<Self>>;
  chunk<Self extends TensorLike, Count extends number, Axis extends number | undefined>(
    this: Self,
    count: Checked<
      ChunkRule<SizesOf<Self>, BoxSize<Count, Self>, AxisOrUnknown<SizesOf<Self>, AxisOr<0, Axis, Self>>>,
      Count
    >,
    dim: Checked<RealSizeAt<"chunk", SizesOf<Self>, AxisOr<0, Axis, Self>>, Axis>,
  ): Results<ChunkRule<SizesOf<Self>, BoxSize<Count, Self>, AxisOr<0, Axis, Self>>, DTypeOf<Self>>;

  /**
   * A view of each entry of axis `dim` (0 by default), without that axis.
   *
   * The result is a tuple, or an array if the size of the axis is unknown or above 32.
   *
   * @example
   * ```ts
   * const [xs, ys] = zeros([100, 2]).unbind(1);
   * ys; // Tensor<[100], "float32">
   * ```
   */
  unbind<Self extends TensorLike>(
    this: Checked<NeedAnAxis<"unbind", SizesOf<Self>>, Self>,
  ): Results<UnbindRule<SizesOf<Self>, 0>, DTypeOf<Self>>;
  unbind<Self extends TensorLike, Axis extends number | undefined>(
    this: Checked<NeedAnAxis<"unbind", SizesOf<Self>>, Self>,
    dim: Checked<RealSizeAt<"unbind", SizesOf<Self>, AxisOr<0, Axis, Self>>, Axis>,
  ): Results<UnbindRule<SizesOf<Self>, AxisOr<0, Axis, Self>>, DTypeOf<Self>>;
}

defineMethods<PartMethods>({ narrow, select, split: [split, 2], chunk: [chunk, 2], unbind: [unbind, 1] });
