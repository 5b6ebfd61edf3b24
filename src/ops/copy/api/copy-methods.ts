import type { AxisList } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { BoxDType } from "../../../../types/core/dtype.js";
import type { Checked, Unchecked } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { DType } from "../../../../types/dtype.js";
import type { MapAlongRule, MappedSize } from "../../../../types/rules/copy/join.js";
import type { PadRule } from "../../../../types/rules/copy/pad.js";
import type { RepeatRule } from "../../../../types/rules/copy/repeat.js";
import type { CheckRollAxes, CheckShiftCount } from "../../../../types/rules/copy/roll.js";
import type { CheckMatrices } from "../../../../types/rules/copy/triangle.js";
import type { InsertAxis, ReplaceAxis } from "../../../../types/rules/core/axis.js";
import type { LooseSize, Several } from "../../../../types/rules/core/variadic.js";
import type { CheckElement, Scalar } from "../../../../types/rules/values/element.js";
import type { AxisOrUnknown } from "../../../../types/rules/view/select.js";
import type { Shape } from "../../../../types/shape.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { clone, contiguous, to } from "../copy.js";
import { mapAlong } from "../map-along.js";
import { pad } from "../pad.js";
import { repeat } from "../repeat.js";
import { roll } from "../roll.js";
import { tril, tril_, triu, triu_ } from "../triangle.js";

/** The options of `pad`. */
export interface PadOptions<Value = Scalar> {
  /**
   * What fills the margins: `value` (`"constant"`, the default), a mirror image without the edge (`"reflect"`),
   * the edge itself (`"replicate"`), or the other end of the axis (`"circular"`).
   */
  readonly mode?: "constant" | "reflect" | "replicate" | "circular" | undefined;
  /** The filling in constant mode. The default is 0. */
  readonly value?: Value | undefined;
}

export interface CopyMethods {
  /**
   * A copy with its own memory, through which gradients flow. It is always row-major, where PyTorch keeps the
   * strides of a permuted tensor.
   *
   * @example
   * ```ts
   * const x = zeros([2]);
   * x.clone().fill_(1); // Tensor<[2], "float32">
   * x.toArray(); // [0, 0]
   * ```
   */
  clone<Self extends TensorLike>(this: Self): Self;

  /**
   * The same values in row-major order: a view if they already are, and otherwise a copy.
   *
   * @example
   * ```ts
   * zeros([2, 3]).T.contiguous().view([6]); // Tensor<[6], "float32">
   * ```
   */
  contiguous<Self extends TensorLike>(this: Self): Self;

  /**
   * The same values in another dtype: a copy, or a view if the tensor already has that dtype.
   *
   * To an integer dtype, fractions truncate toward zero and values out of range wrap around. NaN and the
   * infinities give 0, where PyTorch's answer depends on the processor. To `bool`, anything but 0 is true.
   *
   * @example
   * ```ts
   * tensor([1.9, -1.9]).to("int32"); // Tensor<[2], "int32">
   * ```
   */
  to<Self extends TensorLike, Element extends DType>(
    this: Self,
    dtype: Element,
  ): Result<SizesOf<Self>, BoxDType<Element, Self>>;

  /**
   * Tiles copies of the tensor, as `np.tile` does: each size is multiplied by its count. There must be a
   * count for every axis, and spare ones make new leading axes. `expand` repeats a size of 1 without copying.
   *
   * @example
   * ```ts
   * zeros([2, 3]).repeat([4, 1, 2]); // Tensor<[4, 2, 6], "float32">
   * ```
   */
  repeat<Self extends TensorLike, const Counts extends Shape>(
    this: Self,
    counts: Checked<RepeatRule<SizesOf<Self>, Box<Counts, Self>>, Counts>,
  ): Result<RepeatRule<SizesOf<Self>, Box<Counts, Self>>, DTypeOf<Self>>;

  /** Does not compile: the counts go in one array, as in `repeat([2, 3])`. */
  repeat<Self, First extends number>(
    this: Self,
    first: LooseSize<"repeat", First, Self>,
    ...rest: Several
  ): Unchecked;

  /**
   * A copy shifted along each of `dims`, where what leaves one end comes back at the other. Without `dims`,
   * the elements shift in row-major order. The shape is unchanged.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).roll(1).toArray(); // [3, 1, 2]
   * zeros([2, 3]).roll([1, -1], [0, 1]); // Tensor<[2, 3], "float32">
   * ```
   */
  roll<
    Self extends TensorLike,
    const Shifts extends number | Shape,
    const Axes extends number | Shape | undefined = undefined,
  >(
    this: Self,
    shifts: Checked<CheckShiftCount<AxisList<Shifts, Self>, AxisList<Axes, Self>>, Shifts>,
    dims?: Checked<CheckRollAxes<SizesOf<Self>, AxisList<Axes, Self>>, Axes>,
  ): Self;

