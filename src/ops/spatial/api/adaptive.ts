import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { AdaptivePoolRule } from "../../../../types/rules/spatial/resize.js";
import type { Extent, SpatialRank } from "../../../../types/rules/spatial/window.js";
import type { Result } from "../../../tensor/tensor.js";
import type { FloatInput } from "../../network/api/floats.js";
import { call } from "../../seam.js";
import * as ops from "../adaptive.js";

type AdaptivePool<Operation extends string, Rank extends SpatialRank> = <
  Input extends TensorLike,
  const Sizes extends Extent<Rank>,
>(
  input: FloatInput<Operation, Input>,
  outputSize: Checked<AdaptivePoolRule<Operation, Rank, SizesOf<Input>, Sizes>, Sizes>,
) => Result<AdaptivePoolRule<Operation, Rank, SizesOf<Input>, Sizes>, DTypeOf<Input>>;

/**
 * `adaptiveAvgPool2d` along one axis. `[batch?, channels, length]` gives `[batch?, channels, outputSize]`.
 *
 * @example
 * ```ts
 * adaptiveAvgPool1d(randn([8, 16, 100]), 7); // Tensor<[8, 16, 7], "float32">
 * ```
 */
export const adaptiveAvgPool1d: AdaptivePool<"adaptiveAvgPool1d", 1> = (...values: unknown[]) =>
  call<typeof adaptiveAvgPool1d>("adaptiveAvgPool1d", ops.adaptiveAvgPool1d, values);

/**
 * The means of as many windows as are asked for, whatever the size of the images. `[batch?, channels, height, width]`
 * gives `[batch?, channels, …outputSize]`, where one number stands for both sizes.
 *
 * @example
 * ```ts
 * adaptiveAvgPool2d(randn([8, 16, 13, 9]), 1); // Tensor<[8, 16, 1, 1], "float32">
 * ```
 */
export const adaptiveAvgPool2d: AdaptivePool<"adaptiveAvgPool2d", 2> = (...values: unknown[]) =>
  call<typeof adaptiveAvgPool2d>("adaptiveAvgPool2d", ops.adaptiveAvgPool2d, values);

/**
 * The largest element of each window that `adaptiveAvgPool2d` has. Of equal elements, the first gets the gradient.
 *
 * @example
 * ```ts
 * adaptiveMaxPool2d(randn([8, 16, 13, 9]), [4, 2]); // Tensor<[8, 16, 4, 2], "float32">
 * ```
 */
export const adaptiveMaxPool2d: AdaptivePool<"adaptiveMaxPool2d", 2> = (...values: unknown[]) =>
  call<typeof adaptiveMaxPool2d>("adaptiveMaxPool2d", ops.adaptiveMaxPool2d, values);
