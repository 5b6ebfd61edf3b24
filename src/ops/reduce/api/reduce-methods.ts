import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { NeedFloat, SumDType } from "../../../../types/rules/core/dtype-needs.js";
import type { Shape } from "../../../../types/shape.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { cumsum } from "../cumsum.js";
import { norm, type NormOptions } from "../norm.js";
import { logSoftmax, logsumexp, softmax } from "../softmax.js";
import { type SpreadOptions, std, variance } from "../statistics.js";
import { all, amax, amin, any, countNonzero, mean, nanmean, nansum, prod, sum } from "../totals.js";
import type { CheckedAxis, Total, Whole, WithAxes } from "./signatures.js";

export type ReduceMethods = ReduceCalls & ReduceOverloads;

interface ReduceOverloads {
  sum: WithAxes<"sum">;
  mean: WithAxes<"mean">;
  nanmean: WithAxes<"nanmean">;
  nansum: WithAxes<"nansum">;
  countNonzero: WithAxes<"countNonzero">;
  prod: WithAxes<"prod">;
  amax: WithAxes<"amax">;
  amin: WithAxes<"amin">;
  var: WithAxes<"var", number | Shape, SpreadOptions>;
  std: WithAxes<"std", number | Shape, SpreadOptions>;
  any: WithAxes<"any">;
  all: WithAxes<"all">;
  norm: WithAxes<"norm", number | Shape, NormOptions>;
  logsumexp: WithAxes<"logsumexp">;
}

interface ReduceCalls {
  /**
   * Adds elements along an axis, a list of axes, or all axes. Reduced axes are dropped, or kept at size 1 with
   * `keepdim`. Integers and `bool` add up exactly, as `int64`.
   *
   * @example
   * ```ts
   * const x = ones([2, 3, 4]);
   * x.sum(); // Tensor<[], "float32">
   * x.sum([0, -1]); // Tensor<[3], "float32">
   * x.sum(1, { keepdim: true }); // Tensor<[2, 1, 4], "float32">
   * x.gt(0).sum(); // Tensor<[], "int64">
   * ```
   */
  sum<Self extends TensorLike>(this: Whole<"sum", Self>): Total<"sum", Self>;

  /**
   * The average of floats, shaped like `sum`. That of no elements is NaN.
   *
   * @example
   * ```ts
   * ones([2, 3]).mean(0); // Tensor<[3], "float32">
   * //@ts-expect-error
   * ones([2, 3], { dtype: "int32" }).mean();
   * ```
   */
  mean<Self extends TensorLike>(this: Whole<"mean", Self>): Total<"mean", Self>;

  /**
   * The average of the floats that are not NaN, shaped like `sum`. A NaN element always gets a gradient of 0,
   * where PyTorch gives it NaN if there is nothing else to average.
   *
   * @example
   * ```ts
   * tensor([[1, NaN, 3]]).nanmean(1); // Tensor<[1], "float32">
   * ```
   */
  nanmean<Self extends TensorLike>(this: Whole<"nanmean", Self>): Total<"nanmean", Self>;

  /**
   * `sum`, counting NaN as 0: of all elements, or along an axis or a list of axes.
   *
   * @example
   * ```ts
   * tensor([[1, NaN], [3, 4]]).nansum(1).toArray(); // [1, 7]
   * ```
   */
  nansum<Self extends TensorLike>(this: Whole<"nansum", Self>): Total<"nansum", Self>;

  /**
   * How many elements are not 0, as `int64`: of all, or along an axis or a list of axes.
   *
   * @example
   * ```ts
   * tensor([[1, 0], [3, 4]]).countNonzero(1).toArray(); // [1, 2]
   * ```
   */
  countNonzero<Self extends TensorLike>(this: Whole<"countNonzero", Self>): Total<"countNonzero", Self>;

  /**
   * Multiplies elements, shaped like `sum`. Integers and `bool` give `int64`. Unlike PyTorch's, it also takes a
   * list of axes.
   *
   * @example
   * ```ts
   * full([2, 3], 2).prod(-1); // Tensor<[2], "float32">
   * ```
   */
  prod<Self extends TensorLike>(this: Whole<"prod", Self>): Total<"prod", Self>;

  /**
   * The largest elements, shaped like `sum`. NaN wins, ties share the gradient, and a reduced axis cannot be
   * empty. For the indices too, use `max`.
   *
   * @example
   * ```ts
   * randn([2, 3, 4]).amax([1, 2]); // Tensor<[2], "float32">
   * ```
   */
  amax<Self extends TensorLike>(this: Whole<"amax", Self>): Total<"amax", Self>;

