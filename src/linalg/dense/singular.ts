// Singular values. Reflections from both sides make a matrix bidiagonal. Golub and Kahan's iteration makes that diagonal
// or, if vectors are wanted, small parts of it, which are then merged: Gu and Eisenstat's divide and conquer.
import { type Band, partOfBand, risingOrder, type Sides, sizeOfBand, sweepUntilDiagonal } from "./band.js";
import { Matrix } from "./matrix.js";
import { LARGEST_UNDIVIDED, mergeSingularTriples } from "./merge.js";
import { Reflectors } from "./reflectors.js";
import { RotatedRows, Rotation } from "./rotations.js";
import { subtractRun } from "./runs.js";
import { ShrinkingBlock } from "./shrinking.js";

/** The band ends with a spare row and column of zeros, as `divideBidiagonal` needs. */
function bidiagonalize(matrix: Matrix): Band & Sides<Reflectors> {
  const { rows, columns } = matrix;
  const [left, right] = [new Reflectors(columns, rows, 0), new Reflectors(columns - 1, columns, 1)];
  const [diagonal, beside] = [new Float64Array(columns + 1), new Float64Array(columns)];
  const rest = new ShrinkingBlock(matrix);
  for (let index = 0; index < columns; index++) {
    diagonal[index] = left.aim(index, rest.takeColumn(), 0);
    if (index === columns - 1) break;
    const down = left.vector(index);
    rest.subtractOuter(down, rest.times(left.taus[index], down, true));
    beside[index] = right.aim(index, rest.takeRow(), 0);
    const across = right.vector(index);
    rest.subtractOuter(rest.times(right.taus[index], across, false), across);
  }
  return { diagonal, beside, left, right };
}

/** The smaller singular value of `[[first, beside], [0, second]]`. */
function smallerOfCorner(first: number, beside: number, second: number): number {
  const [one, other] = [Math.abs(first), Math.abs(second)];
  return one * ((2 * other) / (Math.hypot(one + other, beside) + Math.hypot(one - other, beside)));
}

type Vectors = Sides<RotatedRows> | undefined;

function sweepShifted({ diagonal, beside }: Band, first: number, last: number, vectors: Vectors): void {
  const shift = smallerOfCorner(diagonal[last - 1], beside[last - 1], diagonal[last]);
  const [right, left] = [new Rotation(), new Rotation()];
  let kept = (Math.abs(diagonal[first]) - shift) * (Math.sign(diagonal[first]) + shift / diagonal[first]);
  let bulge = beside[first];
  for (let row = first; row < last; row++) {
    const length = right.aim(kept, bulge);
    if (row > first) beside[row - 1] = length;
    const above = right.cosine * beside[row] - right.sine * diagonal[row];
    const below = right.cosine * diagonal[row + 1];
    diagonal[row] = left.aim(
      right.cosine * diagonal[row] + right.sine * beside[row],
      right.sine * diagonal[row + 1],
    );
    kept = left.cosine * above + left.sine * below;
    diagonal[row + 1] = left.cosine * below - left.sine * above;
    if (row + 1 < last) {
      bulge = left.sine * beside[row + 1];
      beside[row + 1] *= left.cosine;
    }
    vectors?.left.rotate(row, row + 1, left);
    vectors?.right.rotate(row, row + 1, right);
  }
  beside[last - 1] = kept;
}

/** Demmel and Kahan's sweep with no shift. It subtracts nothing, so it takes a 0 on the diagonal to the end exactly. */
function sweepUnshifted({ diagonal, beside }: Band, first: number, last: number, vectors: Vectors): void {
  const [right, left] = [new Rotation(), new Rotation()];
  right.cosine = left.cosine = 1;
  for (let row = first; row < last; row++) {
    const length = right.aim(diagonal[row] * right.cosine, beside[row]);
    if (row > first) beside[row - 1] = left.sine * length;
    diagonal[row] = left.aim(left.cosine * length, diagonal[row + 1] * right.sine);
    vectors?.left.rotate(row, row + 1, left);
    vectors?.right.rotate(row, row + 1, right);
  }
  const corner = diagonal[last] * right.cosine;
  diagonal[last] = corner * left.cosine;
  beside[last - 1] = corner * left.sine;
}

