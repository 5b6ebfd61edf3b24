import type { Checked } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { CheckWholeNumber } from "../../../types/rules/view/select.js";
import type { BoxSize } from "../../../types/size/size.js";
import { call } from "../../ops/seam.js";
import * as determinants from "../determinants.js";
import * as ops from "../functions.js";
import * as leastSquares from "../least-squares.js";
import type { ForEachMatrix, ForEachSquare, Matrices, SameSquare, SquareMatrices } from "./signatures.js";

/**
 * The determinant: `[...batch, n, n]` gives `[...batch]`. That of a large matrix easily overflows, and `slogdet` does not.
 *
 * @example
 * ```ts
 * det(randn([8, 3, 3])); // Tensor<[8], "float32">
 * ```
 */
export function det<Input extends TensorLike>(
  matrices: SquareMatrices<"det", Input>,
): ForEachSquare<Input, []>;
export function det(...values: unknown[]): unknown {
  return call<typeof det>("det", determinants.det, values);
}

/**
 * The sign of each determinant, and the logarithm of its magnitude. A singular matrix gives 0 and `-Infinity`.
 *
 * @example
 * ```ts
 * slogdet(randn([8, 3, 3])).logabsdet; // Tensor<[8], "float32">
 * ```
 */
export function slogdet<Input extends TensorLike>(
  matrices: SquareMatrices<"slogdet", Input>,
): { sign: ForEachSquare<Input, []>; logabsdet: ForEachSquare<Input, []> };
export function slogdet(...values: unknown[]): unknown {
  return call<typeof slogdet>("slogdet", determinants.slogdet, values);
}

/**
 * How many singular values of each matrix are above a tolerance: `[...batch, m, n]` gives `[...batch]`.
 *
 * @example
 * ```ts
 * matrixRank(tensor([[1, 2], [2, 4]])); // Tensor<[], "int64">
 * ```
 */
export function matrixRank<Input extends TensorLike>(
  matrices: Matrices<"matrixRank", Input>,
  options?: leastSquares.RankOptions,
): ForEachMatrix<Input, [], "int64">;
export function matrixRank(...values: unknown[]): unknown {
  return call<typeof matrixRank>("matrixRank", leastSquares.matrixRank, values);
}

/**
 * Each `[n, n]` to a whole power, by repeated squaring. A negative one inverts it first. It takes floats only.
 *
 * @example
 * ```ts
 * matrixPower(tensor([[1, 1], [1, 0]]), 10); // Tensor<[2, 2], "float32">
 * ```
 */
export function matrixPower<Input extends TensorLike, Power extends number>(
  matrices: SquareMatrices<"matrixPower", Input>,
  power: Checked<CheckWholeNumber<"matrixPower", "the power", BoxSize<Power, Input>>, Power>,
): SameSquare<Input>;
export function matrixPower(...values: unknown[]): unknown {
  return call<typeof matrixPower>("matrixPower", ops.matrixPower, values);
}

/**
 * The exponential of each `[n, n]`, by scaling and squaring.
 *
 * @example
 * ```ts
 * const quarterTurn = matrixExp(tensor([[0, -1], [1, 0]]).mul(Math.PI / 2)); // Tensor<[2, 2], "float32">
 * ```
 */
export function matrixExp<Input extends TensorLike>(
  matrices: SquareMatrices<"matrixExp", Input>,
): SameSquare<Input>;
export function matrixExp(...values: unknown[]): unknown {
  return call<typeof matrixExp>("matrixExp", ops.matrixExp, values);
}
