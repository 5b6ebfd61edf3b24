import type { Checked } from "../../../../types/core/fail.js";
import type { SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { SearchRule } from "../../../../types/rules/reduce/ranking.js";
import type { Result } from "../../../tensor/tensor.js";
import type { OperandSizes, TensorOrNumber } from "../../elementwise/api/signatures.js";
import { call } from "../../seam.js";
import type { SearchOptions } from "../counting.js";

import * as counting from "../counting.js";

export type { BincountOptions, HistcOptions, SearchOptions, UniqueOptions } from "../counting.js";
export type { CovOptions } from "../covariance.js";
export type { QuantileOptions } from "../quantile.js";
export type { DiffOptions } from "../running.js";

/**
 * Where each of `values` would go in an ascending vector to keep it in order, as `int64` in the shape of
 * `values`. With more axes, each row of `values` is sought in its own row of `sorted`. NaN is largest, as in
 * `sort`.
 *
 * @example
 * ```ts
 * searchsorted(tensor([1, 3, 5]), tensor([0, 3, 9])).toArray(); // [0, 1, 3]
 * searchsorted(tensor([1, 3, 5]), 3, { right: true }).item(); // 2
 * ```
 */
export function searchsorted<Sorted extends TensorLike, Values extends TensorOrNumber>(
  sorted: Sorted,
  values: Checked<SearchRule<SizesOf<Sorted>, OperandSizes<Values, Sorted>>, Values>,
  options?: SearchOptions,
): Result<SearchRule<SizesOf<Sorted>, OperandSizes<Values, Sorted>>, "int64">;
export function searchsorted(...values: unknown[]): unknown {
  return call<typeof searchsorted>("searchsorted", counting.searchsorted, values);
}
