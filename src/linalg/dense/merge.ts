// The conquering step of divide and conquer. In the vectors of its two halves, a band is a diagonal of `values` and one
// vector of `weights`. Each function here makes that diagonal, in place and in no order. Vectors are rows.
import { withTemporaries } from "../../core/scope.js";
import { risingOrder, type Sides } from "./band.js";
import { Matrix, withProduct } from "./matrix.js";
import { RotatedRows, Rotation } from "./rotations.js";
import { dotRuns, largestMagnitude } from "./runs.js";
import { solveSecular } from "./secular.js";

/** Up to this many rows, the QR iteration is the faster. */
export const LARGEST_UNDIVIDED = 24;

/** At a scale of 1, a change that does not count. */
const NEGLIGIBLE = 2 * Number.EPSILON;

/** Runs `merge` with `values` divided by a power of two that is no less than they or `least`. */
function atUnitScale(values: Float64Array, least: number, merge: (scale: number) => void): void {
  const scale = 2 ** Math.ceil(Math.log2(Math.max(largestMagnitude(values), least)));
  if (scale === 0) return;
  for (let index = 0; index < values.length; index++) values[index] /= scale;
  withTemporaries(() => merge(scale));
  for (let index = 0; index < values.length; index++) values[index] *= scale;
}

/**
 * Adds to `open` the positions that are not yet solved, by rising value. One is solved if it has no weight, and of
 * two with the same value, a rotation gives one all the weight.
 */
function dropSolved(
  values: Float64Array,
  weights: Float64Array,
  open: number[],
  rotate: (kept: number, zeroed: number, rotation: Rotation) => void,
): void {
  const [rotation, given] = [new Rotation(), open[0]];
  for (const index of risingOrder(values)) {
    if (index === given || Math.abs(weights[index]) <= NEGLIGIBLE) continue;
    const previous = open.at(-1);
    if (previous === undefined || values[index] - values[previous] > NEGLIGIBLE) open.push(index);
    else {
      weights[previous] = rotation.aim(weights[previous], weights[index]);
      rotate(previous, index, rotation);
    }
  }
}

function picked(values: Float64Array, positions: readonly number[]): Float64Array {
  return new Float64Array(positions.map((position) => values[position]));
}

/** Replaces the `open` rows of `vectors` by their mixtures in the rows of `shares`, once those have a length of 1. */
function mixRows(vectors: Matrix, open: readonly number[], shares: Matrix): void {
  const elements = shares.values();
  for (let row = 0; row < shares.rows; row++) {
    const [start, end] = [shares.at(row, 0), shares.at(row, shares.columns)];
    const factor = 1 / Math.sqrt(dotRuns(elements, start, elements, start, end - start));
    for (let at = start; at < end; at++) elements[at] *= factor;
  }
  const taken = Matrix.zeros(open.length, vectors.columns);
  taken.takeRows(vectors, open);
  withProduct(shares, taken, (product) => vectors.putRows(product, open));
}

/** For `diag(values) + strength × direction × directionᵀ`, where `strength` is not negative. */
export function mergeEigenpairs(
  values: Float64Array,
  strength: number,
  direction: Float64Array,
  vectors: Matrix,
): void {
  atUnitScale(values, strength, (scale) => {
    const factor = Math.sqrt(strength / scale);
    const [weights, rows] = [direction.map((share) => factor * share), new RotatedRows(vectors)];
    const open: number[] = [];
    dropSolved(values, weights, open, (kept, zeroed, rotation) => rows.rotate(kept, zeroed, rotation));
    if (open.length === 0) return;
    const solution = solveSecular(picked(values, open), picked(weights, open), false);
    open.forEach((position, index) => (values[position] = solution.roots[index]));
    mixRows(vectors, open, solution.vectors);
  });
}

/** For `diag(values)`, whose row `middle` is 0, with `row` in place of that. No value is negative. */
export function mergeSingularTriples(
  values: Float64Array,
  middle: number,
  row: Float64Array,
  vectors: Sides<Matrix>,
): void {
  atUnitScale(values, largestMagnitude(row), (scale) => {
    const [weights, open] = [row.map((entry) => entry / scale), [middle]];
    const [left, right] = [new RotatedRows(vectors.left), new RotatedRows(vectors.right)];
    dropSolved(values, weights, open, (kept, zeroed, rotation) => {
      right.rotate(kept, zeroed, rotation);
      if (kept !== middle) left.rotate(kept, zeroed, rotation);
    });
    // The middle row holds the other weights, so it stays open with them even if it has none of its own.
    if (Math.abs(weights[middle]) < NEGLIGIBLE ** 2) {
      if (open.length === 1) return;
      weights[middle] = NEGLIGIBLE ** 2;
    }
    const diagonal = picked(values, open);
    const { roots, vectors: rightShares } = solveSecular(diagonal, picked(weights, open), true);
    open.forEach((position, index) => (values[position] = roots[index]));
    mixRows(vectors.left, open, imagesOf(rightShares, diagonal));
    mixRows(vectors.right, open, rightShares);
  });
}

/** The left singular vectors, which are the matrix times the right ones. Its first row is the weights. */
function imagesOf(right: Matrix, diagonal: Float64Array): Matrix {
  const images = Matrix.zeros(right.rows, right.columns);
  const [to, from] = [images.values(), right.values()];
  for (let row = 0; row < right.rows; row++) {
    const [target, source] = [images.at(row, 0), right.at(row, 0)];
    to[target] = -1;
    for (let index = 1; index < diagonal.length; index++)
      to[target + index] = diagonal[index] * from[source + index];
  }
  return images;
}
