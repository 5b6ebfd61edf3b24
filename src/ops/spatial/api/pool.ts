import type { CheckKeys } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { PoolRule } from "../../../../types/rules/spatial/pool.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as ops from "../pool.js";

/** One number for both axes, or `[height, width]`. */
type Extent = number | readonly [number, number];

interface PoolOptions {
  /** How far the window moves at each step. The default is the kernel's size. */
  readonly stride?: Extent | undefined;
  /** Added at both ends, and at most half the kernel's size. The default is 0. */
  readonly padding?: Extent | undefined;
  /** Keeps a last window that hangs over the edge. The default is `false`. */
  readonly ceilMode?: boolean | undefined;
}

/** The options of `maxPool2d`. */
export interface MaxPoolOptions extends PoolOptions {
  /** The distance between the elements of a window. The default is 1. */
  readonly dilation?: Extent | undefined;
}

/** The options of `avgPool2d`. */
export interface AvgPoolOptions extends PoolOptions {
  /** Whether the padding counts as zeros in the mean. The default is `true`. */
  readonly countIncludePad?: boolean | undefined;
  /** Divides each window's sum by this whole number, and not by its count. */
  readonly divisorOverride?: number | undefined;
}

// An optional parameter would hide options that may be `undefined`, and the sizes would then be false.
interface Pool<Operation extends string, Known> {
  <Input extends TensorLike, const Kernel extends Extent>(
    input: FloatInput<Operation, Input>,
    kernel: Checked<PoolRule<Operation, 2, SizesOf<Input>, Kernel, undefined>, Kernel>,
  ): Result<PoolRule<Operation, 2, SizesOf<Input>, Kernel, undefined>, DTypeOf<Input>>;

  <Input extends TensorLike, const Kernel extends Extent, const Options extends Known | undefined>(
    input: FloatInput<Operation, Input>,
    kernel: Kernel,
    options: Checked<
      PoolRule<Operation, 2, SizesOf<Input>, Kernel, Options> | CheckKeys<Operation, Options, Known, Input>,
      Options
    >,
  ): Result<PoolRule<Operation, 2, SizesOf<Input>, Kernel, Options>, DTypeOf<Input>>;
}

/**
 * The largest element of each window. `[batch?, channels, height, width]` gives `[batch?, channels, rows,
 * columns]`, counted as in `conv2d`. Of equal elements, the first gets the gradient. It takes floats only.
 *
 * @example
 * ```ts
 * maxPool2d(randn([8, 16, 28, 28]), 2); // Tensor<[8, 16, 14, 14], "float32">
 * maxPool2d(randn([8, 16, 28, 28]), 3, { stride: 2, ceilMode: true }); // Tensor<[8, 16, 14, 14], "float32">
 * ```
 */
export const maxPool2d: Pool<"maxPool2d", MaxPoolOptions> = (...values: unknown[]) =>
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
export const avgPool2d: Pool<"avgPool2d", AvgPoolOptions> = (...values: unknown[]) =>
  call<typeof avgPool2d>("avgPool2d", ops.avgPool2d, values, 3);
