import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { Checked, Unchecked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { LooseSize, Several } from "../../../../types/rules/core/variadic.js";
import type { ExpandRule } from "../../../../types/rules/view/expand.js";
import type { FlattenRule } from "../../../../types/rules/view/flatten.js";
import type { ReshapeRule } from "../../../../types/rules/view/reshape.js";
import type { RealSizeAt } from "../../../../types/rules/view/select.js";
import type { SqueezeAllRule, SqueezeRule } from "../../../../types/rules/view/squeeze.js";
import type { UnflattenRule } from "../../../../types/rules/view/unflatten.js";
import type { UnsqueezeRule } from "../../../../types/rules/view/unsqueeze.js";
import type { Shape } from "../../../../types/shape.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import {
  broadcastTo,
  expand,
  expandAs,
  expandDims,
  flatten,
  reshape,
  reshapeAs,
  squeeze,
  unflatten,
  unsqueeze,
  view,
  viewAs,
} from "../reshape.js";

type Flattened<Self, Start = 0, End = -1> = FlattenRule<
  SizesOf<Self>,
  AxisOr<0, Start, Self>,
  AxisOr<-1, End, Self>
>;

export interface ReshapeMethods {
  /**
   * The same elements, in row-major order, under a shape that holds as many. One size may be -1, and is worked
   * out: of symbols, as a `Div`. The result is a view if the strides allow it, and otherwise a copy.
   *
   * @example
   * ```ts
   * zeros([2, 4, 20]).reshape([-1, 20]); // Tensor<[8, 20], "float32">
   * ```
   */
  reshape<Self extends TensorLike, const Target extends Shape>(
    this: Self,
    shape: Checked<ReshapeRule<"reshape", SizesOf<Self>, Box<Target, Self>>, Target>,
  ): Result<ReshapeRule<"reshape", SizesOf<Self>, Box<Target, Self>>, DTypeOf<Self>>;

  /** Does not compile: the sizes go in one array, as in `reshape([2, 3])`. */
  reshape<Self, First extends number>(
    this: Self,
    first: LooseSize<"reshape", First, Self>,
    ...rest: Several
  ): Unchecked;

  /**
   * `reshape` that never copies. Strides are not part of the type, so where a copy would be needed, as after
   * some transposes, it compiles and throws a `ShapeError`.
   *
   * @example
   * ```ts
   * zeros([2, 6]).view([2, 3, -1]); // Tensor<[2, 3, 2], "float32">
   * ```
   */
  view<Self extends TensorLike, const Target extends Shape>(
    this: Self,
    shape: Checked<ReshapeRule<"view", SizesOf<Self>, Box<Target, Self>>, Target>,
  ): Result<ReshapeRule<"view", SizesOf<Self>, Box<Target, Self>>, DTypeOf<Self>>;

  /** Does not compile: the sizes go in one array, as in `view([2, 3])`. */
  view<Self, First extends number>(
    this: Self,
    first: LooseSize<"view", First, Self>,
    ...rest: Several
  ): Unchecked;

  /**
   * Merges the axes from `start` to `end`, inclusive, into one; by default, all of them. Symbols merge into
   * `Times`. Like `reshape`, it copies only if it must.
   *
   * @example
   * ```ts
   * zeros([8, 3, 4, 4]).flatten(1); // Tensor<[8, 48], "float32">
   * zeros([8, 3, 4, 4]).flatten(0, 1); // Tensor<[24, 4, 4], "float32">
   * ```
   */
  flatten<Self extends TensorLike>(this: Self): Result<Flattened<Self>, DTypeOf<Self>>;
  flatten<Self extends TensorLike, Start extends number | undefined>(
    this: Self,
    start: Checked<Flattened<Self, Start>, Start>,
  ): Result<Flattened<Self, Start>, DTypeOf<Self>>;
  flatten<Self extends TensorLike, Start extends number | undefined, End extends number | undefined>(
    this: Self,
    start: Checked<Flattened<Self, Start>, Start>,
    end: Checked<Flattened<Self, Start, End>, End>,
  ): Result<Flattened<Self, Start, End>, DTypeOf<Self>>;

  /**
   * A view with axis `dim` split into `sizes`, whose product must be its size. One of them may be -1.
   *
   * @example
   * ```ts
   * zeros([5, 768]).unflatten(-1, [12, -1]); // Tensor<[5, 12, 64], "float32">
   * ```
   */
  unflatten<Self extends TensorLike, Axis extends number, const Parts extends Shape>(
    this: Self,
    dim: Checked<RealSizeAt<"unflatten", SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
    sizes: Checked<UnflattenRule<SizesOf<Self>, BoxSize<Axis, Self>, Box<Parts, Self>>, Parts>,
  ): Result<UnflattenRule<SizesOf<Self>, BoxSize<Axis, Self>, Box<Parts, Self>>, DTypeOf<Self>>;

