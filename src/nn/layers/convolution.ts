// What convolution layers share with transposed ones.
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { ConvLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { ConvTransposeLayerRule } from "../../../types/layers/spatial.js";
import type { SpatialRank } from "../../../types/rules/spatial/window.js";
import type { Shape } from "../../../types/shape.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkSize } from "../../core/rules/sizes.js";
import { typed } from "../../ops/seam.js";
import { checkGroups } from "../../ops/spatial/rules/conv.js";
import { checkSettings } from "../../ops/spatial/rules/window.js";
import type { Tensor } from "../../tensor/tensor.js";
import { weightAndBias } from "../initialise.js";
import { Biased } from "./biased.js";
import {
  copySettings,
  expectInput,
  guardParameters,
  type Output,
  type WeightDType,
  weightDType,
} from "./common.js";

/** A kind of convolution, at any rank. */
export interface ConvolutionKind<Name extends string = string> {
  /** Of the layers, before their rank. */
  readonly name: Name;
  /** The names of the options that `geometry` reads. */
  readonly settings: readonly string[];
  /** The channels on the weight's second axis, which has only those of one group. */
  readonly grouped: "input" | "output";
  readonly geometry: (
    name: string,
    rank: number,
    weight: Shape,
    settings: object,
  ) => { readonly groups: number };
  /** By rank, from 1. */
  readonly operations: readonly ((
    input: unknown,
    weight: unknown,
    options: object,
    name: string,
  ) => RawTensor)[];
}

type RuleOfKind<Name extends string, Rank extends SpatialRank, Weight, Options> = Name extends "Conv"
  ? ConvLayerRule<`${Name}${Rank}d`, Rank, Weight, Options>
  : ConvTransposeLayerRule<`${Name}${Rank}d`, Rank, Weight, Options>;

// The subclasses state their variances, which would cost a user's compiler more to measure than a whole model.
export class Convolution<
  Name extends string,
  Rank extends SpatialRank,
  Out extends number,
  Weight extends Shape,
  Options,
> extends Biased<[Out], Options> {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: RuleOfKind<Name, Rank, Weight, Options>;
  /** `[out, in / groups, …kernel]`, or in a transposed layer `[in, out / groups, …kernel]`. */
  weight: Tensor<Weight, WeightDType<Options>>;
  readonly #name: string;
  readonly #convolve: ConvolutionKind["operations"][number];
  readonly #settings: object;

  constructor(
    kind: ConvolutionKind<Name>,
    rank: Rank,
    inChannels: number,
    outChannels: number,
    kernel: unknown,
    options: unknown,
  ) {
    super();
    const name = `${kind.name}${rank}d`;
    const dtype = weightDType(name, options, ...kind.settings, "bias");
    const { bias, dtype: _, ...settings }: Record<string, unknown> = typed(options ?? {});
    const [inputs, outputs] = [inChannels, outChannels].map((channels) => checkSize(name, channels));
    const [whole, grouped] = kind.grouped === "input" ? [outputs, inputs] : [inputs, outputs];
    const sizes = checkSettings(name, "the kernel size", kernel, rank, 1);
    const { groups } = kind.geometry(name, rank, [whole, grouped, ...sizes], settings);
    checkGroups(name, groups, grouped, kind.grouped);
    [this.weight, this.bias] = typed(
      weightAndBias(name, [whole, grouped / groups, ...sizes], dtype, bias, outputs),
    );
    guardParameters(name, this, "weight", "bias");
    this.#name = name;
    this.#convolve = kind.operations[rank - 1];
    this.#settings = copySettings(settings);
  }

  /** Applies the kernels all along `x`, which may lack its batch axis. */
  forward<Input extends TensorLike>(
    x: Accepted<RuleOfKind<Name, Rank, Weight, Options>, Input>,
  ): Output<RuleOfKind<Name, Rank, Weight, Options>, Input> {
    const input = expectInput(this.#name, x, this.weight);
    return typed(this.#convolve(input, this.weight, { ...this.#settings, bias: this.bias }, this.#name));
  }
}
