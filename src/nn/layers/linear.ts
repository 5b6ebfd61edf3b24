import type { BoxDType } from "../../../types/core/dtype.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { EmbeddingLayerRule, LinearLayerRule, WeightsOf } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import { checkShape } from "../../core/rules/sizes.js";
import type { EmbeddingOptions } from "../../ops/network/api/linear.js";
import { embedding, linear, resolvePaddingIndex } from "../../ops/network/linear.js";
import { typed } from "../../ops/seam.js";
import type { Tensor } from "../../tensor/tensor.js";
import { tableParameter, weightAndBias } from "../initialise.js";
import { Module } from "../module.js";
import { Biased, type NoOptions } from "./biased.js";
import {
  expectInput,
  guardParameters,
  type Output,
  type WeightDType,
  weightDType,
  type WeightOptions,
  type WithDType,
} from "./common.js";

/** Options for `Linear`. */
export interface LinearOptions<Element extends FloatDType = "float32"> extends WeightOptions<Element> {
  /** Whether to learn a bias. On by default. */
  readonly bias?: boolean | undefined;
}

/**
 * A fully connected layer, from `[..., In]` to `[..., Out]`.
 *
 * @example
 * ```ts
 * new Linear(768, 3072).forward(randn([2, 5, 768])); // Tensor<[2, 5, 3072], "float32">
 * new Linear(4, 2, { bias: false }).weight; // Tensor<[2, 4], "float32">
 * new Linear(4, 2, { dtype: "float64" }).bias; // Tensor<[2], "float64">
 * ```
 */
export class Linear<
  out In extends number = number,
  out Out extends number = number,
  const out Options extends LinearOptions<FloatDType> | undefined = LinearOptions | undefined,
> extends Biased<[Out], Options> {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: LinearLayerRule<In, Out, WeightsOf<Options>>;
  /** One row for each output. Assign another layer's weight to tie the two. */
  weight: Tensor<[Out, In], WeightDType<Options>>;

  constructor(inFeatures: In, outFeatures: Out, ...none: NoOptions<Options>);
  constructor(inFeatures: In, outFeatures: Out, options: Options);
  constructor(inFeatures: In, outFeatures: Out, options?: LinearOptions<FloatDType>) {
    super();
    const dtype = weightDType("Linear", options, "bias");
    [this.weight, this.bias] = typed(
      weightAndBias("Linear", [outFeatures, inFeatures], dtype, options?.bias),
    );
    guardParameters("Linear", this, "weight", "bias");
  }

  /** `x` times the transposed weight, plus the bias. */
  forward<Input extends TensorLike>(
    x: Accepted<LinearLayerRule<In, Out, WeightsOf<Options>>, Input>,
  ): Output<LinearLayerRule<In, Out, WeightsOf<Options>>, Input> {
    return typed(linear(expectInput("Linear", x, this.weight), this.weight, this.bias, "Linear"));
  }
}

/**
 * A learned table of `Count` vectors. It maps integer ids of any shape `[...]` to `[..., Width]`. The row
 * `paddingIdx` starts as zeros and gets no gradient.
 *
 * @example
 * ```ts
 * new Embedding(1000, 16).forward(randint(1000, [2, 5])); // Tensor<[2, 5, 16], "float32">
 * ```
 */
export class Embedding<
  out Count extends number = number,
  out Width extends number = number,
  out Element extends FloatDType = "float32",
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: EmbeddingLayerRule<Width, BoxDType<Element, this>>;
  /** One row for each id. */
  weight: Tensor<[Count, Width], Element>;
  readonly #paddingIdx: number | undefined;

  constructor(count: Count, width: Width, ...[options]: WithDType<EmbeddingOptions, Element>) {
    super();
    const dtype = weightDType("Embedding", options, "paddingIdx");
    const shape = checkShape("Embedding", [count, width]);
    const paddingIdx = resolvePaddingIndex("Embedding", options?.paddingIdx, shape);
    this.weight = typed(tableParameter(shape, paddingIdx, dtype));
    this.#paddingIdx = paddingIdx;
    guardParameters("Embedding", this, "weight");
  }

  /** The vector of each id. */
  forward<Input extends TensorLike>(
    ids: Accepted<EmbeddingLayerRule<Width, BoxDType<Element, this>>, Input>,
  ): Output<EmbeddingLayerRule<Width, BoxDType<Element, this>>, Input> {
    return typed(embedding(ids, this.weight, { paddingIdx: this.#paddingIdx }, "Embedding"));
  }
}
