import type { Checked } from "../../types/core/fail.js";
import type { TensorLike } from "../../types/core/tensor-like.js";
import type {
  CheckDenseLayer,
  DenseBlockRule,
  GrownChannels,
  SeenChannels,
} from "../../types/layers/dense.js";
import type { Accepted } from "../../types/layers/rule.js";
import { ShapeError } from "../core/errors.js";
import { checkSize, sameShape } from "../core/rules/sizes.js";
import { showShape } from "../core/show.js";
import { checkSynchronous, expectPartner, expectTensor } from "../ops/arguments.js";
import { cat } from "../ops/copy/join.js";
import { typed } from "../ops/seam.js";
import type { Output } from "./layers/common.js";
import { Module } from "./module.js";
import { checkChannelsFirst } from "./rules/layers.js";
import { checkLayer, type Layer, runLayer } from "./sequential.js";

const NAME = "DenseBlock";

/**
 * Layers that each see all the channels so far, and add `Growth` more, as in DenseNet. `[batch, In, ...]` gives
 * `[batch, In + Count × Growth, ...]`, which a loop of your own could only type as `number`.
 *
 * `makeLayer` is called `count` times, with the channels that each layer is given. The layers are named "0", "1", ….
 * A layer that could fit no input is a compile error here, and throws when the block is called.
 *
 * @example
 * ```ts
 * const block = new DenseBlock(16, 12, 6, (seen) => new Conv2d(seen, 12, 3, { padding: 1 }));
 * block.forward(randn([2, 16, 8, 8])); // Tensor<[2, 88, 8, 8], "float32">
 * ```
 */
export class DenseBlock<
  in out In extends number,
  in out Growth extends number,
  in out Count extends number,
  in out Each extends Layer,
> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: DenseBlockRule<In, Growth, Count, Each>;
  /** The channels of the input. */
  readonly inChannels: In;
  /** The channels of the output. */
  readonly outChannels: GrownChannels<In, Growth, Count>;
  readonly #growth: number;
  readonly #layers: readonly Layer[];

  constructor(
    inChannels: In,
    growth: Growth,
    count: Count,
    makeLayer: (seen: SeenChannels) => Checked<CheckDenseLayer<Each, Growth>, Each>,
  ) {
    super();
    for (const size of [inChannels, growth, count]) checkSize(NAME, size);
    checkSynchronous(NAME, makeLayer);
    this.outChannels = typed(inChannels + count * growth);
    this.inChannels = inChannels;
    this.#growth = growth;
    this.#layers = typed(
      Array.from({ length: count }, (_, position) => makeLayer(typed(inChannels + position * growth))),
    );
    this.#layers.forEach((layer, position) => checkLayer(NAME, layer, position));
    Object.assign(this, this.#layers);
  }

  /** `x`, with what each layer gives joined to its channels. */
  forward<Input extends TensorLike>(
    x: Accepted<DenseBlockRule<In, Growth, Count, Each>, Input>,
  ): Output<DenseBlockRule<In, Growth, Count, Each>, Input> {
    let features = expectTensor(NAME, x);
    checkChannelsFirst(NAME, features.layout.shape, this.inChannels);
    const wanted = features.layout.shape.with(1, this.#growth);
    for (const [position, layer] of this.#layers.entries()) {
      const piece = expectPartner(
        NAME,
        "result of a layer",
        runLayer(NAME, layer, position, features),
        features,
      );
      if (!sameShape(piece.layout.shape, wanted)) {
        throw new ShapeError(
          `${NAME}: each layer must give ${showShape(wanted)}; got ${showShape(piece.layout.shape)}`,
        );
      }
      features = cat([features, piece], 1);
    }
    return typed(features);
  }
}
