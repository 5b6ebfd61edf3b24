import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { BroadcastToRule } from "../../../../types/rules/core/broadcast.js";
import type { NeedFloat } from "../../../../types/rules/core/dtype-needs.js";
import type { MultinomialRule } from "../../../../types/rules/random/multinomial.js";
import type { Settled } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import type { GeneratorOption } from "../generator.js";
import { bernoulli, bernoulli_, multinomial, normal_, uniform_ } from "../random.js";

/** The options of `multinomial`. */
export interface MultinomialOptions<Replacement extends boolean = boolean> extends GeneratorOption {
  /** Whether a row can give the same index more than once. False by default. */
  readonly replacement?: Replacement;
}

export type Picks<Weights, Samples, Replacement> = MultinomialRule<
  SizesOf<Weights>,
  BoxSize<Samples, Weights>,
  Settled<Replacement, boolean, Weights>
>;

type CheckProbabilities<Self, Probability> = Probability extends number
  ? never
  : Then<
      NeedFloat<"bernoulli_", DTypeOf<Probability>>,
      BroadcastToRule<"bernoulli_", SizesOf<Probability>, SizesOf<Self>>
    >;

export interface RandomMethods {
  /**
   * Fills a float tensor with uniform draws from `low` (0) up to `high` (1).
   *
   * @example
   * ```ts
   * empty([3, 3]).uniform_(-0.1, 0.1); // Tensor<[3, 3], "float32">
   * ```
   */
  uniform_<Self extends TensorLike>(
    this: Checked<NeedFloat<"uniform_", DTypeOf<Self>>, Self>,
    low?: number,
    high?: number,
    options?: GeneratorOption,
  ): Self;

  /**
   * Fills a float tensor with normal draws, of mean 0 and standard deviation 1 by default.
   *
   * @example
   * ```ts
   * empty([768]).normal_(0, 0.02); // Tensor<[768], "float32">
   * ```
   */
  normal_<Self extends TensorLike>(
    this: Checked<NeedFloat<"normal_", DTypeOf<Self>>, Self>,
    mean?: number,
    std?: number,
    options?: GeneratorOption,
  ): Self;

  /**
   * Fills a tensor of any dtype with ones and zeros. The probability of a 1 is a number (0.5), or a float tensor
   * that broadcasts to this one.
   *
   * @example
   * ```ts
   * empty([2, 3], { dtype: "bool" }).bernoulli_(0.9); // Tensor<[2, 3], "bool">
   * ```
   */
  bernoulli_<Self extends TensorLike, Probability extends TensorLike | number = number>(
    this: Self,
    probability?: Checked<CheckProbabilities<Self, Operand<Probability, Self>>, Probability>,
    options?: GeneratorOption,
  ): Self;

  /**
   * 1 with the probability that each element gives, and otherwise 0, in the same shape and dtype.
   *
   * @example
   * ```ts
   * rand([2, 3]).bernoulli(); // Tensor<[2, 3], "float32">
   * ```
   */
  bernoulli<Self extends TensorLike>(
    this: Checked<NeedFloat<"bernoulli", DTypeOf<Self>>, Self>,
    options?: GeneratorOption,
  ): Self;

  /**
   * Draws `samples` indices from each row of weights: `[C]` gives `[samples]`, and `[N, C]` gives `[N, samples]`.
   * The weights need not sum to 1. Without replacement each row needs `samples` weights above 0; PyTorch would
   * go on to draw those that are 0.
   *
   * @example
   * ```ts
   * rand([8, 100]).multinomial(1); // Tensor<[8, 1], "int64">
   * ```
   */
  multinomial<Self extends TensorLike, Samples extends number, Replacement extends boolean = false>(
    this: Checked<NeedFloat<"multinomial", DTypeOf<Self>>, Self>,
    samples: Checked<Picks<Self, Samples, Replacement>, Samples>,
    options?: MultinomialOptions<Replacement>,
  ): Result<Picks<Self, Samples, Replacement>, "int64">;
}

defineMethods<RandomMethods>({
  uniform_: [uniform_, 3],
  normal_: [normal_, 3],
  bernoulli_: [bernoulli_, 2],
  bernoulli,
  multinomial,
});
