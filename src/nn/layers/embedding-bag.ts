import type { CheckKeys } from "../../../types/core/arguments.js";
import type { BoxDType } from "../../../types/core/dtype.js";
import type { Checked } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { EmbeddingBagLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { CheckSampleWeights } from "../../../types/rules/network/embedding-bag.js";
import { checkShape } from "../../core/rules/sizes.js";
import { checkOptions } from "../../ops/arguments.js";
import type { EmbeddingBagOptions } from "../../ops/network/api/embedding-bag.js";
import { embeddingBag, readBagMode } from "../../ops/network/embedding-bag.js";
import { resolvePaddingIndex } from "../../ops/network/linear.js";
import { typed } from "../../ops/seam.js";
import type { Tensor } from "../../tensor/tensor.js";
import { tableParameter } from "../initialise.js";
import { Module } from "../module.js";
import { guardParameters, type Output, weightDType, type WithDType } from "./common.js";

/** Options for `EmbeddingBag`, which also takes a `dtype`. */
export type EmbeddingBagLayerOptions = Pick<EmbeddingBagOptions, "mode" | "paddingIdx">;

/** What comes with the ids in a call of `EmbeddingBag`. */
export type BagOptions = Omit<EmbeddingBagOptions, keyof EmbeddingBagLayerOptions>;

/**
 * A learned table of `Count` vectors, of which it combines those of each bag of ids into `[bags, Width]`. The ids are
 * `[bags, length]`, or one vector that `offsets` cuts into bags.
 *
 * @example
 * ```ts
 * const bag = new EmbeddingBag(1000, 16, { mode: "sum" });
 * bag.forward(randint(1000, [2, 5])); // Tensor<[2, 16], "float32">
 * bag.forward(randint(1000, [7]), { offsets: tensor([0n, 3n, 4n]) }); // Tensor<[3, 16], "float32">
 * ```
 */
export class EmbeddingBag<
  out Count extends number = number,
  out Width extends number = number,
  out Element extends FloatDType = "float32",
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: EmbeddingBagLayerRule<Width, BoxDType<Element, this>, undefined>;
  /** One row for each id. */
  weight: Tensor<[Count, Width], Element>;
  readonly #settings: EmbeddingBagLayerOptions;

  constructor(count: Count, width: Width, ...[options]: WithDType<EmbeddingBagLayerOptions, Element>) {
    super();
    const dtype = weightDType("EmbeddingBag", options, "mode", "paddingIdx");
    const shape = checkShape("EmbeddingBag", [count, width]);
    const paddingIdx = resolvePaddingIndex("EmbeddingBag", options?.paddingIdx, shape);
    this.#settings = { mode: readBagMode("EmbeddingBag", options?.mode), paddingIdx };
    this.weight = typed(tableParameter(shape, paddingIdx, dtype));
    guardParameters("EmbeddingBag", this, "weight");
  }

  /** One vector for each row of `ids`. */
  forward<Input extends TensorLike>(
    ids: Accepted<EmbeddingBagLayerRule<Width, BoxDType<Element, this>, undefined>, Input>,
  ): Output<EmbeddingBagLayerRule<Width, BoxDType<Element, this>, undefined>, Input>;
  /** One vector for each bag. */
  forward<Input extends TensorLike, const Options extends BagOptions | undefined>(
    ids: Accepted<EmbeddingBagLayerRule<Width, BoxDType<Element, this>, Options>, Input>,
    options: Checked<
      | CheckKeys<"EmbeddingBag", Options, BagOptions, Input>
      | CheckSampleWeights<"EmbeddingBag", Options, Input, Tensor<[], Element>>,
      Options
    >,
  ): Output<EmbeddingBagLayerRule<Width, BoxDType<Element, this>, Options>, Input>;
  forward(ids: unknown, options?: unknown): unknown {
    checkOptions("EmbeddingBag", options, ["offsets", "includeLastOffset", "perSampleWeights"]);
    const given: BagOptions | undefined = typed(options);
    return embeddingBag(ids, this.weight, { ...given, ...this.#settings }, "EmbeddingBag");
  }
}
