import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { PoolDType, PoolRule } from "../../../../types/rules/spatial/pool.js";
import type { Extent, SpatialRank } from "../../../../types/rules/spatial/window.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import * as ops from "../pool.js";

interface PoolOptions<Rank extends SpatialRank> {
  /** How far the window moves at each step. The default is the kernel's size. */
  readonly stride?: Extent<Rank> | undefined;
  /** Added at both ends, and at most half the kernel's size. The default is 0. */
  readonly padding?: Extent<Rank> | undefined;
  /** Keeps a last window that hangs over the edge. The default is `false`. */
  readonly ceilMode?: boolean | undefined;
}

/** The options of `maxPool1d` (`Rank` 1) and `maxPool2d`. */
export interface MaxPoolOptions<Rank extends SpatialRank = 2> extends PoolOptions<Rank> {
  /** The distance between the elements of a window. The default is 1. */
  readonly dilation?: Extent<Rank> | undefined;
}

/** The options of `avgPool1d` (`Rank` 1) and `avgPool2d`. */
export interface AvgPoolOptions<Rank extends SpatialRank = 2> extends PoolOptions<Rank> {
  /** Whether the padding counts as zeros in the mean. The default is `true`. */
  readonly countIncludePad?: boolean | undefined;
  /** Divides each window's sum by this whole number, and not by its count. */
  readonly divisorOverride?: number | undefined;
}

// An optional parameter would hide options that may be `undefined`, and the sizes would then be false.
interface Pool<Operation extends string, Rank extends SpatialRank, Known> {
  <Input extends TensorLike, const Kernel extends Extent<Rank>>(
    input: Checked<PoolDType<Operation, DTypeOf<Input>>, Input>,
    kernel: Checked<PoolRule<Operation, Rank, SizesOf<Input>, Kernel, undefined>, Kernel>,
  ): Result<PoolRule<Operation, Rank, SizesOf<Input>, Kernel, undefined>, DTypeOf<Input>>;

  <Input extends TensorLike, const Kernel extends Extent<Rank>, const Options extends Known | undefined>(
    input: Checked<PoolDType<Operation, DTypeOf<Input>>, Input>,
    kernel: Kernel,
    options: Checked<
      | PoolRule<Operation, Rank, SizesOf<Input>, Kernel, Options>
      | CheckKeys<Operation, Options, Known, Input>,
      Options
    >,
  ): Result<PoolRule<Operation, Rank, SizesOf<Input>, Kernel, Options>, DTypeOf<Input>>;
}

/**
 * The largest element of each window. `[batch?, channels, height, width]` gives `[batch?, channels, rows,
 * columns]`, counted as in `conv2d`. Of equal elements, the first gets the gradient. It takes integers too.
 *
 * @example
 * ```ts
 * maxPool2d(randn([8, 16, 28, 28]), 2); // Tensor<[8, 16, 14, 14], "float32">
 * maxPool2d(randn([8, 16, 28, 28]), 3, { stride: 2, ceilMode: true }); // Tensor<[8, 16, 14, 14], "float32">
 * ```
 */
export const maxPool2d: Pool<"maxPool2d", 2, MaxPoolOptions> = (...values: unknown[]) =>
  call<typeof maxPool2d>("maxPool2d", ops.maxPool2d, values, 3);

/**
 * The mean of each window. `[batch?, channels, height, width]` gives `[batch?, channels, rows, columns]`, counted
 * as in `conv2d`. It takes floats only.
 *
 * @example
 * ```ts
 * avgPool2d(randn([8, 16, 28, 28]), [2, 4]); // Tensor<[8, 16, 14, 7], "float32">
 * ```
 */
export const avgPool2d: Pool<"avgPool2d", 2, AvgPoolOptions> = (...values: unknown[]) =>
  call<typeof avgPool2d>("avgPool2d", ops.avgPool2d, values, 3);

/**
 * `maxPool2d` along one axis. `[batch?, channels, length]` gives `[batch?, channels, windows]`.
 *
 * @example
 * ```ts
 * maxPool1d(randn([8, 16, 100]), 3, { stride: 2 }); // Tensor<[8, 16, 49], "float32">
 * ```
 */
export const maxPool1d: Pool<"maxPool1d", 1, MaxPoolOptions<1>> = (...values: unknown[]) =>
  call<typeof maxPool1d>("maxPool1d", ops.maxPool1d, values, 3);

/**
 * `avgPool2d` along one axis. `[batch?, channels, length]` gives `[batch?, channels, windows]`.
 *
 * @example
 * ```ts
 * avgPool1d(randn([8, 16, 100]), 3, { stride: 2 }); // Tensor<[8, 16, 49], "float32">
 * ```
 */
export const avgPool1d: Pool<"avgPool1d", 1, AvgPoolOptions<1>> = (...values: unknown[]) =>
  call<typeof avgPool1d>("avgPool1d", ops.avgPool1d, values, 3);
