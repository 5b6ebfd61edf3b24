// Eigenvalues of symmetric matrices, and singular values of any.
import { defineOp } from "../autograd/define-op.js";
import { wouldRecord } from "../autograd/history.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { kernels } from "../backends/index.js";
import { withTemporaries } from "../core/scope.js";
import { checkOptions, readChoice, readFlag } from "../ops/arguments.js";
import { add, div, mul, sub } from "../ops/elementwise/arithmetic.js";
import { square } from "../ops/elementwise/unary.js";
import { matmul } from "../ops/products/matmul.js";
import { matrixTranspose } from "../ops/view/axes.js";
import { narrow } from "../ops/view/parts.js";
import { unsqueeze } from "../ops/view/reshape.js";
import {
  chained,
  expectMatrices,
  expectSquare,
  identityLike,
  mapMatrices,
  type Refuse,
  sidesOf,
} from "./batch.js";
import { Matrix, normalizeScale } from "./dense/matrix.js";
import { diagonalizeTall } from "./dense/singular.js";
import { diagonalizeSymmetric } from "./dense/symmetric.js";

/** Fills `out` with what `find` gives for `matrix`, which it gets at a safe scale. */
function fillSpectrum(out: Matrix, matrix: Matrix, refuse: Refuse, find: () => Float64Array): void {
  const scale = normalizeScale(matrix);
  if (Number.isNaN(scale)) throw refuse("has NaN or an infinity");
  const found = find().map((value) => value * scale);
  out.values().set(found, out.offset);
}

function mirrorLower(matrix: Matrix): void {
  const values = matrix.values();
  for (let row = 1; row < matrix.rows; row++) {
    for (let column = 0; column < row; column++)
      values[matrix.at(column, row)] = values[matrix.at(row, column)];
  }
}

/** The eigenvalues by the lower triangle, and the eigenvectors if they are wanted. */
function findEigenpairs(matrices: RawTensor, wantsVectors: boolean): RawTensor[] {
  const [size] = sidesOf(matrices);
  return mapMatrices(
    [matrices],
    wantsVectors ? [[size], [size, size]] : [[size]],
    ([matrix], [values, vectors], refuse) => {
      mirrorLower(matrix);
      if (size > 0) fillSpectrum(values, matrix, refuse, () => diagonalizeSymmetric(matrix, vectors));
    },
  );
}

function antisymmetric(matrices: RawTensor): RawTensor {
  return sub(matrices, matrixTranspose(matrices));
}

/** `numerators` over the gap between each pair of `values`. The diagonal, which has no gap, must be zeros. */
function overGaps(numerators: RawTensor, values: RawTensor): RawTensor {
  return div(numerators, add(sub(unsqueeze(values, -2), unsqueeze(values, -1)), identityLike(numerators)));
}

/** `left × diag(values) × right`. */
export function weightedProduct(left: RawTensor, values: RawTensor, right: RawTensor): RawTensor {
  return matmul(mul(left, unsqueeze(values, -2)), right);
}

function sumOfTerms(...terms: (RawTensor | false | undefined)[]): RawTensor {
  return terms.filter((term) => term instanceof RawTensor).reduce((total, term) => add(total, term));
}

const eigenpairs = defineOp<[RawTensor], void, RawTensor[]>({
  name: "eigh",
  forward: ([matrices]) => findEigenpairs(matrices, true),
  save: ({ output }) => output,
  // As in PyTorch this is symmetric, since the input is taken to be.
  gradient([forValues, forVectors], { saved: [values, vectors] }) {
    const turned = matrixTranspose(vectors);
    const turning = forVectors && overGaps(mul(antisymmetric(matmul(turned, forVectors)), 0.5), values);
    return [
      sumOfTerms(
        forValues && weightedProduct(vectors, forValues, turned),
        turning && chained(vectors, turning, turned),
      ),
    ];
  },
});

/** The options of `eigh` and `eigvalsh`. */
export interface SymmetricOptions {
  /** Which triangle to read; `"L"`, the lower, by default. */
  readonly UPLO?: "L" | "U" | undefined;
}

function readSymmetric(
  operation: string,
  given: RawTensor,
  options: SymmetricOptions | undefined,
): RawTensor {
  checkOptions(operation, options, ["UPLO"]);
  const matrices = expectSquare(operation, given);
  return readChoice(operation, "UPLO", options?.UPLO, ["L", "U"]) === "L"
    ? matrices
    : matrixTranspose(matrices);
}

