import type { KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { OptionOf } from "../../../../types/rules/core/parameter.js";
import type { MeshgridRule } from "../../../../types/rules/view/windows.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { MeshgridOptions } from "../windows.js";

import * as windows from "../windows.js";

export type { MeshgridOptions } from "../windows.js";

/** One grid for each vector, in its dtype. */
type Grids<List, Indexing> =
  MeshgridRule<List, Indexing> extends infer Outcome
    ? { -readonly [Place in keyof List]: Result<Outcome, DTypeOf<List[Place]>> }
    : never;

/**
 * For each vector, its value at every point of the grid that all of them span: `[m]` and `[n]` give two of
 * `[m, n]`. Each is an expanded view in its own dtype.
 *
 * @example
 * ```ts
 * const [rows, columns] = meshgrid([tensor([1, 2]), tensor([7, 8, 9])]);
 * rows.toArray(); // [[1, 1, 1], [2, 2, 2]]
 * columns; // Tensor<[2, 3], "float32">
 * ```
 */
export function meshgrid<const List extends readonly TensorLike[]>(
  vectors: Checked<MeshgridRule<List, "ij">, List>,
): Grids<List, "ij">;
/**
 * With `{ indexing: "xy" }`, the first two axes are swapped.
 *
 * @example
 * ```ts
 * meshgrid([zeros([2]), zeros([3])], { indexing: "xy" })[0]; // Tensor<[3, 2], "float32">
 * ```
 */
export function meshgrid<
  const List extends readonly TensorLike[],
  const Options extends MeshgridOptions | undefined,
  Gate = unknown,
>(
  vectors: Checked<MeshgridRule<List, "ij">, List>,
  options: KnownOptions<"meshgrid", Options, MeshgridOptions, Gate>,
): Grids<List, OptionOf<Options, "indexing", "ij", "ij" | "xy", Gate>>;
export function meshgrid(...values: unknown[]): unknown {
  return call<typeof meshgrid>("meshgrid", windows.meshgrid, values);
}
