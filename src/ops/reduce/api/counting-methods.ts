import type { AxisOr, CheckKeys, EveryAxis, KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { NeedFloat, NeedNumeric } from "../../../../types/rules/core/dtype-needs.js";
import type { OptionOf, SizeOption, TensorOption } from "../../../../types/rules/core/parameter.js";
import type { ToFloat } from "../../../../types/rules/core/promote.js";
import type { CheckIndexDType } from "../../../../types/rules/index/indexing.js";
import type {
  BincountDType,
  BincountRule,
  CovarianceRule,
  HistcRule,
  InverseRule,
  UniqueRule,
  WeightsRule,
} from "../../../../types/rules/reduce/counting.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import {
  bincount,
  type BincountOptions,
  histc,
  type HistcOptions,
  unique,
  type UniqueOptions,
} from "../counting.js";
import { corrcoef, cov, type CovOptions } from "../covariance.js";
import type { OptionsAmong } from "./signatures.js";

type UniqueShape<Self, Axis> = UniqueRule<SizesOf<Self>, AxisOr<EveryAxis, Axis, Self>>;

/** The result for each pair of flags. If a flag is only known to be `boolean`, both are. */
type Grouped<Values, Inverse, HasInverse, HasCounts> = HasInverse extends true
  ? HasCounts extends true
    ? { values: Values; inverse: Inverse; counts: Result<[number], "int64"> }
    : { values: Values; inverse: Inverse }
  : HasCounts extends true
    ? { values: Values; counts: Result<[number], "int64"> }
    : Values;

type Distinct<Self, Axis, Options> = Grouped<
  Result<UniqueShape<Self, Axis>, DTypeOf<Self>>,
  Result<InverseRule<SizesOf<Self>, AxisOr<EveryAxis, Axis, Self>>, "int64">,
  OptionOf<Options, "returnInverse", false, boolean, Self>,
  OptionOf<Options, "returnCounts", false, boolean, Self>
>;

type CheckWeights<Operation extends string, Role extends string, Self, Options> = WeightsRule<
  Operation,
  Role,
  SizesOf<TensorOption<Options, Role, Self>>,
  SizesOf<Self>
>;

type Bins<Options, Gate> = HistcRule<BoxSize<SizeOption<Options, "bins", 100, Gate>, Gate>>;

export interface CountingMethods {
  /**
   * The distinct elements in ascending order, as a vector whose size depends on the values. Each NaN is
   * distinct.
   *
   * @example
   * ```ts
   * tensor([[3, 1], [1, 2]]).unique().toArray(); // [1, 2, 3]
   * ```
   */
  unique<Self extends TensorLike>(this: Self): Result<[number], DTypeOf<Self>>;

  /**
   * The distinct slices along an axis, in dictionary order. With `returnInverse` or `returnCounts`, the
   * result is `{ values, inverse, counts }`, with those that were asked for.
   *
   * @example
   * ```ts
   * tensor([[3, 1], [1, 2], [3, 1]]).unique(0).toArray(); // [[1, 2], [3, 1]]
   * tensor([3, 1, 3]).unique({ returnCounts: true }).counts.toArray(); // [1, 2]
   * ```
   */
  unique<Self extends TensorLike, const First extends number | UniqueOptions | undefined>(
    this: Self,
    dimOrOptions: Checked<UniqueShape<Self, First> | CheckKeys<"unique", First, UniqueOptions, Self>, First>,
  ): Distinct<Self, First, OptionsAmong<First, Self>>;

  /**
   * The distinct slices along an axis, with where each slice went or how often each occurs.
   *
   * @example
   * ```ts
   * zeros([5, 2]).unique(0, { returnInverse: true }).inverse; // Tensor<[5], "int64">
   * ```
   */
  unique<
    Self extends TensorLike,
    Axis extends number | undefined,
    const Options extends UniqueOptions | undefined,
  >(
    this: Self,
    dim: Checked<UniqueShape<Self, Axis>, Axis>,
    options: KnownOptions<"unique", Options, UniqueOptions, Self>,
  ): Distinct<Self, Axis, Options>;

