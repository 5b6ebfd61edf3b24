import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { FlattenLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import { expectTensor } from "../../ops/arguments.js";
import { typed } from "../../ops/seam.js";
import { flatten } from "../../ops/view/reshape.js";
import { checkWholeNumber } from "../../ops/view/rules/select.js";
import { Module } from "../module.js";
import type { Output } from "./common.js";

/** A bound may be left out only where its type is the default. */
type Bounds<Start, End> =
  | [start: Start, end: End]
  | (-1 extends End ? [start: Start] | (1 extends Start ? [] : never) : never);

/**
 * Merges the axes from `start` to `end`, inclusive. By default that is all but the batch axis.
 *
 * @example
 * ```ts
 * new Flatten().forward(randn([5, 8, 4, 4])); // Tensor<[5, 128], "float32">
 * new Flatten(0, 1).forward(randn([5, 8, 4])); // Tensor<[40, 4], "float32">
 * ```
 */
export class Flatten<Start extends number = 1, End extends number = -1> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: FlattenLayerRule<Start, End>;
  readonly #start: number;
  readonly #end: number;

  constructor(...[start, end]: Bounds<Start, End>) {
    super();
    this.#start = checkWholeNumber("Flatten", "an axis", start ?? 1);
    this.#end = checkWholeNumber("Flatten", "an axis", end ?? -1);
  }

  /** `x` with its axes merged, as a view if that is possible. */
  forward<Input extends TensorLike>(
    x: Accepted<FlattenLayerRule<Start, End>, Input>,
  ): Output<FlattenLayerRule<Start, End>, Input> {
    return typed(flatten(expectTensor("Flatten", x), this.#start, this.#end));
  }
}
