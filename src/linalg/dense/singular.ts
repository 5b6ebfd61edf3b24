// Singular values: reflections from both sides make a matrix bidiagonal, and Golub and Kahan's iteration diagonal.
import { type Band, risingOrder, sizeOfBand, sweepUntilDiagonal } from "./band.js";
import type { Matrix } from "./matrix.js";
import { Reflectors } from "./reflectors.js";
import { RotatedRows, Rotation } from "./rotations.js";
import { ShrinkingBlock } from "./shrinking.js";

interface Sides<Side> {
  readonly left: Side;
  readonly right: Side;
}

function bidiagonalize(matrix: Matrix): Band & Sides<Reflectors> {
  const { rows, columns } = matrix;
  const [left, right] = [new Reflectors(columns, rows, 0), new Reflectors(columns - 1, columns, 1)];
  const [diagonal, beside] = [new Float64Array(columns), new Float64Array(columns - 1)];
  const rest = new ShrinkingBlock(matrix);
  for (let index = 0; index < columns; index++) {
    diagonal[index] = left.aim(index, rest.takeColumn(), 0);
    if (index === columns - 1) break;
    const down = left.vector(index);
    rest.subtractOuter(
      down,
      rest.times(down, true).map((value) => left.taus[index] * value),
    );
    beside[index] = right.aim(index, rest.takeRow(), 0);
    const across = right.vector(index);
    rest.subtractOuter(
      rest.times(across, false).map((value) => right.taus[index] * value),
      across,
    );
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
    vectors?.left.rotate(row, left);
    vectors?.right.rotate(row, right);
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
    vectors?.left.rotate(row, left);
    vectors?.right.rotate(row, right);
  }
  const corner = diagonal[last] * right.cosine;
  diagonal[last] = corner * left.cosine;
  beside[last - 1] = corner * left.sine;
}

function diagonalizeBand(band: Band, vectors: Vectors): void {
  const { diagonal, beside } = band;
  const floor = (Number.EPSILON / 2) * sizeOfBand(band);
  sweepUntilDiagonal(
    band,
    (index) => Math.abs(beside[index]) <= floor,
    (first, last) => {
      let hasZero = false;
      for (let index = first; index <= last; index++) {
        if (Math.abs(diagonal[index]) > floor) continue;
        diagonal[index] = 0;
        hasZero = true;
      }
      vectors?.left.sweep(first, last);
      vectors?.right.sweep(first, last);
      (hasZero ? sweepUnshifted : sweepShifted)(band, first, last, vectors);
    },
  );
}

/**
 * The singular values from the largest down, of a matrix that is neither empty nor wide, and which it spoils. The
 * vectors go into the rows of `vectors`, which start as zeros. `left` may have rows for the rest of its space too.
 */
export function diagonalizeTall(matrix: Matrix, vectors: Sides<Matrix> | undefined): Float64Array {
  const { columns } = matrix;
  const band = bidiagonalize(matrix);
  const { diagonal } = band;
  const rotated = vectors && { left: new RotatedRows(columns), right: new RotatedRows(columns) };
  diagonalizeBand(band, rotated);
  const order = risingOrder(diagonal.map((value) => -Math.abs(value)));
  if (vectors && rotated) {
    const { left, right } = vectors;
    left.block(0, 0, columns, columns).takeRows(rotated.left.finish(), order);
    right.takeRows(rotated.right.finish(), order);
    const [lefts, rights] = [left.values(), right.values()];
    for (let row = columns; row < left.rows; row++) lefts[left.at(row, row)] = 1;
    order.forEach((from, row) => {
      if (diagonal[from] < 0)
        for (let at = right.at(row, 0); at < right.at(row, columns); at++) rights[at] = 0 - rights[at];
    });
    band.left.multiply(left);
    band.right.multiply(right);
  }
  return diagonal.map((_, index) => Math.abs(diagonal[order[index]]));
}