  /**
   * How often each number from 0 up occurs in a vector of indices, as `int64`. The size is one more than the
   * largest index.
   *
   * @example
   * ```ts
   * tensor([0n, 3n, 3n]).bincount().toArray(); // [1, 0, 0, 2]
   * ```
   */
  bincount<Self extends TensorLike>(
    this: Checked<Then<CheckIndexDType<"bincount", DTypeOf<Self>>, BincountRule<SizesOf<Self>>>, Self>,
  ): Result<[number], "int64">;

  /**
   * The counts in at least `minlength` bins, or the sum of the `weights` in each.
   *
   * @example
   * ```ts
   * tensor([0n, 1n, 1n]).bincount({ weights: tensor([1, 2, 3]), minlength: 3 }).toArray(); // [1, 5, 0]
   * ```
   */
  bincount<Self extends TensorLike, const Options extends BincountOptions<TensorLike> | undefined>(
    this: Checked<Then<CheckIndexDType<"bincount", DTypeOf<Self>>, BincountRule<SizesOf<Self>>>, Self>,
    options: Checked<
      | CheckWeights<"bincount", "weights", Self, Options>
      | CheckKeys<"bincount", Options, BincountOptions, Self>,
      Options
    >,
  ): Result<[number], BincountDType<TensorOption<Options, "weights", Self>>>;

  /**
   * A histogram of all the floats, in 100 bins of equal width from the least to the greatest. The counts have
   * the input's dtype.
   *
   * @example
   * ```ts
   * randn([50, 20]).histc(); // Tensor<[100], "float32">
   * ```
   */
  histc<Self extends TensorLike>(
    this: Checked<NeedFloat<"histc", DTypeOf<Self>>, Self>,
  ): Result<[100], DTypeOf<Self>>;

  /**
   * A histogram with so many `bins` from `min` to `max`. NaN and elements outside that range are not counted.
   *
   * @example
   * ```ts
   * tensor([0, 1, 1.5, 4, 9]).histc({ bins: 4, min: 0, max: 4 }).toArray(); // [1, 2, 0, 1]
   * ```
   */
  histc<Self extends TensorLike, const Options extends HistcOptions | undefined>(
    this: Checked<NeedFloat<"histc", DTypeOf<Self>>, Self>,
    options: Checked<Bins<Options, Self> | CheckKeys<"histc", Options, HistcOptions, Self>, Options>,
  ): Result<Bins<Options, Self>, DTypeOf<Self>>;

  /**
   * The covariance of each two rows, where a row is a variable and a column an observation: `[m, n]` gives
   * `[m, m]`, and a vector gives its variance. Integers give float32.
   *
   * @example
   * ```ts
   * tensor([[1, 2, 3], [6, 4, 2]]).cov().toArray(); // [[1, -2], [-2, 4]]
   * ```
   */
  cov<Self extends TensorLike, const Options extends CovOptions<TensorLike> | undefined = CovOptions<never>>(
    this: Checked<Then<NeedNumeric<"cov", DTypeOf<Self>>, CovarianceRule<"cov", SizesOf<Self>>>, Self>,
    options?: Checked<
      | Then<CheckWeights<"cov", "fweights", Self, Options>, CheckWeights<"cov", "aweights", Self, Options>>
      | CheckKeys<"cov", Options, CovOptions, Self>,
      Options
    >,
  ): Result<CovarianceRule<"cov", SizesOf<Self>>, ToFloat<DTypeOf<Self>>>;

  /**
   * Pearson's correlation of each two rows: `[m, n]` gives `[m, m]`, and a vector gives rank 0. A constant
   * row gives NaN. Integers give float32.
   *
   * @example
   * ```ts
   * tensor([[1, 2, 3], [6, 4, 2]]).corrcoef().toArray(); // [[1, -1], [-1, 1]]
   * ```
   */
  corrcoef<Self extends TensorLike>(
    this: Checked<
      Then<NeedNumeric<"corrcoef", DTypeOf<Self>>, CovarianceRule<"corrcoef", SizesOf<Self>>>,
      Self
    >,
  ): Result<CovarianceRule<"corrcoef", SizesOf<Self>>, ToFloat<DTypeOf<Self>>>;
}

defineMethods<CountingMethods>({ unique, bincount, histc, cov, corrcoef });
