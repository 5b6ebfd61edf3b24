import type { KnownOptions } from "../../../types/core/arguments.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { OptionOf } from "../../../types/rules/core/parameter.js";
import type { Side } from "../../../types/rules/linalg/matrices.js";
import { call } from "../../ops/seam.js";
import * as orthogonal from "../qr.js";
import * as spectra from "../spectra.js";
import * as systems from "../systems.js";
import type { ForEachMatrix, ForEachSquare, Matrices, SameSquare, SquareMatrices } from "./signatures.js";

export type { QrOptions } from "../qr.js";
export type { SvdOptions, SymmetricOptions } from "../spectra.js";
export type { CholeskyOptions } from "../systems.js";

/**
 * The lower triangle `L` for which `L @ L.mT` is each `[n, n]`, of which only the lower triangle is read. A matrix that
 * is not positive definite is a `LinAlgError`.
 *
 * @example
 * ```ts
 * cholesky(tensor([[4, 2], [2, 5]])); // Tensor<[2, 2], "float32">
 * ```
 */
export function cholesky<Input extends TensorLike>(
  matrices: SquareMatrices<"cholesky", Input>,
  options?: systems.CholeskyOptions,
): SameSquare<Input>;
export function cholesky(...values: unknown[]): unknown {
  return call<typeof cholesky>("cholesky", systems.cholesky, values);
}

type QrFactors<Input, Mode> = (Mode extends "complete" ? "rows" : "least") extends infer Inner extends Side
  ? Inner extends unknown
    ? { Q: ForEachMatrix<Input, ["rows", Inner]>; R: ForEachMatrix<Input, [Inner, "columns"]> }
    : never
  : never;

/**
 * `Q`, whose columns are orthonormal, and an upper triangle `R`, whose product is each matrix, by Householder
 * reflections. `[...batch, m, n]` gives `[...batch, m, k]` and `[...batch, k, n]`, where `k` is the smaller of `m` and
 * `n`, or `m` in the mode `"complete"`.
 *
 * @example
 * ```ts
 * const { Q, R } = qr(randn([5, 3]));
 * Q; // Tensor<[5, 3], "float32">
 * R; // Tensor<[3, 3], "float32">
 * qr(randn([5, 3]), { mode: "complete" }).Q; // Tensor<[5, 5], "float32">
 * ```
 */
export function qr<Input extends TensorLike>(matrices: Matrices<"qr", Input>): QrFactors<Input, "reduced">;
export function qr<Input extends TensorLike, const Options extends orthogonal.QrOptions | undefined>(
  matrices: Matrices<"qr", Input>,
  options: KnownOptions<"qr", Options, orthogonal.QrOptions, Input>,
): QrFactors<Input, OptionOf<Options, "mode", "reduced", "reduced" | "complete", Input>>;
export function qr(...values: unknown[]): unknown {
  return call<typeof qr>("qr", orthogonal.qr, values);
}

type SvdFactors<Input, IsFull> = IsFull extends true
  ? {
      U: ForEachMatrix<Input, ["rows", "rows"]>;
      S: ForEachMatrix<Input, ["least"]>;
      Vh: ForEachMatrix<Input, ["columns", "columns"]>;
    }
  : {
      U: ForEachMatrix<Input, ["rows", "least"]>;
      S: ForEachMatrix<Input, ["least"]>;
      Vh: ForEachMatrix<Input, ["least", "columns"]>;
    };

/**
 * The singular values `S`, from the largest down, and their vectors: the columns of `U` and the rows of `Vh`.
 * `[...batch, m, n]` gives `[..., m, m]`, `[..., k]` and `[..., n, n]`, where `k` is the smaller of `m` and `n`. With
 * `{ fullMatrices: false }` there are only `k` vectors on each side, which is far cheaper for a tall matrix. A pair of
 * vectors may differ in sign from PyTorch's.
 *
 * @example
 * ```ts
 * const { U, S, Vh } = svd(randn([100, 4]), { fullMatrices: false });
 * U; // Tensor<[100, 4], "float32">
 * S; // Tensor<[4], "float32">
 * Vh; // Tensor<[4, 4], "float32">
 * ```
 */
export function svd<Input extends TensorLike>(matrices: Matrices<"svd", Input>): SvdFactors<Input, true>;
export function svd<Input extends TensorLike, const Options extends spectra.SvdOptions | undefined>(
  matrices: Matrices<"svd", Input>,
  options: KnownOptions<"svd", Options, spectra.SvdOptions, Input>,
): SvdFactors<Input, OptionOf<Options, "fullMatrices", true, boolean, Input>>;
export function svd(...values: unknown[]): unknown {
  return call<typeof svd>("svd", spectra.svd, values);
}

/**
 * The `S` of `svd`, without the cost of the vectors.
 *
 * @example
 * ```ts
 * svdvals(randn([8, 5, 3])); // Tensor<[8, 3], "float32">
 * ```
 */
export function svdvals<Input extends TensorLike>(
  matrices: Matrices<"svdvals", Input>,
): ForEachMatrix<Input, ["least"]>;
export function svdvals(...values: unknown[]): unknown {
  return call<typeof svdvals>("svdvals", spectra.svdvals, values);
}

/**
 * The eigenvalues of each symmetric `[n, n]`, from the smallest up, and its orthonormal eigenvectors as columns. Only
 * one triangle is read. A vector may differ in sign from PyTorch's.
 *
 * @example
 * ```ts
 * const { eigenvalues, eigenvectors } = eigh(tensor([[2, 1], [1, 2]]));
 * eigenvalues; // Tensor<[2], "float32">
 * eigenvectors; // Tensor<[2, 2], "float32">
 * ```
 */
export function eigh<Input extends TensorLike>(
  matrices: SquareMatrices<"eigh", Input>,
  options?: spectra.SymmetricOptions,
): { eigenvalues: ForEachSquare<Input, ["rows"]>; eigenvectors: SameSquare<Input> };
export function eigh(...values: unknown[]): unknown {
  return call<typeof eigh>("eigh", spectra.eigh, values);
}

/**
 * The `eigenvalues` of `eigh`, without the cost of the vectors.
 *
 * @example
 * ```ts
 * eigvalsh(tensor([[2, 1], [1, 2]])); // Tensor<[2], "float32">
 * ```
 */
export function eigvalsh<Input extends TensorLike>(
  matrices: SquareMatrices<"eigvalsh", Input>,
  options?: spectra.SymmetricOptions,
): ForEachSquare<Input, ["rows"]>;
export function eigvalsh(...values: unknown[]): unknown {
  return call<typeof eigvalsh>("eigvalsh", spectra.eigvalsh, values);
}
