import type { AxisOr, CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { NeedFloat, SumDType } from "../../../../types/rules/core/dtype-needs.js";
import type { SizeOption } from "../../../../types/rules/core/parameter.js";
import type { DiffRule } from "../../../../types/rules/reduce/diff.js";
import type { NeedAnAxis } from "../../../../types/rules/view/select.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { cummax, cummin, cumprod, diff, type DiffOptions, logcumsumexp } from "../running.js";
import type { CheckedAxis, OptionsAmong, ValuesAndIndices } from "./signatures.js";

type DiffShape<Self, Axis, Options> = DiffRule<
  SizesOf<Self>,
  AxisOr<-1, Axis, Self>,
  BoxSize<SizeOption<OptionsAmong<Options, Self>, "n", 1, Self>, Self>
>;

type Differenced<Self, Axis, Options> = Result<DiffShape<Self, Axis, Options>, DTypeOf<Self>>;

export interface RunningMethods {
  /**
   * The running products along an axis. Keeps the shape; integers and `bool` give `int64`.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3, 4]).cumprod(0).toArray(); // [1, 2, 6, 24]
   * ```
   */
  cumprod<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: CheckedAxis<"cumprod", Self, Axis>,
  ): Result<SizesOf<Self>, SumDType<DTypeOf<Self>>>;

  /**
   * `log(cumsum(exp(x)))` of floats along an axis, with no overflow on the way. Keeps the shape.
   *
   * @example
   * ```ts
   * tensor([0, 0, 1000]).logcumsumexp(0).toArray(); // [0, 0.6931, 1000]
   * ```
   */
  logcumsumexp<Self extends TensorLike, Axis extends number>(
    this: Checked<NeedFloat<"logcumsumexp", DTypeOf<Self>>, Self>,
    dim: CheckedAxis<"logcumsumexp", Self, Axis>,
  ): Self;

  /**
   * The largest element so far along an axis, as `{ values, indices }`, both in the input's shape. The latest
   * of equal elements gives the index, and a NaN holds from where it stands.
   *
   * @example
   * ```ts
   * const { values, indices } = tensor([2, 1, 3, 0]).cummax(0);
   * values.toArray(); // [2, 2, 3, 3]
   * indices.toArray(); // [0, 0, 2, 2]
   * ```
   */
  cummax<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: CheckedAxis<"cummax", Self, Axis>,
  ): ValuesAndIndices<SizesOf<Self>, DTypeOf<Self>>;

  /**
   * The smallest element so far along an axis, as `{ values, indices }`, both in the input's shape. The
   * latest of equal elements gives the index, and a NaN holds from where it stands.
   *
   * @example
   * ```ts
   * const { values, indices } = tensor([2, 1, 3, 0]).cummin(0);
   * values.toArray(); // [2, 1, 1, 0]
   * indices.toArray(); // [0, 1, 1, 3]
   * ```
   */
  cummin<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: CheckedAxis<"cummin", Self, Axis>,
  ): ValuesAndIndices<SizesOf<Self>, DTypeOf<Self>>;

  /**
   * Each element less the one before it along the last axis, which gets one shorter. For `bool`, whether they
   * differ.
   *
   * @example
   * ```ts
   * tensor([1, 4, 9]).diff().toArray(); // [3, 5]
   * ```
   */
  diff<Self extends TensorLike>(
    this: Checked<NeedAnAxis<"diff", SizesOf<Self>>, Self>,
  ): Differenced<Self, undefined, undefined>;

  /**
   * The differences along an axis, or taken `n` times over. The axis gets shorter by `n`, down to 0.
   *
   * @example
   * ```ts
   * zeros([5, 3]).diff(0); // Tensor<[4, 3], "float32">
   * tensor([1, 4, 9]).diff({ n: 2 }).toArray(); // [2]
   * ```
   */
  diff<Self extends TensorLike, const First extends number | DiffOptions | undefined>(
    this: Checked<NeedAnAxis<"diff", SizesOf<Self>>, Self>,
    dimOrOptions: Checked<DiffShape<Self, First, First> | CheckKeys<"diff", First, DiffOptions, Self>, First>,
  ): Differenced<Self, First, First>;

  /**
   * The differences along an axis, taken `n` times over.
   *
   * @example
   * ```ts
   * zeros([5, 3]).diff(0, { n: 2 }); // Tensor<[3, 3], "float32">
   * ```
   */
  diff<
    Self extends TensorLike,
    Axis extends number | undefined,
    const Options extends DiffOptions | undefined,
  >(
    this: Checked<NeedAnAxis<"diff", SizesOf<Self>>, Self>,
    dim: Checked<DiffShape<Self, Axis, undefined>, Axis>,
    options: Checked<DiffShape<Self, Axis, Options> | CheckKeys<"diff", Options, DiffOptions, Self>, Options>,
  ): Differenced<Self, Axis, Options>;
}

defineMethods<RunningMethods>({ cumprod, logcumsumexp, cummax, cummin, diff });
