import type { AxisList, AxisOr } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { Checked, Unchecked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { ResolveAxes, ResolveAxis } from "../../../../types/rules/core/axis.js";
import type { LooseAxis, Several } from "../../../../types/rules/core/variadic.js";
import type { CheckOffset, DiagonalRule, NeedTwoAxes } from "../../../../types/rules/view/diagonal.js";
import type { MovedimRule } from "../../../../types/rules/view/movedim.js";
import type { PermuteRule } from "../../../../types/rules/view/permute.js";
import type { AxisOrUnknown } from "../../../../types/rules/view/select.js";
import type { TransposeRule } from "../../../../types/rules/view/transpose.js";
import type { Shape } from "../../../../types/shape.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { AnyTensor, Result } from "../../../tensor/tensor.js";
import { defineGetters, defineMethods } from "../../seam.js";
import { diagonal, flip, matrixTranspose, movedim, permute, reverseAxes, transpose } from "../axes.js";

type Diagonal<Self, Offset = 0, Rows = 0, Columns = 1> = Result<
  DiagonalRule<SizesOf<Self>, AxisOr<0, Offset, Self>, AxisOr<0, Rows, Self>, AxisOr<1, Columns, Self>>,
  DTypeOf<Self>
>;

/** A repeated axis is reported on `dim1`, since `dim2` may be left out. */
type RowAxis<Self, Rows, Columns = 1> = Checked<
  DiagonalRule<
    SizesOf<Self>,
    0,
    AxisOr<0, Rows, Self>,
    AxisOrUnknown<SizesOf<Self>, AxisOr<1, Columns, Self>>
  >,
  Rows
>;

export interface AxisMethods {
  /**
   * A view with the axes in the order given, which must list each of them once.
   *
   * @example
   * ```ts
   * zeros([2, 4, 20]).permute([2, 0, 1]); // Tensor<[20, 2, 4], "float32">
   * ```
   */
  permute<Self extends TensorLike, const Axes extends Shape>(
    this: Self,
    dims: Checked<PermuteRule<SizesOf<Self>, Box<Axes, Self>>, Axes>,
  ): Result<PermuteRule<SizesOf<Self>, Box<Axes, Self>>, DTypeOf<Self>>;

  /** Does not compile: the axes go in one array, as in `permute([1, 0])`. */
  permute<Self, First extends number>(
    this: Self,
    first: LooseAxis<"permute", First, Self>,
    ...rest: Several
  ): Unchecked;

  /**
   * A view with two axes swapped.
   *
   * @example
   * ```ts
   * zeros([2, 5, 12, 64]).transpose(1, 2); // Tensor<[2, 12, 5, 64], "float32">
   * ```
   */
  transpose<Self extends TensorLike, First extends number, Second extends number>(
    this: Self,
    first: Checked<ResolveAxis<"transpose", SizesOf<Self>, BoxSize<First, Self>>, First>,
    second: Checked<ResolveAxis<"transpose", SizesOf<Self>, BoxSize<Second, Self>>, Second>,
  ): Result<TransposeRule<SizesOf<Self>, BoxSize<First, Self>, BoxSize<Second, Self>>, DTypeOf<Self>>;

  /**
   * A view with an axis, or each of a list of axes, moved to its destination. The others keep their order.
   *
   * @example
   * ```ts
   * zeros([8, 3, 32, 32]).movedim(1, -1); // Tensor<[8, 32, 32, 3], "float32">
   * zeros([2, 3, 4]).movedim([0, 1], [2, 0]); // Tensor<[3, 4, 2], "float32">
   * ```
   */
  movedim<
    Self extends TensorLike,
    const Source extends number | Shape,
    const Destination extends number | Shape,
  >(
    this: Self,
    source: Checked<ResolveAxes<"movedim", SizesOf<Self>, AxisList<Source, Self>>, Source>,
    destination: Checked<
      MovedimRule<SizesOf<Self>, AxisList<Source, Self>, AxisList<Destination, Self>>,
      Destination
    >,
  ): Result<MovedimRule<SizesOf<Self>, AxisList<Source, Self>, AxisList<Destination, Self>>, DTypeOf<Self>>;

  /**
   * The entries of an axis, or of each of a list of axes, in reverse order. The shape is unchanged.
   * Unlike PyTorch's, which copies, this is a view with negative strides: `clone()` it before writing to it.
   *
   * @example
   * ```ts
   * tensor([[1, 2], [3, 4]]).flip([0, 1]); // Tensor<[2, 2], "float32">
   * ```
   */
  flip<Self extends TensorLike, const Axes extends number | Shape>(
    this: Self,
    dims: Checked<ResolveAxes<"flip", SizesOf<Self>, AxisList<Axes, Self>>, Axes>,
  ): Self;

  /**
   * A view of the diagonal of axes `dim1` and `dim2` (0 and 1 by default). Both are dropped, and the diagonal
   * becomes the last axis. A positive `offset` is above the main diagonal, and a negative one below it.
   *
   * @example
   * ```ts
   * zeros([3, 4]).diagonal(); // Tensor<[3], "float32">
   * zeros([8, 3, 3]).diagonal(1, -2, -1); // Tensor<[8, 2], "float32">
   * ```
   */
  diagonal<Self extends TensorLike>(this: Checked<NeedTwoAxes<SizesOf<Self>>, Self>): Diagonal<Self>;
  diagonal<Self extends TensorLike, Offset extends number | undefined>(
    this: Checked<NeedTwoAxes<SizesOf<Self>>, Self>,
    offset: Checked<CheckOffset<AxisOr<0, Offset, Self>>, Offset>,
  ): Diagonal<Self, Offset>;
  diagonal<Self extends TensorLike, Offset extends number | undefined, Rows extends number | undefined>(
    this: Checked<NeedTwoAxes<SizesOf<Self>>, Self>,
    offset: Checked<CheckOffset<AxisOr<0, Offset, Self>>, Offset>,
    dim1: RowAxis<Self, Rows>,
  ): Diagonal<Self, Offset, Rows>;
  diagonal<
    Self extends TensorLike,
    Offset extends number | undefined,
    Rows extends number | undefined,
    Columns extends number | undefined,
  >(
    this: Checked<NeedTwoAxes<SizesOf<Self>>, Self>,
    offset: Checked<CheckOffset<AxisOr<0, Offset, Self>>, Offset>,
    dim1: RowAxis<Self, Rows, Columns>,
    dim2: Checked<ResolveAxis<"diagonal", SizesOf<Self>, AxisOr<1, Columns, Self>>, Columns>,
  ): Diagonal<Self, Offset, Rows, Columns>;
}

defineMethods<AxisMethods>({ permute: [permute, "list"], transpose, movedim, flip, diagonal: [diagonal, 3] });
defineGetters<Pick<AnyTensor, "T" | "mT">>({ T: reverseAxes, mT: matrixTranspose });
