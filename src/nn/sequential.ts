import type { Unchecked } from "../../types/core/fail.js";
import type { TensorLike } from "../../types/core/tensor-like.js";
import type { SequentialRule } from "../../types/layers/chain.js";
import type { Accepted } from "../../types/layers/rule.js";
import type { IsAny } from "../../types/size/probe.js";
import { DTypeError, ShapeError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import { expectTensor } from "../ops/arguments.js";
import { typed } from "../ops/seam.js";
import type { Output } from "./layers/common.js";
import { Module } from "./module.js";

/** A module whose `forward` takes one tensor, and so can go in a `Sequential`. */
export interface Layer extends Module {
  /** Maps a tensor to a tensor. */
  readonly forward: (x: never) => unknown;
}

/**
 * Layers applied one after another, and named "0", "1", … as in PyTorch. The shape is carried through them, and
 * a mistake names the layer that does not fit, counting from 0.
 *
 * A layer of your own is checked by the signature of its `forward`. A generic size survives if it is kept, moved to
 * another axis, or divided or multiplied by 2 or 4. For any other formula, give the layer a `ShapeRule`.
 *
 * @example
 * ```ts
 * const model = new Sequential(new Linear(64, 32), new ReLU(), new Linear(32, 10));
 * model.forward(randn([5, 64])); // Tensor<[5, 10], "float32">
 * //@ts-expect-error Sequential: layer 0 does not fit: Linear: the input must be [..., 64]; got [5, 63]
 * const mistake = () => model.forward(randn([5, 63]));
 * ```
 */
export class Sequential<Layers extends readonly Layer[] = Unchecked> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: SequentialRule<Layers>;
  /** The layers, each with its own type. */
  declare readonly layers: IsAny<Layers> extends true ? readonly Layer[] : Readonly<Layers>;

  constructor(...layers: Layers) {
    super();
    layers.forEach((layer, position) => checkLayer("Sequential", layer, position));
    // Only enumerable fields give names, and a layer's name is its bare position.
    Object.defineProperty(this, "layers", { value: Object.freeze(layers) });
    Object.assign(this, layers);
  }

  /** Passes `x` through each layer in turn. */
  forward<Input extends TensorLike>(
    x: Accepted<SequentialRule<Layers>, Input>,
  ): Output<SequentialRule<Layers>, Input> {
    let value: unknown = expectTensor("Sequential", x);
    for (const [position, layer] of this.layers.entries())
      value = runLayer("Sequential", layer, position, value);
    return typed(value);
  }
}

export function checkLayer(owner: string, layer: unknown, position: number): void {
  if (layer instanceof Module && "forward" in layer && typeof layer.forward === "function") return;
  const hint = Array.isArray(layer) ? ". Spread it: new Sequential(...layers)" : "";
  throw new TypeError(
    `${owner}: layer ${position} must be a Module with a forward method; got ${showValue(layer)}${hint}`,
  );
}

export function runLayer(owner: string, layer: Layer, position: number, input: unknown): unknown {
  try {
    const accepted: Parameters<Layer["forward"]> = typed([input]);
    return layer.forward(...accepted);
  } catch (cause) {
    if (!(cause instanceof ShapeError || cause instanceof DTypeError)) throw cause;
    const Kind = cause instanceof ShapeError ? ShapeError : DTypeError;
    throw new Kind(`${owner}: layer ${position} does not fit: ${cause.message}`, { cause });
  }
}