  /**
   * A copy with margins. As in PyTorch, `padding` holds a pair of amounts for each axis, *starting with the
   * last*: `[left, right, top, bottom]`. A negative amount crops. Every mode works on any axes, at any rank.
   *
   * A reflected margin must be narrower than its axis, and a circular one no wider; that is checked at run
   * time.
   *
   * @example
   * ```ts
   * zeros([2, 3]).pad([1, 1, 0, 4], { value: -1 }); // Tensor<[6, 5], "float32">
   * tensor([1, 2, 3]).pad([2, 0], { mode: "reflect" }).toArray(); // [3, 2, 1, 2, 3]
   * ```
   */
  pad<Self extends TensorLike, const Amounts extends Shape, Value extends Scalar = 0>(
    this: Self,
    padding: Checked<PadRule<SizesOf<Self>, Box<Amounts, Self>>, Amounts>,
    options?: Checked<CheckElement<"pad", Operand<Value, Self>, DTypeOf<Self>>, PadOptions<Value>>,
  ): Result<PadRule<SizesOf<Self>, Box<Amounts, Self>>, DTypeOf<Self>>;

  /**
   * A copy that keeps the lower triangle of the last two axes, with zeros elsewhere. `diagonal` moves its
   * edge: 0 (the default) is the main diagonal, and a positive one lies above it. The tensor needs at least 2
   * axes.
   *
   * @example
   * ```ts
   * ones([2, 2]).tril().toArray(); // [[1, 0], [1, 1]]
   * ```
   */
  tril<Self extends TensorLike>(
    this: Checked<CheckMatrices<"tril", SizesOf<Self>>, Self>,
    diagonal?: number,
  ): Self;

  /**
   * `tril` in place.
   *
   * @example
   * ```ts
   * ones([2, 2]).tril_(); // Tensor<[2, 2], "float32">
   * ```
   */
  tril_<Self extends TensorLike>(
    this: Checked<CheckMatrices<"tril_", SizesOf<Self>>, Self>,
    diagonal?: number,
  ): Self;

  /**
   * A copy that keeps the upper triangle of the last two axes, with zeros elsewhere. `diagonal` moves its
   * edge: 0 (the default) is the main diagonal, and a positive one lies above it. The tensor needs at least 2
   * axes.
   *
   * @example
   * ```ts
   * const future = ones([4, 4], { dtype: "bool" }).triu(1); // Tensor<[4, 4], "bool">
   * ```
   */
  triu<Self extends TensorLike>(
    this: Checked<CheckMatrices<"triu", SizesOf<Self>>, Self>,
    diagonal?: number,
  ): Self;

  /**
   * `triu` in place.
   *
   * @example
   * ```ts
   * ones([2, 2]).triu_(); // Tensor<[2, 2], "float32">
   * ```
   */
  triu_<Self extends TensorLike>(
    this: Checked<CheckMatrices<"triu_", SizesOf<Self>>, Self>,
    diagonal?: number,
  ): Self;

  /**
   * Calls `step` on each entry of axis `dim`, in order, and stacks the results along that axis. It is
   * `stack(x.unbind(dim).map(step), dim)`, but the axis keeps its size in the type. The axis cannot be empty.
   *
   * @example
   * ```ts
   * let state = zeros([2, 8]);
   * const inputs = randn([2, dim("time", 5), 8]);
   * inputs.mapAlong(1, (input) => (state = state.add(input).tanh())); // Tensor<[2, Dim<"time">, 8], "float32">
   * ```
   */
  mapAlong<Self extends TensorLike, Axis extends number, Each extends TensorLike>(
    this: Self,
    dim: Checked<MappedSize<SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
    step: (
      entry: Result<ReplaceAxis<"mapAlong", SizesOf<Self>, BoxSize<Axis, Self>, []>, DTypeOf<Self>>,
      index: number,
    ) => Checked<
      InsertAxis<"stack", SizesOf<Each>, AxisOrUnknown<SizesOf<Self>, BoxSize<Axis, Self>>, number>,
      Each
    >,
  ): Result<MapAlongRule<SizesOf<Self>, BoxSize<Axis, Self>, SizesOf<Each>>, DTypeOf<Each>>;
}

defineMethods<CopyMethods>({
  clone,
  contiguous,
  to,
  repeat: [repeat, "list"],
  roll,
  pad,
  tril: [tril, 1],
  tril_: [tril_, 1],
  triu: [triu, 1],
  triu_: [triu_, 1],
  mapAlong,
});
