import type { AxisOr } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CatRule,
  CommonSizes,
  FirstSizes,
  JoinedDType,
  StackRule,
} from "../../../../types/rules/copy/join.js";
import type { ResolveAxis } from "../../../../types/rules/core/axis.js";
import type { AxisOrUnknown } from "../../../../types/rules/view/select.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import * as joining from "../join.js";

export type { InterleaveOptions } from "../interleave.js";
export type { PadOptions } from "./copy-methods.js";

/**
 * Joins tensors along an existing axis, 0 by default. Its sizes add up, so a symbol `T` and 1 give `Plus<T,
 * 1>`, and an array of unknown length gives an unknown size. All other sizes must be equal, and dtypes
 * promote.
 *
 * Unlike in PyTorch, an empty tensor of shape `[0]` gets no exception: it too must have the others' rank.
 *
 * @example
 * ```ts
 * cat([zeros([2, 3]), ones([2, 5])], 1); // Tensor<[2, 8], "float32">
 * const batches = [zeros([4, 3]), zeros([4, 3])];
 * cat(batches); // Tensor<[number, 3], "float32">
 * ```
 */
export function cat<const List extends readonly TensorLike[]>(
  tensors: Checked<CatRule<List, 0>, List>,
): Result<CatRule<List, 0>, JoinedDType<List>>;
export function cat<
  const List extends readonly TensorLike[],
  Axis extends number | undefined,
  Gate = unknown,
>(
  tensors: Checked<CatRule<List, AxisOrUnknown<FirstSizes<List>, AxisOr<0, Axis, Gate>>>, List>,
  dim: Checked<ResolveAxis<"cat", FirstSizes<List>, AxisOr<0, Axis, Gate>>, Axis>,
): Result<CatRule<List, AxisOr<0, Axis, Gate>>, JoinedDType<List>>;
export function cat(...values: unknown[]): unknown {
  return call<typeof cat>("cat", joining.cat, values, 2);
}

/**
 * Joins tensors of one shape along a new axis, 0 by default, whose size is their number. Dtypes promote.
 *
 * @example
 * ```ts
 * stack([zeros([2, 3]), ones([2, 3])], -1); // Tensor<[2, 3, 2], "float32">
 * ```
 */
export function stack<const List extends readonly TensorLike[]>(
  tensors: Checked<StackRule<List, 0>, List>,
): Result<StackRule<List, 0>, JoinedDType<List>>;
export function stack<
  const List extends readonly TensorLike[],
  Axis extends number | undefined,
  Gate = unknown,
>(
  tensors: Checked<CommonSizes<List>, List>,
  dim: Checked<StackRule<List, AxisOr<0, Axis, Gate>>, Axis>,
): Result<StackRule<List, AxisOr<0, Axis, Gate>>, JoinedDType<List>>;
export function stack(...values: unknown[]): unknown {
  return call<typeof stack>("stack", joining.stack, values, 2);
}
