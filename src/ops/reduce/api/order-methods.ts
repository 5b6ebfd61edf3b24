import type { AxisOr, CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { ResolveAxis } from "../../../../types/rules/core/axis.js";
import type { NeedNumeric } from "../../../../types/rules/core/dtype-needs.js";
import type { CheckTopkCount, TopkRule } from "../../../../types/rules/reduce/topk.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import {
  argmax,
  argmin,
  argsort,
  max,
  min,
  sort,
  type SortOptions,
  topk,
  type TopkOptions,
} from "../order.js";
import type { Total, ValuesAndIndices, Whole, WithAxes } from "./signatures.js";

/** The parameter for an axis that is the last by default, and whose place the options may take. */
export type AxisOrOptions<Operation extends string, Self, First, Known> = Checked<
  ResolveAxis<Operation, SizesOf<Self>, AxisOr<-1, First, Self>> | CheckKeys<Operation, First, Known, Self>,
  // The second member is what an editor offers as completions while `First` is still its default.
  First | Known
>;

export type OrderMethods = OrderCalls & OrderOverloads;

interface OrderOverloads {
  max: WithAxes<"max", number>;
  min: WithAxes<"min", number>;
  argmax: WithAxes<"argmax", number>;
  argmin: WithAxes<"argmin", number>;
}

interface OrderCalls {
  /**
   * With an axis, the largest elements along it and the index of the first of each, as `{ values, indices }`.
   * The axis is dropped, or kept at size 1 with `keepdim`, and cannot be empty. With no axis, the largest element
   * as a tensor. NaN wins. To compare two tensors, use `maximum`.
   *
   * @example
   * ```ts
   * const { values, indices } = randn([4, 10]).max(1);
   * values; // Tensor<[4], "float32">
   * indices; // Tensor<[4], "int64">
   * randn([4, 10]).max(); // Tensor<[], "float32">
   * ```
   */
  max<Self extends TensorLike>(this: Whole<"max", Self>): Total<"max", Self>;

  /**
   * The smallest elements; otherwise like `max`.
   *
   * @example
   * ```ts
   * randn([4, 10]).min(0, { keepdim: true }).values; // Tensor<[1, 10], "float32">
   * ```
   */
  min<Self extends TensorLike>(this: Whole<"min", Self>): Total<"min", Self>;

  /**
   * The index of the first largest element along an axis, or in row-major order if there is no axis. The axis is
   * dropped, or kept at size 1 with `keepdim`, and cannot be empty. NaN wins, and `bool` is refused.
   *
   * @example
   * ```ts
   * randn([4, 10]).argmax(-1); // Tensor<[4], "int64">
   * ```
   */
  argmax<Self extends TensorLike>(this: Whole<"argmax", Self>): Total<"argmax", Self>;

  /**
   * The index of the first smallest element; otherwise like `argmax`.
   *
   * @example
   * ```ts
   * randn([4, 10]).argmin(); // Tensor<[], "int64">
   * ```
   */
  argmin<Self extends TensorLike>(this: Whole<"argmin", Self>): Total<"argmin", Self>;

  /**
   * Sorts along an axis, the last by default. `values` and their `indices` both keep the shape. The sort is
   * stable, and NaN counts as the largest.
   *
   * @example
   * ```ts
   * const { values, indices } = randn([4, 10]).sort(0, { descending: true });
   * values; // Tensor<[4, 10], "float32">
   * indices; // Tensor<[4, 10], "int64">
   * ```
   */
  sort<Self extends TensorLike, First extends number | SortOptions = -1>(
    this: Self,
    dimOrOptions?: AxisOrOptions<"sort", Self, First, SortOptions>,
    options?: SortOptions,
  ): ValuesAndIndices<SizesOf<Self>, DTypeOf<Self>>;

  /**
   * The `indices` of `sort`.
   *
   * @example
   * ```ts
   * randn([4, 10]).argsort({ descending: true }); // Tensor<[4, 10], "int64">
   * ```
   */
  argsort<Self extends TensorLike, First extends number | SortOptions = -1>(
    this: Self,
    dimOrOptions?: AxisOrOptions<"argsort", Self, First, SortOptions>,
    options?: SortOptions,
  ): Result<SizesOf<Self>, "int64">;

  /**
   * The `k` largest elements along the last axis, largest first, as `{ values, indices }`. That axis gets size
   * `k`. NaN counts as the largest, the earlier of equal elements comes first, and `bool` is refused.
   *
   * @example
   * ```ts
   * randn([4, 10]).topk(3).indices; // Tensor<[4, 3], "int64">
   * ```
   */
  topk<Self extends TensorLike, Count extends number>(
    this: Checked<NeedNumeric<"topk", DTypeOf<Self>>, Self>,
    k: Checked<CheckTopkCount<SizesOf<Self>, BoxSize<Count, Self>, -1>, Count>,
  ): ValuesAndIndices<TopkRule<SizesOf<Self>, BoxSize<Count, Self>, -1>, DTypeOf<Self>>;

  /**
   * The `k` largest elements along an axis, or the smallest with `{ largest: false }`. That axis gets size `k`.
   *
   * @example
   * ```ts
   * randn([4, 10]).topk(2, 0, { largest: false }).values; // Tensor<[2, 10], "float32">
   * ```
   */
  topk<Self extends TensorLike, Count extends number, First extends number | TopkOptions | undefined>(
    this: Checked<NeedNumeric<"topk", DTypeOf<Self>>, Self>,
    k: Checked<CheckTopkCount<SizesOf<Self>, BoxSize<Count, Self>, AxisOr<-1, First, Self>>, Count>,
    dimOrOptions: AxisOrOptions<"topk", Self, First, TopkOptions>,
    options?: TopkOptions,
  ): ValuesAndIndices<TopkRule<SizesOf<Self>, BoxSize<Count, Self>, AxisOr<-1, First, Self>>, DTypeOf<Self>>;
}

defineMethods<OrderMethods>({ argmax, argmin, argsort, max, min, sort, topk });
