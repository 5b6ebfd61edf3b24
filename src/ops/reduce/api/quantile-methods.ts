import type { AxisList, AxisOr, CheckKeys, KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { ResolveAxis } from "../../../../types/rules/core/axis.js";
import type { NeedFloat, NeedNumeric } from "../../../../types/rules/core/dtype-needs.js";
import type { CheckKth, QuantileRule } from "../../../../types/rules/reduce/ranking.js";
import type { KeepdimOf, ReduceRule, ReductionShape } from "../../../../types/rules/reduce/reduce.js";
import type { Settled } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { kthvalue, median, quantile, type QuantileOptions } from "../quantile.js";
import type { ReduceOptions } from "../request.js";
import type { AxisOrOptions } from "./order-methods.js";
import type { Total, ValuesAndIndices, Whole, WithAxes } from "./signatures.js";

type Kth<Self, Axis, Options> = ValuesAndIndices<
  ReduceRule<"kthvalue", SizesOf<Self>, [AxisOr<-1, Axis, Self>], KeepdimOf<Options, Self>>,
  DTypeOf<Self>
>;

type QuantileShape<Self, Axis, Options = undefined> = ReductionShape<
  "quantile",
  SizesOf<Self>,
  AxisList<Axis, Self>,
  KeepdimOf<Options, Self>
>;

type Quantiles<Self, Levels, Axis, Options> = Result<
  QuantileRule<SizesOf<Operand<Levels, Self>>, QuantileShape<Self, Axis, Options>>,
  DTypeOf<Self>
>;

export type QuantileMethods = QuantileCalls & { median: WithAxes<"median", number> };

interface QuantileCalls {
  /**
   * The middle element, or the lower of the two middle ones; NaN if there is a NaN, or no element. Along an
   * axis it gives `{ values, indices }`, without that axis. It takes linear time, and `bool` is refused.
   *
   * @example
   * ```ts
   * tensor([4, 1, 3, 2]).median().item(); // 2
   * tensor([[4, 1, 3], [2, 9, 5]]).median(1).values.toArray(); // [3, 5]
   * ```
   */
  median<Self extends TensorLike>(this: Whole<"median", Self>): Total<"median", Self>;

  /**
   * The `k`th smallest element along the last axis, counting from 1, as `{ values, indices }` without that
   * axis. It is what `sort` puts there, found in linear time. `bool` is refused.
   *
   * @example
   * ```ts
   * tensor([40, 10, 30, 20]).kthvalue(2).values.item(); // 20
   * ```
   */
  kthvalue<Self extends TensorLike, K extends number>(
    this: Checked<NeedNumeric<"kthvalue", DTypeOf<Self>>, Self>,
    k: Checked<CheckKth<SizesOf<Self>, BoxSize<K, Self>, -1>, K>,
  ): Kth<Self, undefined, undefined>;

  /**
   * The `k`th smallest element along an axis.
   *
   * @example
   * ```ts
   * zeros([4, 10]).kthvalue(2, 0).indices; // Tensor<[10], "int64">
   * ```
   */
  kthvalue<Self extends TensorLike, K extends number, const First extends number | ReduceOptions | undefined>(
    this: Checked<NeedNumeric<"kthvalue", DTypeOf<Self>>, Self>,
    k: Checked<CheckKth<SizesOf<Self>, BoxSize<K, Self>, AxisOr<-1, First, Self>>, K>,
    dimOrOptions: AxisOrOptions<"kthvalue", Self, First, ReduceOptions>,
  ): Kth<Self, First, Settled<First, undefined, Self>>;

  /**
   * The `k`th smallest element along an axis, which `keepdim` leaves at size 1.
   *
   * @example
   * ```ts
   * zeros([4, 10]).kthvalue(2, 0, { keepdim: true }).values; // Tensor<[1, 10], "float32">
   * ```
   */
  kthvalue<
    Self extends TensorLike,
    K extends number,
    Axis extends number | undefined,
    const Options extends ReduceOptions | undefined,
  >(
    this: Checked<NeedNumeric<"kthvalue", DTypeOf<Self>>, Self>,
    k: Checked<CheckKth<SizesOf<Self>, BoxSize<K, Self>, AxisOr<-1, Axis, Self>>, K>,
    dim: Checked<ResolveAxis<"kthvalue", SizesOf<Self>, AxisOr<-1, Axis, Self>>, Axis>,
    options: KnownOptions<"kthvalue", Options, ReduceOptions, Self>,
  ): Kth<Self, Axis, Settled<Options, ReduceOptions, Self>>;

  /**
   * The value below which the share `q` of the floats lies, from 0 to 1; NaN if there is a NaN. A vector of
   * levels gives a new first axis.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3, 4]).quantile(0.5).item(); // 2.5
   * tensor([1, 2, 3, 4]).quantile(tensor([0, 0.25, 1])).toArray(); // [1, 1.75, 4]
   * ```
   */
  quantile<Self extends TensorLike, Levels extends TensorLike | number>(
    this: Whole<"quantile", Self>,
    q: Checked<QuantileRule<SizesOf<Operand<Levels, Self>>, []>, Levels>,
  ): Quantiles<Self, Levels, undefined, undefined>;

  /**
   * The quantiles along an axis, which is removed.
   *
   * @example
   * ```ts
   * zeros([4, 10]).quantile(tensor([0.25, 0.75]), 1); // Tensor<[2, 4], "float32">
   * ```
   */
  quantile<
    Self extends TensorLike,
    Levels extends TensorLike | number,
    const First extends number | QuantileOptions | undefined,
  >(
    this: Checked<NeedFloat<"quantile", DTypeOf<Self>>, Self>,
    q: Checked<QuantileRule<SizesOf<Operand<Levels, Self>>, []>, Levels>,
    dimOrOptions: Checked<
      QuantileShape<Self, First> | CheckKeys<"quantile", First, QuantileOptions, Self>,
      First
    >,
  ): Quantiles<Self, Levels, First, Settled<First, undefined, Self>>;

  /**
   * The quantiles along an axis, with options.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3, 4]).quantile(0.5, 0, { interpolation: "higher" }).item(); // 3
   * ```
   */
  quantile<
    Self extends TensorLike,
    Levels extends TensorLike | number,
    Axis extends number | undefined,
    const Options extends QuantileOptions | undefined,
  >(
    this: Checked<NeedFloat<"quantile", DTypeOf<Self>>, Self>,
    q: Checked<QuantileRule<SizesOf<Operand<Levels, Self>>, []>, Levels>,
    dim: Checked<QuantileShape<Self, Axis>, Axis>,
    options: KnownOptions<"quantile", Options, QuantileOptions, Self>,
  ): Quantiles<Self, Levels, Axis, Settled<Options, ReduceOptions, Self>>;
}

defineMethods<QuantileMethods>({ median, kthvalue, quantile });
