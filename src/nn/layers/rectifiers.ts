// The relatives of `ReLU`.
import type {
  EluOptions,
  HardtanhOptions,
  LeakyReluOptions,
  SoftplusOptions,
} from "../../ops/elementwise/api/rectifiers.js";
import {
  eluWith,
  hardsigmoid,
  hardswish,
  hardtanhWith,
  leakyReluWith,
  mish,
  relu6,
  selu,
  softplusWith,
} from "../../ops/elementwise/rectifiers.js";
import { Elementwise } from "./elementwise.js";

/**
 * `leakyRelu` as a layer.
 *
 * @example
 * ```ts
 * new LeakyReLU({ negativeSlope: 0.2 }).forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class LeakyReLU extends Elementwise<"LeakyReLU"> {
  constructor(options?: LeakyReluOptions) {
    super("LeakyReLU", leakyReluWith("LeakyReLU", options));
  }
}

/**
 * `elu` as a layer.
 *
 * @example
 * ```ts
 * new ELU().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class ELU extends Elementwise<"ELU"> {
  constructor(options?: EluOptions) {
    super("ELU", eluWith("ELU", options));
  }
}

/**
 * `selu` as a layer.
 *
 * @example
 * ```ts
 * new SELU().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class SELU extends Elementwise<"SELU"> {
  constructor() {
    super("SELU", selu);
  }
}

/**
 * `softplus` as a layer.
 *
 * @example
 * ```ts
 * new Softplus().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Softplus extends Elementwise<"Softplus"> {
  constructor(options?: SoftplusOptions) {
    super("Softplus", softplusWith("Softplus", options));
  }
}

/**
 * `mish` as a layer.
 *
 * @example
 * ```ts
 * new Mish().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Mish extends Elementwise<"Mish"> {
  constructor() {
    super("Mish", mish);
  }
}

/**
 * `hardtanh` as a layer.
 *
 * @example
 * ```ts
 * new Hardtanh({ minVal: -2, maxVal: 2 }).forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Hardtanh extends Elementwise<"Hardtanh"> {
  constructor(options?: HardtanhOptions) {
    super("Hardtanh", hardtanhWith("Hardtanh", options));
  }
}

/**
 * `relu6` as a layer.
 *
 * @example
 * ```ts
 * new ReLU6().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class ReLU6 extends Elementwise<"ReLU6"> {
  constructor() {
    super("ReLU6", relu6);
  }
}

/**
 * `hardsigmoid` as a layer.
 *
 * @example
 * ```ts
 * new Hardsigmoid().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Hardsigmoid extends Elementwise<"Hardsigmoid"> {
  constructor() {
    super("Hardsigmoid", hardsigmoid);
  }
}

/**
 * `hardswish` as a layer.
 *
 * @example
 * ```ts
 * new Hardswish().forward(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export class Hardswish extends Elementwise<"Hardswish"> {
  constructor() {
    super("Hardswish", hardswish);
  }
}