/** Entries up to `floor` do not count. */
function iterateBidiagonal(band: Band, floor: number, vectors: Vectors): void {
  const { diagonal, beside } = band;
  sweepUntilDiagonal(
    band,
    // Between equal values, no shift is fine enough to shrink an entry as small as their last digits.
    (index) =>
      Math.abs(beside[index]) <=
      floor + Number.EPSILON * Math.min(Math.abs(diagonal[index]), Math.abs(diagonal[index + 1])),
    (first, last) => {
      let hasZero = false;
      for (let index = first; index <= last; index++) {
        if (Math.abs(diagonal[index]) > floor) continue;
        diagonal[index] = 0;
        hasZero = true;
      }
      (hasZero ? sweepUnshifted : sweepShifted)(band, first, last, vectors);
    },
  );
}

function factorSmallBand(band: Band, floor: number, { left, right }: Sides<Matrix>): void {
  const { diagonal } = band;
  const spare = diagonal.length - 1;
  iterateBidiagonal(band, floor, { left: new RotatedRows(left), right: new RotatedRows(right) });
  // The sweeps mix the spare row with no other, but may turn its sign.
  left.values()[left.at(spare, spare)] = 1;
  const rights = right.values();
  for (let row = 0; row < spare; row++) {
    if (diagonal[row] < 0)
      for (let at = right.at(row, 0); at < right.at(row, right.columns); at++) rights[at] = 0 - rights[at];
    diagonal[row] = Math.abs(diagonal[row]);
  }
}

/**
 * For a band whose last row is spare: it is 0, and stays so. Leaves the singular values on the diagonal, and turns the
 * identities in `vectors` into their rows. The spare right vector is the one that the band maps to 0.
 */
function divideBidiagonal(band: Band, floor: number, vectors: Sides<Matrix>): void {
  const { diagonal, beside } = band;
  const { left, right } = vectors;
  const size = diagonal.length;
  if (size - 1 <= LARGEST_UNDIVIDED) return factorSmallBand(band, floor, vectors);
  // Without its middle row, the band is two of the same kind.
  const half = size >> 1;
  const [middle, spare] = [half - 1, size - 1];
  const [corner, joint] = [diagonal[middle], beside[middle]];
  diagonal[middle] = 0;
  for (const [start, end] of [
    [0, half],
    [half, size],
  ]) {
    const part = (side: Matrix): Matrix => side.block(start, start, end - start, end - start);
    divideBidiagonal(partOfBand(band, start, end), floor, { left: part(left), right: part(right) });
  }
  const [row, rotation] = [right.column(middle).map((share) => corner * share), new Rotation()];
  subtractRun(row, 0, -joint, right.column(half), 0, size);
  row[middle] = rotation.aim(row[middle], row[spare]);
  new RotatedRows(right).rotate(middle, spare, rotation);
  mergeSingularTriples(diagonal.subarray(0, spare), middle, row.subarray(0, spare), vectors);
}

/**
 * The singular values from the largest down, of a matrix that is neither empty nor wide, and which it spoils. The
 * vectors go into the rows of `vectors`, which start as zeros. `left` may have rows for the rest of its space too.
 */
export function diagonalizeTall(matrix: Matrix, vectors: Sides<Matrix> | undefined): Float64Array {
  const { columns } = matrix;
  const band = bidiagonalize(matrix);
  const [values, floor] = [band.diagonal.subarray(0, columns), (Number.EPSILON / 2) * sizeOfBand(band)];
  if (vectors) {
    const { left, right } = vectors;
    const inner = { left: Matrix.identity(columns + 1), right: Matrix.identity(columns + 1) };
    divideBidiagonal(band, floor, inner);
    const order = risingOrder(values.map((value) => -value));
    left.block(0, 0, columns, columns).takeRows(inner.left, order);
    right.takeRows(inner.right, order);
    const lefts = left.values();
    for (let row = columns; row < left.rows; row++) lefts[left.at(row, row)] = 1;
    band.left.multiply(left);
    band.right.multiply(right);
  } else iterateBidiagonal(band, floor, undefined);
  return values.map(Math.abs).sort().reverse();
}
