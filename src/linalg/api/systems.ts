import type { Checked } from "../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../types/core/tensor-like.js";
import type { CheckParameterDType } from "../../../types/rules/core/parameter.js";
import type { Side, Squared } from "../../../types/rules/linalg/matrices.js";
import type { MatrixSystemRule, SystemPart, SystemRule } from "../../../types/rules/linalg/systems.js";
import { call } from "../../ops/seam.js";
import type { Result } from "../../tensor/tensor.js";
import * as leastSquares from "../least-squares.js";
import * as ops from "../systems.js";
import type { ForEachMatrix, Matrices, SameSquare, SquareMatrices } from "./signatures.js";

export type { LstsqOptions, RankOptions } from "../least-squares.js";
export type { TriangularOptions } from "../systems.js";

type RightHandSide<Operation extends string, Left, Right, Outcome> = Checked<
  CheckParameterDType<Operation, "right-hand side", DTypeOf<Right>, DTypeOf<Left>> | Outcome,
  Right
>;

type Solution<Left, Right> = SystemRule<
  "solve",
  Squared<"solve", SizesOf<Left>>,
  SizesOf<Right>,
  SystemPart<["rows"], true>
>;

/**
 * The `x` for which `matrices @ x` is `right`, by LU with partial pivoting. `[...batch, n, n]` and `[...batch, n, k]`
 * give `[...batch, n, k]`, and the batches broadcast. A singular matrix is a `LinAlgError`.
 *
 * As in PyTorch, `right` holds vectors if it is `[n]` or exactly `[...batch, n]`, and the result is then
 * `[...batch, n]`. Where only the run time can tell, the type is a union: give `right` as many axes as `matrices`.
 *
 * @example
 * ```ts
 * solve(tensor([[2, 1], [1, 3]]), tensor([3, 5])); // Tensor<[2], "float32">
 * solve(randn([8, 3, 3]), randn([3, 5])); // Tensor<[8, 3, 5], "float32">
 * //@ts-expect-error
 * const wrong = () => solve(randn([3, 3]), randn([4, 5]));
 * ```
 */
export function solve<Left extends TensorLike, Right extends TensorLike>(
  matrices: SquareMatrices<"solve", Left>,
  right: RightHandSide<"solve", Left, Right, Solution<Left, Right>>,
): Result<Solution<Left, Right>, DTypeOf<Left>>;
export function solve(...values: unknown[]): unknown {
  return call<typeof solve>("solve", ops.solve, values);
}

type Substitution<Left, Right> = MatrixSystemRule<
  "solveTriangular",
  Squared<"solveTriangular", SizesOf<Left>>,
  SizesOf<Right>,
  SystemPart<["rows"], true>
>;

/**
 * `solve` by substitution, which reads one triangle of each matrix. `[...batch, n, n]` and `[...batch, n, k]` give
 * `[...batch, n, k]`. As in PyTorch, a zero on the diagonal gives infinities or NaN.
 *
 * @example
 * ```ts
 * const lower = cholesky(tensor([[4, 2], [2, 5]]));
 * solveTriangular(lower, randn([2, 3]), { upper: false }); // Tensor<[2, 3], "float32">
 * ```
 */
export function solveTriangular<Left extends TensorLike, Right extends TensorLike>(
  triangles: SquareMatrices<"solveTriangular", Left>,
  right: RightHandSide<"solveTriangular", Left, Right, Substitution<Left, Right>>,
  options: ops.TriangularOptions,
): Result<Substitution<Left, Right>, DTypeOf<Left>>;
export function solveTriangular(...values: unknown[]): unknown {
  return call<typeof solveTriangular>("solveTriangular", ops.solveTriangular, values);
}

/**
 * The inverse of each `[n, n]`. A singular matrix is a `LinAlgError`. To multiply by an inverse, `solve` is quicker and
 * more exact.
 *
 * @example
 * ```ts
 * inv(tensor([[2, 1], [1, 3]])); // Tensor<[2, 2], "float32">
 * //@ts-expect-error
 * const wrong = () => inv(randn([2, 3]));
 * ```
 */
export function inv<Input extends TensorLike>(matrices: SquareMatrices<"inv", Input>): SameSquare<Input>;
export function inv(...values: unknown[]): unknown {
  return call<typeof inv>("inv", ops.inv, values);
}

type FitShape<Left, Right, Sides extends Side[], EndsInColumns extends boolean> = SystemRule<
  "lstsq",
  SizesOf<Left>,
  SizesOf<Right>,
  SystemPart<Sides, EndsInColumns>
>;

/**
 * The shortest `x` that brings `matrices @ x` nearest to `right`, by the singular values, so that any rank will do.
 * `[...batch, m, n]` and `[...batch, m, k]` give a `solution` of `[...batch, n, k]`; vectors count as in `solve`.
 * `residuals` are the sums of squared errors. Unlike in PyTorch, no result is ever left empty.
 *
 * @example
 * ```ts
 * const { solution, residuals, rank } = lstsq(randn([100, 3]), randn([100]));
 * solution; // Tensor<[3], "float32">
 * residuals; // Tensor<[], "float32">
 * rank; // Tensor<[], "int64">
 * ```
 */
export function lstsq<Left extends TensorLike, Right extends TensorLike>(
  matrices: Matrices<"lstsq", Left>,
  right: RightHandSide<"lstsq", Left, Right, FitShape<Left, Right, ["columns"], true>>,
  options?: leastSquares.LstsqOptions,
): {
  solution: Result<FitShape<Left, Right, ["columns"], true>, DTypeOf<Left>>;
  residuals: Result<FitShape<Left, Right, [], true>, DTypeOf<Left>>;
  rank: Result<FitShape<Left, Right, [], false>, "int64">;
  singularValues: Result<FitShape<Left, Right, ["least"], false>, DTypeOf<Left>>;
};
export function lstsq(...values: unknown[]): unknown {
  return call<typeof lstsq>("lstsq", leastSquares.lstsq, values);
}

/**
 * The Moore–Penrose pseudoinverse: `[...batch, m, n]` gives `[...batch, n, m]`.
 *
 * @example
 * ```ts
 * pinv(randn([5, 2])); // Tensor<[2, 5], "float32">
 * ```
 */
export function pinv<Input extends TensorLike>(
  matrices: Matrices<"pinv", Input>,
  options?: leastSquares.RankOptions,
): ForEachMatrix<Input, ["columns", "rows"]>;
export function pinv(...values: unknown[]): unknown {
  return call<typeof pinv>("pinv", leastSquares.pinv, values);
}
