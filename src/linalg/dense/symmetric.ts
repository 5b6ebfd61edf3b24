// Eigenvalues of a symmetric matrix: reflections make it tridiagonal, and the shifted QR iteration diagonal.
import { type Band, risingOrder, sizeOfBand, sweepUntilDiagonal } from "./band.js";
import { dotRuns, type Matrix, subtractRun } from "./matrix.js";
import { Reflectors } from "./reflectors.js";
import { RotatedRows, Rotation } from "./rotations.js";
import { ShrinkingBlock } from "./shrinking.js";

function tridiagonalize(matrix: Matrix): Band & { reflectors: Reflectors } {
  const size = matrix.rows;
  const reflectors = new Reflectors(size - 1, size, 1);
  const [diagonal, beside] = [new Float64Array(size), new Float64Array(size - 1)];
  const rest = new ShrinkingBlock(matrix);
  for (let index = 0; index < size; index++) {
    const row = rest.takeRow();
    rest.dropColumn();
    diagonal[index] = row[0];
    if (index === size - 1) break;
    beside[index] = reflectors.aim(index, row, 1);
    // Reflecting both sides subtracts v wᵀ + w vᵀ.
    const [vector, tau] = [reflectors.vector(index), reflectors.taus[index]];
    const partner = rest.times(vector, false).map((value) => tau * value);
    subtractRun(
      partner,
      0,
      (tau / 2) * dotRuns(partner, 0, vector, 0, vector.length),
      vector,
      0,
      vector.length,
    );
    rest.subtractOuter(vector, partner);
    rest.subtractOuter(partner, vector);
  }
  return { diagonal, beside, reflectors };
}

/** Rotates by Wilkinson's shift, and chases the bulge that this makes down the block. */
function sweepTridiagonal(
  { diagonal, beside }: Band,
  first: number,
  last: number,
  vectors: RotatedRows | undefined,
): void {
  const [gap, corner] = [(diagonal[last - 1] - diagonal[last]) / 2, beside[last - 1]];
  const shift = diagonal[last] - corner * (corner / (gap + (gap < 0 ? -1 : 1) * Math.hypot(gap, corner)));
  const rotation = new Rotation();
  let [kept, bulge] = [diagonal[first] - shift, beside[first]];
  vectors?.sweep(first, last);
  for (let row = first; row < last; row++) {
    const length = rotation.aim(kept, bulge);
    const { cosine, sine } = rotation;
    if (row > first) beside[row - 1] = length;
    const mixed = sine * (diagonal[row + 1] - diagonal[row]) + 2 * cosine * beside[row];
    diagonal[row] += sine * mixed;
    diagonal[row + 1] -= sine * mixed;
    kept = beside[row] = cosine * mixed - beside[row];
    if (row + 1 < last) {
      bulge = sine * beside[row + 1];
      beside[row + 1] *= cosine;
    }
    vectors?.rotate(row, rotation);
  }
}

/** The eigenvalues from the lowest up. It spoils `matrix`, which is not empty, and fills the columns of `vectors`. */
export function diagonalizeSymmetric(matrix: Matrix, vectors: Matrix | undefined): Float64Array {
  const band = tridiagonalize(matrix);
  const { diagonal, beside } = band;
  const rotated = vectors && new RotatedRows(matrix.rows);
  const floor = Number.EPSILON * sizeOfBand(band);
  sweepUntilDiagonal(
    band,
    (index) =>
      Math.abs(beside[index]) <=
      (Number.EPSILON / 2) * (Math.abs(diagonal[index]) + Math.abs(diagonal[index + 1]) + floor),
    (first, last) => sweepTridiagonal(band, first, last, rotated),
  );
  const order = risingOrder(diagonal);
  if (vectors && rotated) {
    matrix.takeRows(rotated.finish(), order);
    band.reflectors.multiply(matrix);
    vectors.assign(matrix.transposed);
  }
  return diagonal.map((_, index) => diagonal[order[index]]);
}