  /**
   * The smallest elements; otherwise like `amax`.
   *
   * @example
   * ```ts
   * randn([2, 3]).amin(0, { keepdim: true }); // Tensor<[1, 3], "float32">
   * ```
   */
  amin<Self extends TensorLike>(this: Whole<"amin", Self>): Total<"amin", Self>;

  /**
   * The variance of floats, shaped like `sum`. As in PyTorch it divides by the count less 1; NumPy's default is
   * `{ correction: 0 }`.
   *
   * @example
   * ```ts
   * randn([10, 3]).var(0); // Tensor<[3], "float32">
   * randn([10, 3]).var({ correction: 0 }); // Tensor<[], "float32">
   * ```
   */
  var<Self extends TensorLike>(this: Whole<"var", Self>): Total<"var", Self>;

  /**
   * The standard deviation, which is the square root of `var` and takes the same arguments.
   *
   * @example
   * ```ts
   * randn([10, 3]).std(0, { correction: 0, keepdim: true }); // Tensor<[1, 3], "float32">
   * ```
   */
  std<Self extends TensorLike>(this: Whole<"std", Self>): Total<"std", Self>;

  /**
   * Whether any element is not 0, shaped like `sum`. As in PyTorch, the result is `bool` except for `uint8`
   * input, and an empty list of axes reduces none.
   *
   * @example
   * ```ts
   * randn([2, 3]).isnan().any(1); // Tensor<[2], "bool">
   * ```
   */
  any<Self extends TensorLike>(this: Whole<"any", Self>): Total<"any", Self>;

  /**
   * Whether no element is 0; otherwise like `any`.
   *
   * @example
   * ```ts
   * randn([2, 3]).isfinite().all(); // Tensor<[], "bool">
   * ```
   */
  all<Self extends TensorLike>(this: Whole<"all", Self>): Total<"all", Self>;

  /**
   * The vector norm of floats, shaped like `sum`: the Euclidean length unless `p` says otherwise. Its gradient
   * at 0 is 0. The first argument is the axis, as in every reduction here, whereas in PyTorch it is `p`.
   *
   * @example
   * ```ts
   * randn([5, 3]).norm(1); // Tensor<[5], "float32">
   * randn([5, 3]).norm({ p: Infinity }); // Tensor<[], "float32">
   * ```
   */
  norm<Self extends TensorLike>(this: Whole<"norm", Self>): Total<"norm", Self>;

  /**
   * The logarithm of the sum of exponentials, computed without overflow, shaped like `sum`. Integers and `bool`
   * give `float32`.
   *
   * @example
   * ```ts
   * randn([4, 10]).logsumexp(-1); // Tensor<[4], "float32">
   * ```
   */
  logsumexp<Self extends TensorLike>(this: Whole<"logsumexp", Self>): Total<"logsumexp", Self>;

  /**
   * Running totals along an axis, in the same shape. Integers and `bool` add up exactly, as `int64`.
   *
   * @example
   * ```ts
   * ones([2, 3], { dtype: "bool" }).cumsum(1); // Tensor<[2, 3], "int64">
   * ```
   */
  cumsum<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: CheckedAxis<"cumsum", Self, Axis>,
  ): Result<SizesOf<Self>, SumDType<DTypeOf<Self>>>;

  /**
   * Turns floats into probabilities that add up to 1 along an axis, in the same shape. `-Infinity` gives 0.
   *
   * @example
   * ```ts
   * randn([4, 10]).softmax(-1); // Tensor<[4, 10], "float32">
   * ```
   */
  softmax<Self extends TensorLike, Axis extends number>(
    this: Checked<NeedFloat<"softmax", DTypeOf<Self>>, Self>,
    dim: CheckedAxis<"softmax", Self, Axis>,
  ): Self;

  /**
   * The logarithm of `softmax`, which stays accurate where the probabilities would round to 0.
   *
   * @example
   * ```ts
   * randn([4, 10]).logSoftmax(-1); // Tensor<[4, 10], "float32">
   * ```
   */
  logSoftmax<Self extends TensorLike, Axis extends number>(
    this: Checked<NeedFloat<"logSoftmax", DTypeOf<Self>>, Self>,
    dim: CheckedAxis<"logSoftmax", Self, Axis>,
  ): Self;
}

defineMethods<ReduceMethods>({
  cumsum,
  norm,
  all,
  amax,
  amin,
  any,
  mean,
  nanmean,
  nansum,
  countNonzero,
  prod,
  sum,
  logSoftmax,
  logsumexp,
  softmax,
  std,
  var: variance,
});