export function eigh(
  given: RawTensor,
  options?: SymmetricOptions,
): { eigenvalues: RawTensor; eigenvectors: RawTensor } {
  const [eigenvalues, eigenvectors] = withTemporaries(() =>
    eigenpairs([readSymmetric("eigh", given, options)]),
  );
  return { eigenvalues, eigenvectors };
}

export function eigvalsh(given: RawTensor, options?: SymmetricOptions): RawTensor {
  return withTemporaries(() => {
    const matrices = readSymmetric("eigvalsh", given, options);
    return (wouldRecord([matrices]) ? eigenpairs([matrices]) : findEigenpairs(matrices, false))[0];
  });
}

/** `[S]`, or `[S, U, Vh]`. It records nothing. */
export function findSingular(matrices: RawTensor, vectors: "none" | "thin" | "full"): RawTensor[] {
  const [rows, columns] = sidesOf(matrices);
  const count = Math.min(rows, columns);
  const [width, height] = vectors === "full" ? [rows, columns] : [count, count];
  const shapes = vectors === "none" ? [[count]] : [[count], [rows, width], [height, columns]];
  return mapMatrices([matrices], shapes, ([matrix], [values, basis, right], refuse) => {
    const left = basis && (count > 0 ? Matrix.zeros(width, rows) : Matrix.identity(width, rows));
    if (count === 0) right?.assign(Matrix.identity(height, columns));
    else if (rows >= columns)
      fillSpectrum(values, matrix, refuse, () => diagonalizeTall(matrix, left && { left, right }));
    else
      fillSpectrum(values, matrix, refuse, () =>
        diagonalizeTall(Matrix.copyOf(matrix.transposed), left && { left: right, right: left }),
      );
    basis?.assignTransposed(left);
  });
}

/** The first `count` along an axis. The rest of a full basis is not unique, so nothing may depend on it. */
function leadingVectors(grad: RawTensor, axis: number, count: number): RawTensor {
  const rest = narrow(grad, axis, count, grad.layout.shape[grad.ndim + axis] - count);
  kernels.checkRange(
    rest,
    0,
    0,
    () =>
      new Error("svd: the vectors beyond the singular values have no gradient. Use { fullMatrices: false }"),
  );
  return narrow(grad, axis, 0, count);
}

/** What one side's vectors add to the gradient. Both sides are columns here. */
function sideGradient(grad: RawTensor, own: RawTensor, values: RawTensor, other: RawTensor): RawTensor {
  const [size, count] = sidesOf(own);
  const inside = matmul(matrixTranspose(own), grad);
  const turning = matmul(own, mul(overGaps(antisymmetric(inside), square(values)), unsqueeze(values, -2)));
  const leaving = size > count && div(sub(grad, matmul(own, inside)), unsqueeze(values, -2));
  return matmul(sumOfTerms(turning, leaving), matrixTranspose(other));
}

const singularTriples = defineOp<[RawTensor], "thin" | "full", RawTensor[]>({
  name: "svd",
  forward: ([matrices], vectors) => findSingular(matrices, vectors),
  save: ({ output }) => output,
  gradient([forValues, forLeft, forRight], { saved: [values, allLeft, allRight] }) {
    const count = values.layout.shape[values.ndim - 1];
    const [left, right] = [narrow(allLeft, -1, 0, count), matrixTranspose(narrow(allRight, -2, 0, count))];
    return [
      sumOfTerms(
        forValues && weightedProduct(left, forValues, matrixTranspose(right)),
        forLeft && sideGradient(leadingVectors(forLeft, -1, count), left, values, right),
        forRight &&
          matrixTranspose(
            sideGradient(matrixTranspose(leadingVectors(forRight, -2, count)), right, values, left),
          ),
      ),
    ];
  },
});

/** The options of `svd`. */
export interface SvdOptions {
  /** Whether `U` and `Vh` are square, as they are by default. With `false` they have a vector for each singular value. */
  readonly fullMatrices?: boolean | undefined;
}

export function svd(given: RawTensor, options?: SvdOptions): { U: RawTensor; S: RawTensor; Vh: RawTensor } {
  checkOptions("svd", options, ["fullMatrices"]);
  const isFull = readFlag("svd", "fullMatrices", options?.fullMatrices, true);
  const [S, U, Vh] = singularTriples([expectMatrices("svd", given)], isFull ? "full" : "thin");
  return { U, S, Vh };
}

export function svdvals(given: RawTensor): RawTensor {
  const matrices = expectMatrices("svdvals", given);
  return withTemporaries(
    () => (wouldRecord([matrices]) ? singularTriples([matrices], "thin") : findSingular(matrices, "none"))[0],
  );
}
