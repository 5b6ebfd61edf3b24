// Eigenvalues of a symmetric matrix. Reflections make it tridiagonal. The shifted QR iteration makes that diagonal or,
// if vectors are wanted, small parts of it, which are then merged: Cuppen's divide and conquer.
import { type Band, partOfBand, risingOrder, sizeOfBand, sweepUntilDiagonal } from "./band.js";
import { Matrix } from "./matrix.js";
import { LARGEST_UNDIVIDED, mergeEigenpairs } from "./merge.js";
import { Reflectors } from "./reflectors.js";
import { RotatedRows, Rotation } from "./rotations.js";
import { dotRuns, subtractRun } from "./runs.js";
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
    const partner = rest.times(tau, vector, false);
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
    vectors?.rotate(row, row + 1, rotation);
  }
}

/** Beside the diagonal, an entry counts by its neighbours, which are taken to add up to `floor` at least. */
function iterateTridiagonal(band: Band, floor: number, vectors: RotatedRows | undefined): void {
  const { diagonal, beside } = band;
  sweepUntilDiagonal(
    band,
    (index) =>
      Math.abs(beside[index]) <=
      (Number.EPSILON / 2) * (Math.abs(diagonal[index]) + Math.abs(diagonal[index + 1]) + floor),
    (first, last) => sweepTridiagonal(band, first, last, vectors),
  );
}

/** Leaves the eigenvalues on the diagonal, and turns the identity in `vectors` into their rows. */
function divideTridiagonal(band: Band, floor: number, vectors: Matrix): void {
  const { diagonal, beside } = band;
  const size = diagonal.length;
  if (size <= LARGEST_UNDIVIDED) return iterateTridiagonal(band, floor, new RotatedRows(vectors));
  // The halves are joined by an outer product, which also adds to the two entries of the diagonal where they meet.
  const half = size >> 1;
  const [strength, sign] = [Math.abs(beside[half - 1]), Math.sign(beside[half - 1])];
  diagonal[half - 1] -= strength;
  diagonal[half] -= strength;
  divideTridiagonal(partOfBand(band, 0, half), floor, vectors.block(0, 0, half, half));
  divideTridiagonal(partOfBand(band, half, size), floor, vectors.block(half, half));
  const direction = vectors.column(half - 1);
  subtractRun(direction, 0, -sign, vectors.column(half), 0, size);
  mergeEigenpairs(diagonal, strength, direction, vectors);
}

/** The eigenvalues from the lowest up. It spoils `matrix`, which is not empty, and fills the columns of `vectors`. */
export function diagonalizeSymmetric(matrix: Matrix, vectors: Matrix | undefined): Float64Array {
  const band = tridiagonalize(matrix);
  const { diagonal } = band;
  const floor = Number.EPSILON * sizeOfBand(band);
  if (vectors) {
    const rows = Matrix.identity(matrix.rows);
    divideTridiagonal(band, floor, rows);
    matrix.takeRows(rows, risingOrder(diagonal));
    band.reflectors.multiply(matrix);
    vectors.assignTransposed(matrix);
  } else iterateTridiagonal(band, floor, undefined);
  return diagonal.sort();
}
