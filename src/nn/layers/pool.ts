import type { KnownOptions } from "../../../types/core/arguments.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { PoolLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkOptions } from "../../ops/arguments.js";
import { typed } from "../../ops/seam.js";
import type { AvgPoolOptions, MaxPoolOptions } from "../../ops/spatial/api/pool.js";
import { avgPool2d, maxPool2d } from "../../ops/spatial/pool.js";
import { poolGeometry } from "../../ops/spatial/rules/pool.js";
import { Module } from "../module.js";
import {
  copySettings,
  type FixedOptions,
  type Output,
  type layerOptions,
  type WithoutOptions,
} from "./common.js";

type Extent = number | readonly [number, number];
type Pool = (input: unknown, kernel: unknown, options: object, operation: string) => RawTensor;

class Pooling<Name extends string, Kernel, Options> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: PoolLayerRule<Name, 2, Kernel, Options>;
  readonly #compute: (input: unknown) => RawTensor;

  constructor(name: Name, pool: Pool, kernel: unknown, options: unknown) {
    super();
    const settings = copySettings(options ?? {});
    const sizes = poolGeometry(name, kernel, settings).map((axis) => axis.kernel);
    this.#compute = (input) => pool(input, sizes, settings, name);
  }

  /** Pools each channel of `x`, which may lack its batch axis. */
  forward<Input extends TensorLike>(
    x: Accepted<PoolLayerRule<Name, 2, Kernel, Options>, Input>,
  ): Output<PoolLayerRule<Name, 2, Kernel, Options>, Input> {
    return typed(this.#compute(typed(x)));
  }
}

/**
 * The largest element in each window of `[batch, channels, height, width]`. The stride is the kernel's size by default.
 *
 * @example
 * ```ts
 * new MaxPool2d(2).forward(randn([5, 3, 8, 8])); // Tensor<[5, 3, 4, 4], "float32">
 * ```
 */
export class MaxPool2d<
  const in out Kernel extends Extent,
  const in out Options extends MaxPoolOptions | undefined = undefined,
> extends Pooling<"MaxPool2d", Kernel, Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(kernel: WithoutOptions<Options, Kernel>);
  constructor(kernel: Kernel, options: KnownOptions<"MaxPool2d", Options, MaxPoolOptions, Options>);
  constructor(kernel: unknown, options?: unknown) {
    checkOptions("MaxPool2d", options, ["stride", "padding", "dilation", "ceilMode"]);
    super("MaxPool2d", maxPool2d, kernel, options);
  }
}

/**
 * The mean of each window of `[batch, channels, height, width]`. The stride is the kernel's size by default.
 *
 * @example
 * ```ts
 * new AvgPool2d(3, { stride: 2, padding: 1 }).forward(randn([5, 3, 8, 8])); // Tensor<[5, 3, 4, 4], "float32">
 * ```
 */
export class AvgPool2d<
  const in out Kernel extends Extent,
  const in out Options extends AvgPoolOptions | undefined = undefined,
> extends Pooling<"AvgPool2d", Kernel, Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(kernel: WithoutOptions<Options, Kernel>);
  constructor(kernel: Kernel, options: KnownOptions<"AvgPool2d", Options, AvgPoolOptions, Options>);
  constructor(kernel: unknown, options?: unknown) {
    checkOptions("AvgPool2d", options, [
      "stride",
      "padding",
      "ceilMode",
      "countIncludePad",
      "divisorOverride",
    ]);
    super("AvgPool2d", avgPool2d, kernel, options);
  }
}
