import type { KnownOptions } from "../../../types/core/arguments.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { PoolLayerRule } from "../../../types/layers/built-in.js";
import type { Accepted } from "../../../types/layers/rule.js";
import type { Extent, SpatialRank } from "../../../types/rules/spatial/window.js";
import { typed } from "../../ops/seam.js";
import type { AvgPoolOptions, MaxPoolOptions } from "../../ops/spatial/api/pool.js";
import { avgPooler, maxPooler, type Pooler } from "../../ops/spatial/pool.js";
import { Module } from "../module.js";
import { type FixedOptions, type layerOptions, type Output, type WithoutOptions } from "./common.js";

class Pooling<Name extends string, Rank extends SpatialRank, Kernel, Options> extends Module {
  /** For the compiler only: what this layer does to a shape. */
  declare readonly shapeRule: PoolLayerRule<Name, Rank, Kernel, Options>;
  readonly #compute: Pooler;

  constructor(compute: Pooler) {
    super();
    this.#compute = compute;
  }

  /** Pools each channel of `x`, which may lack its batch axis. */
  forward<Input extends TensorLike>(
    x: Accepted<PoolLayerRule<Name, Rank, Kernel, Options>, Input>,
  ): Output<PoolLayerRule<Name, Rank, Kernel, Options>, Input> {
    return typed(this.#compute(x));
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
  const in out Kernel extends Extent<2>,
  const in out Options extends MaxPoolOptions | undefined = undefined,
> extends Pooling<"MaxPool2d", 2, Kernel, Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(kernel: WithoutOptions<Options, Kernel>);
  constructor(kernel: Kernel, options: KnownOptions<"MaxPool2d", Options, MaxPoolOptions, Options>);
  constructor(kernel: unknown, options?: unknown) {
    super(maxPooler("MaxPool2d", 2, kernel, typed(options)));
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
  const in out Kernel extends Extent<2>,
  const in out Options extends AvgPoolOptions | undefined = undefined,
> extends Pooling<"AvgPool2d", 2, Kernel, Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(kernel: WithoutOptions<Options, Kernel>);
  constructor(kernel: Kernel, options: KnownOptions<"AvgPool2d", Options, AvgPoolOptions, Options>);
  constructor(kernel: unknown, options?: unknown) {
    super(avgPooler("AvgPool2d", 2, kernel, typed(options)));
  }
}

/**
 * `MaxPool2d` for `[batch, channels, length]`.
 *
 * @example
 * ```ts
 * new MaxPool1d(4).forward(randn([5, 3, 100])); // Tensor<[5, 3, 25], "float32">
 * ```
 */
export class MaxPool1d<
  const in out Kernel extends Extent<1>,
  const in out Options extends MaxPoolOptions<1> | undefined = undefined,
> extends Pooling<"MaxPool1d", 1, Kernel, Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(kernel: WithoutOptions<Options, Kernel>);
  constructor(kernel: Kernel, options: KnownOptions<"MaxPool1d", Options, MaxPoolOptions<1>, Options>);
  constructor(kernel: unknown, options?: unknown) {
    super(maxPooler("MaxPool1d", 1, kernel, typed(options)));
  }
}

/**
 * `AvgPool2d` for `[batch, channels, length]`.
 *
 * @example
 * ```ts
 * new AvgPool1d(4).forward(randn([5, 3, 100])); // Tensor<[5, 3, 25], "float32">
 * ```
 */
export class AvgPool1d<
  const in out Kernel extends Extent<1>,
  const in out Options extends AvgPoolOptions<1> | undefined = undefined,
> extends Pooling<"AvgPool1d", 1, Kernel, Options> {
  /** For the compiler only. */
  declare readonly [layerOptions]: FixedOptions<Options>;

  constructor(kernel: WithoutOptions<Options, Kernel>);
  constructor(kernel: Kernel, options: KnownOptions<"AvgPool1d", Options, AvgPoolOptions<1>, Options>);
  constructor(kernel: unknown, options?: unknown) {
    super(avgPooler("AvgPool1d", 1, kernel, typed(options)));
  }
}
