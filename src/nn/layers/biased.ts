// Layers whose options say whether they have a bias.
import type { Shape } from "../../../types/shape.js";
import type { Tensor } from "../../tensor/tensor.js";
import { Module } from "../module.js";
import type { WeightDType } from "./common.js";

/** A layer's bias, which may be missing only if its options may turn it off. */
export type Bias<Sizes extends Shape, Options> = Options extends
  | undefined
  | (object & { readonly bias?: true | undefined })
  ? Tensor<Sizes, WeightDType<Options>>
  : Tensor<Sizes, WeightDType<Options>> | undefined;

/**
 * No further argument, from which the compiler infers `undefined` for the options: it is what `[].pop()` gives. The
 * default of `Options` cannot say that, since a bare annotation must take a layer with any options.
 */
export type NoOptions<Options> = undefined extends Options ? [] : [options: Options] & { pop(): Options };

// Only an interface can give a plain field one type to read and another to write. Each constructor sets the field.
// oxlint-disable typescript/no-unsafe-declaration-merging, no-unused-vars
export class Biased<Sizes extends Shape, Options> extends Module {}

export interface Biased<Sizes, Options> {
  /** Added to each output, unless the layer was built with `bias: false`. */
  get bias(): Bias<Sizes, Options>;
  set bias(value: Tensor<Sizes, WeightDType<Options>> | undefined);
}
