import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { SoftmaxRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { expectFloats } from "../../ops/arguments.js";
import { logSoftmax, softmax } from "../../ops/reduce/softmax.js";
import { typed } from "../../ops/seam.js";
import { checkWholeNumber } from "../../ops/view/rules/select.js";
import { Module } from "../module.js";

class AlongAxis<Name extends string, Axis> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: SoftmaxRule<Name, Axis>;
  readonly #compute: (input: unknown) => RawTensor;

  constructor(name: Name, compute: (input: RawTensor, axis: number) => RawTensor, dim: number) {
    super();
    checkWholeNumber(name, "an axis", dim);
    this.#compute = (given) => {
      const input = expectFloats(name, given);
      return compute(input, resolveAxis(name, input.layout.shape, dim));
    };
  }

  /** Applies the layer along its axis of `x`, which must be a float tensor. */
  forward<Input extends TensorLike>(x: Accepted<SoftmaxRule<Name, Axis>, Input>): Input {
    return typed(this.#compute(x));
  }
}

/**
 * Turns scores into probabilities along an axis.
 *
 * @example
 * ```ts
 * new Softmax(-1).forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Softmax<in out Axis extends number> extends AlongAxis<"Softmax", Axis> {
  constructor(dim: Axis) {
    super("Softmax", softmax, dim);
  }
}

/**
 * The logarithm of `Softmax`, without its rounding to 0.
 *
 * @example
 * ```ts
 * new LogSoftmax(1).forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class LogSoftmax<in out Axis extends number> extends AlongAxis<"LogSoftmax", Axis> {
  constructor(dim: Axis) {
    super("LogSoftmax", logSoftmax, dim);
  }
}
