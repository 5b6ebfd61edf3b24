import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckIndexDType } from "../../../../types/rules/index/indexing.js";
import type { CheckSampleWeights, EmbeddingBagRule } from "../../../../types/rules/network/embedding-bag.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { FloatInput } from "./floats.js";
import * as ops from "../embedding-bag.js";

/** The options of `embeddingBag`. */
export interface EmbeddingBagOptions {
  /** Where each bag starts in a vector of indices. The first is 0, and none is below the one before. */
  readonly offsets?: TensorLike | undefined;
  /** How the rows of a bag are combined. The default is `"mean"`. */
  readonly mode?: "mean" | "sum" | "max" | undefined;
  /** A factor for each index, in the mode `"sum"`. */
  readonly perSampleWeights?: TensorLike | undefined;
  /** Whether `offsets` has one more element, which is where the last bag ends. The default is `false`. */
  readonly includeLastOffset?: boolean | undefined;
  /** An index that counts for nothing. It may count from the end. */
  readonly paddingIdx?: number | undefined;
}

type Name = "embeddingBag";

type Outcome<Indices, Weight, Options> = EmbeddingBagRule<Name, SizesOf<Indices>, SizesOf<Weight>, Options>;

type CheckedIndices<Indices> = Checked<CheckIndexDType<Name, DTypeOf<Indices>>, Indices>;

// An optional parameter would hide options that may be `undefined`, and the sizes would then be false.
interface EmbeddingBag {
  <Indices extends TensorLike, Weight extends TensorLike>(
    indices: CheckedIndices<Indices>,
    weight: FloatInput<Name, Weight, Outcome<Indices, Weight, undefined>>,
  ): Result<Outcome<Indices, Weight, undefined>, DTypeOf<Weight>>;

  <
    Indices extends TensorLike,
    Weight extends TensorLike,
    const Options extends EmbeddingBagOptions | undefined,
  >(
    indices: CheckedIndices<Indices>,
    weight: FloatInput<Name, Weight>,
    options: Checked<
      | Outcome<Indices, Weight, Options>
      | CheckKeys<Name, Options, EmbeddingBagOptions, Indices>
      | CheckSampleWeights<Name, Options, Indices, Weight>,
      Options
    >,
  ): Result<Outcome<Indices, Weight, Options>, DTypeOf<Weight>>;
}

/**
 * Looks up rows of `weight`, which is `[count, width]`, and combines those of each bag into `[bags, width]`. The
 * indices are `[bags, length]`, or one vector that `offsets` cuts into bags. An empty bag gives zeros.
 *
 * @example
 * ```ts
 * const table = randn([100, 8]);
 * embeddingBag(randint(100, [4, 3]), table); // Tensor<[4, 8], "float32">
 *
 * const offsets = tensor([0, 2], { dtype: "int64" });
 * embeddingBag(randint(100, [7]), table, { offsets, mode: "sum" }); // Tensor<[2, 8], "float32">
 * ```
 */
export const embeddingBag: EmbeddingBag = (...values: unknown[]) =>
  call<typeof embeddingBag>("embeddingBag", ops.embeddingBag, values, 3);
