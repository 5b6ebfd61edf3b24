import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckParameter, CheckParameterDType } from "../../../../types/rules/core/parameter.js";
import type { CheckIndexDType } from "../../../../types/rules/index/indexing.js";
import type { BiasOf, EmbeddingRule, LinearRule } from "../../../../types/rules/network/linear.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { FloatInput } from "./floats.js";
import * as ops from "../linear.js";

/**
 * `input @ weight.T + bias`, without a copy of the weight. `[..., in]`, a weight of `[out, in]` and a bias of
 * `[out]` give `[..., out]`. All have one float dtype. Unlike in PyTorch, the bias does not broadcast.
 *
 * @example
 * ```ts
 * linear(randn([2, 4, 16]), randn([32, 16]), zeros([32])); // Tensor<[2, 4, 32], "float32">
 * //@ts-expect-error
 * const wrong = () => linear(randn([2, 4, 16]), randn([16, 32]));
 * ```
 */
export function linear<
  Input extends TensorLike,
  Weight extends TensorLike,
  Bias extends TensorLike | undefined = undefined,
>(
  input: FloatInput<"linear", Input>,
  weight: Checked<
    | LinearRule<"linear", SizesOf<Input>, SizesOf<Weight>>
    | CheckParameterDType<"linear", "weight", DTypeOf<Weight>, DTypeOf<Input>>,
    Weight
  >,
  bias?: Checked<CheckParameter<"linear", "bias", Bias, BiasOf<SizesOf<Weight>>, Input>, Bias>,
): Result<LinearRule<"linear", SizesOf<Input>, SizesOf<Weight>>, DTypeOf<Input>>;
export function linear(...values: unknown[]): unknown {
  return call<typeof linear>("linear", ops.linear, values, 3);
}

/** The options of `embedding`. */
export interface EmbeddingOptions {
  /** A row that gets no gradient. It may count from the end. */
  readonly paddingIdx?: number | undefined;
}

/**
 * Looks up a row of `weight` for each index. Indices of any shape and a weight of `[count, width]` give
 * `[..., width]`. An index outside 0 to `count - 1` is a `ShapeError`.
 *
 * @example
 * ```ts
 * const ids = tensor([[5, 11, 3]], { dtype: "int64" });
 * embedding(ids, randn([100, 8])); // Tensor<[1, 3, 8], "float32">
 * ```
 */
export function embedding<Indices extends TensorLike, Weight extends TensorLike>(
  indices: Checked<CheckIndexDType<"embedding", DTypeOf<Indices>>, Indices>,
  weight: Checked<EmbeddingRule<"embedding", SizesOf<Indices>, SizesOf<Weight>>, Weight>,
  options?: EmbeddingOptions,
): Result<EmbeddingRule<"embedding", SizesOf<Indices>, SizesOf<Weight>>, DTypeOf<Weight>>;
export function embedding(...values: unknown[]): unknown {
  return call<typeof embedding>("embedding", ops.embedding, values, 3);
}