  /**
   * A view without any axis of size 1. A symbol or an unknown size may be 1, and so leaves the rank unknown.
   *
   * @example
   * ```ts
   * zeros([2, 1, 3, 1]).squeeze(); // Tensor<[2, 3], "float32">
   * ```
   */
  squeeze<Self extends TensorLike>(this: Self): Result<SqueezeAllRule<SizesOf<Self>>, DTypeOf<Self>>;

  /**
   * A view without axis `dim`, which must have size 1. PyTorch lets any other size pass unchanged.
   *
   * @example
   * ```ts
   * zeros([2, 1, 3, 1]).squeeze(1); // Tensor<[2, 3, 1], "float32">
   * ```
   */
  squeeze<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: Checked<SqueezeRule<SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
  ): Result<SqueezeRule<SizesOf<Self>, BoxSize<Axis, Self>>, DTypeOf<Self>>;

  /**
   * A view with a new axis of size 1 at position `dim` of the result.
   *
   * @example
   * ```ts
   * zeros([4]).unsqueeze(0); // Tensor<[1, 4], "float32">
   * zeros([4]).unsqueeze(-1); // Tensor<[4, 1], "float32">
   * ```
   */
  unsqueeze<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: Checked<UnsqueezeRule<"unsqueeze", SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
  ): Result<UnsqueezeRule<"unsqueeze", SizesOf<Self>, BoxSize<Axis, Self>>, DTypeOf<Self>>;

  /**
   * `unsqueeze`, under its name in NumPy and TensorFlow.
   *
   * @example
   * ```ts
   * zeros([2, 3]).expandDims(1); // Tensor<[2, 1, 3], "float32">
   * ```
   */
  expandDims<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: Checked<UnsqueezeRule<"expandDims", SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
  ): Result<UnsqueezeRule<"expandDims", SizesOf<Self>, BoxSize<Axis, Self>>, DTypeOf<Self>>;

  /**
   * A view in which axes of size 1 grow, and new axes are added in front. -1 keeps a size. The repeated
   * entries share their memory, so writing to such a view is refused.
   *
   * @example
   * ```ts
   * zeros([3, 1]).expand([2, -1, 4]); // Tensor<[2, 3, 4], "float32">
   * ```
   */
  expand<Self extends TensorLike, const Target extends Shape>(
    this: Self,
    shape: Checked<ExpandRule<"expand", SizesOf<Self>, Box<Target, Self>>, Target>,
  ): Result<ExpandRule<"expand", SizesOf<Self>, Box<Target, Self>>, DTypeOf<Self>>;

  /** Does not compile: the sizes go in one array, as in `expand([2, 3])`. */
  expand<Self, First extends number>(
    this: Self,
    first: LooseSize<"expand", First, Self>,
    ...rest: Several
  ): Unchecked;

  /**
   * `expand`, under its name in NumPy and TensorFlow.
   *
   * @example
   * ```ts
   * zeros([3]).broadcastTo([2, 3]); // Tensor<[2, 3], "float32">
   * ```
   */
  broadcastTo<Self extends TensorLike, const Target extends Shape>(
    this: Self,
    shape: Checked<ExpandRule<"broadcastTo", SizesOf<Self>, Box<Target, Self>>, Target>,
  ): Result<ExpandRule<"broadcastTo", SizesOf<Self>, Box<Target, Self>>, DTypeOf<Self>>;

  /**
   * `reshape` to the shape of another tensor.
   *
   * @example
   * ```ts
   * zeros([6]).reshapeAs(ones([2, 3])); // Tensor<[2, 3], "float32">
   * ```
   */
  reshapeAs<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<ReshapeRule<"reshapeAs", SizesOf<Self>, SizesOf<Other>>, Other>,
  ): Result<ReshapeRule<"reshapeAs", SizesOf<Self>, SizesOf<Other>>, DTypeOf<Self>>;

  /**
   * `view` in the shape of another tensor.
   *
   * @example
   * ```ts
   * zeros([6]).viewAs(ones([2, 3])); // Tensor<[2, 3], "float32">
   * ```
   */
  viewAs<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<ReshapeRule<"viewAs", SizesOf<Self>, SizesOf<Other>>, Other>,
  ): Result<ReshapeRule<"viewAs", SizesOf<Self>, SizesOf<Other>>, DTypeOf<Self>>;

  /**
   * `expand` to the shape of another tensor.
   *
   * @example
   * ```ts
   * zeros([3]).expandAs(ones([2, 3])); // Tensor<[2, 3], "float32">
   * ```
   */
  expandAs<Self extends TensorLike, Other extends TensorLike>(
    this: Self,
    other: Checked<ExpandRule<"expandAs", SizesOf<Self>, SizesOf<Other>>, Other>,
  ): Result<ExpandRule<"expandAs", SizesOf<Self>, SizesOf<Other>>, DTypeOf<Self>>;
}

defineMethods<ReshapeMethods>({
  reshape: [reshape, "list"],
  view: [view, "list"],
  flatten: [flatten, 2],
  unflatten,
  squeeze,
  unsqueeze,
  expandDims,
  expand: [expand, "list"],
  broadcastTo,
  reshapeAs,
  viewAs,
  expandAs,
});
