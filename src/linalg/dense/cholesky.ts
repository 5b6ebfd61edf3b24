import type { Matrix } from "./matrix.js";
import { subtractRun } from "./runs.js";
import { solveTriangle } from "./triangular.js";

/** Up to this many rows are factored by plain loops. */
const SMALLEST_SPLIT = 16;

function factorSmall(matrix: Matrix): number {
  const values = matrix.values();
  const size = matrix.rows;
  for (let row = 0; row < size; row++) {
    const corner = matrix.at(row, row);
    if (!(values[corner] > 0)) return row;
    const root = Math.sqrt(values[corner]);
    values[corner] = root;
    for (let at = corner + 1; at < corner + size - row; at++) values[at] /= root;
    for (let later = 1; later < size - row; later++) {
      subtractRun(
        values,
        matrix.at(row + later, row + later),
        values[corner + later],
        values,
        corner + later,
        size - row - later,
      );
    }
  }
  return size;
}

/**
 * Overwrites the upper triangle of a symmetric matrix with the U of `Uᵀ × U`, and spoils the rest. Gives the size of
 * the largest leading block that is positive definite, which is all of it on success.
 */
export function factorCholesky(matrix: Matrix): number {
  if (matrix.rows <= SMALLEST_SPLIT) return factorSmall(matrix);
  const half = matrix.rows >> 1;
  const [leading, beside, trailing] = [
    matrix.block(0, 0, half, half),
    matrix.block(0, half, half),
    matrix.block(half, half),
  ];
  const done = factorCholesky(leading);
  if (done < half) return done;
  solveTriangle(leading.transposed, beside, { isUpper: false, hasUnitDiagonal: false });
  trailing.subtractProduct(beside.transposed, beside);
  return half + factorCholesky(trailing);
}
