// Layers that act on each element alone, and so keep any shape of floats.
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { ElementwiseRule, IdentityRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkOptions, expectAmount, expectFloats, expectTensor, readChoice } from "../../ops/arguments.js";
import { gelu, silu } from "../../ops/elementwise/activations.js";
import type { GeluOptions } from "../../ops/elementwise/api/activations.js";
import { relu, sigmoid, tanh } from "../../ops/elementwise/unary.js";
import { dropout } from "../../ops/network/dropout.js";
import { typed } from "../../ops/seam.js";
import { Module } from "../module.js";

export class Elementwise<Name extends string> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: ElementwiseRule<Name>;
  readonly #name: Name;
  readonly #compute: (input: RawTensor, training: boolean) => RawTensor;

  constructor(name: Name, compute: (input: RawTensor, training: boolean) => RawTensor) {
    super();
    this.#name = name;
    this.#compute = compute;
  }

  /** Applies the layer to each element of `x`, which must be a float tensor. */
  forward<Input extends TensorLike>(x: Accepted<ElementwiseRule<Name>, Input>): Input {
    return typed(this.#compute(expectFloats(this.#name, x), this.training));
  }
}

/**
 * Replaces negative elements with 0.
 *
 * @example
 * ```ts
 * new ReLU().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class ReLU extends Elementwise<"ReLU"> {
  constructor() {
    super("ReLU", (input) => relu(input));
  }
}

/**
 * The hyperbolic tangent of each element.
 *
 * @example
 * ```ts
 * new Tanh().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Tanh extends Elementwise<"Tanh"> {
  constructor() {
    super("Tanh", (input) => tanh(input));
  }
}

/**
 * The logistic function of each element.
 *
 * @example
 * ```ts
 * new Sigmoid().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Sigmoid extends Elementwise<"Sigmoid"> {
  constructor() {
    super("Sigmoid", (input) => sigmoid(input));
  }
}

/**
 * Each element times its own sigmoid.
 *
 * @example
 * ```ts
 * new SiLU().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class SiLU extends Elementwise<"SiLU"> {
  constructor() {
    super("SiLU", (input) => silu(input));
  }
}

/**
 * Each element times the normal distribution function of it.
 *
 * @example
 * ```ts
 * new GELU({ approximate: "tanh" }).forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class GELU extends Elementwise<"GELU"> {
  constructor(options?: GeluOptions) {
    checkOptions("GELU", options, ["approximate"]);
    const approximate = readChoice("GELU", "approximate", options?.approximate, ["none", "tanh"]);
    super("GELU", (input) => gelu(input, { approximate }));
  }
}

/**
 * In training, zeroes each element with some probability and scales up the rest. After `eval()` it does nothing.
 *
 * @example
 * ```ts
 * new Dropout(0.1).forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Dropout extends Elementwise<"Dropout"> {
  constructor(probability: number = 0.5) {
    expectAmount("Dropout", "the probability", probability, 1);
    super("Dropout", (input, training) => dropout(input, probability, { training }));
  }
}

/**
 * Gives its input back, whatever its dtype. It stands where another layer may, such as the shortcut of a block.
 *
 * @example
 * ```ts
 * new Identity().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Identity extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: IdentityRule;

  /** `x` itself. */
  forward<Input extends TensorLike>(x: Input): Input {
    return typed(expectTensor("Identity", x));
  }
}
