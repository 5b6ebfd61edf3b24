// Householder reflections, `I − τ v vᵀ`, with LAPACK's signs. Vectors are rows here, so that each is contiguous.
import { withTemporaries } from "../../core/scope.js";
import { Matrix, withProduct } from "./matrix.js";
import { dotRuns, largestMagnitude, subtractRun } from "./runs.js";

/** How many are applied at once, as products. */
const GROUP = 32;
/** The length of a shorter vector may have too few digits to make an orthogonal reflection. */
const TINY = 2 ** -900;

function lengthOfRun(values: Float64Array, start: number, count: number): number {
  const squares = dotRuns(values, start, values, start, count);
  if (squares > 1e-280 && squares < Infinity) return Math.sqrt(squares);
  const largest = largestMagnitude(values, start, start + count);
  if (!(largest > 0 && largest < Infinity)) return largest;
  const scaled = values.slice(start, start + count).map((value) => value / largest);
  return largest * Math.sqrt(dotRuns(scaled, 0, scaled, 0, count));
}

/** A sequence of reflections. Number `i` leaves the first `i + shift` elements of a vector alone. */
export class Reflectors {
  readonly vectors: Matrix;
  readonly taus: Float64Array;

  constructor(
    readonly count: number,
    readonly length: number,
    readonly shift: number,
  ) {
    this.vectors = Matrix.zeros(count, length);
    this.taus = new Float64Array(count);
  }

  /**
   * Makes number `index` the one that turns a run into zeros after its first element, and gives that element. The
   * run has the elements that the reflection moves.
   */
  aim(index: number, source: Float64Array, start: number): number {
    const skipped = index + this.shift;
    const [values, to, count] = [
      this.vectors.values(),
      this.vectors.at(index, skipped),
      this.length - skipped,
    ];
    const [first, rest] = [source[start], lengthOfRun(source, start + 1, count - 1)];
    values[to] = 1;
    if (rest === 0) return first;
    const result = (first < 0 ? 1 : -1) * Math.hypot(first, rest);
    if (Math.abs(result) < TINY) {
      const enlarged = source.slice(start, start + count).map((value) => value / TINY);
      return TINY * this.aim(index, enlarged, 0);
    }
    this.taus[index] = (result - first) / result;
    for (let at = 1; at < count; at++) values[to + at] = source[start + at] / (first - result);
    return result;
  }

  /** The part of a vector that is not zero by construction. */
  vector(index: number): Float64Array {
    const { vectors } = this;
    return vectors.values().slice(vectors.at(index, index + this.shift), vectors.at(index, this.length));
  }

  /** Reflects each row of `target` by numbers `first` up to `end`: in that order, or from the last down. */
  reflect(target: Matrix, first: number, end: number, order: "forward" | "backward"): void {
    if (target.rows === 0) return;
    if (Math.min(target.rows, end - first) >= 8) return this.reflectAtOnce(target, first, end, order);
    const [values, vectors] = [target.values(), this.vectors.values()];
    for (let step = first; step < end; step++) {
      const index = order === "forward" ? step : first + end - 1 - step;
      const skipped = index + this.shift;
      const [from, count] = [this.vectors.at(index, skipped), this.length - skipped];
      for (let row = 0; row < target.rows && this.taus[index] !== 0; row++) {
        const at = target.at(row, skipped);
        subtractRun(
          values,
          at,
          this.taus[index] * dotRuns(values, at, vectors, from, count),
          vectors,
          from,
          count,
        );
      }
    }
  }

  /**
   * Replaces each row `y` of `target` by `Q y`, where Q is the product of all the reflections. If `target` is rows of
   * the identity, those that a reflection cannot yet change are skipped.
   */
  multiply(target: Matrix, isIdentity = false): void {
    for (let first = GROUP * Math.floor((this.count - 1) / GROUP); first >= 0; first -= GROUP) {
      this.reflect(
        target.block(isIdentity ? first : 0, 0),
        first,
        Math.min(first + GROUP, this.count),
        "backward",
      );
    }
  }

  /** Together they are `I − Vᵀ T V`, for a small upper triangular T. */
  private reflectAtOnce(target: Matrix, first: number, end: number, order: "forward" | "backward"): void {
    withTemporaries(() => {
      const [count, skipped] = [end - first, first + this.shift];
      const [vectors, moved] = [this.vectors.block(first, skipped, count), target.block(0, skipped)];
      const weights = Matrix.zeros(count, count);
      withProduct(vectors, vectors.transposed, (gram) => {
        const [values, overlaps] = [weights.values(), gram.values()];
        for (let column = 0; column < count; column++) {
          const tau = this.taus[first + column];
          for (let row = 0; row < column; row++) {
            values[weights.at(row, column)] =
              -tau * dotRuns(values, weights.at(row, row), overlaps, gram.at(column, row), column - row);
          }
          values[weights.at(column, column)] = tau;
        }
      });
      withProduct(moved, vectors.transposed, (shares) =>
        withProduct(shares, order === "forward" ? weights : weights.transposed, (scaled) =>
          moved.subtractProduct(scaled, vectors),
        ),
      );
    });
  }
}

/** QR of the matrix whose columns are the rows of `columns`, which becomes Rᵀ on and below its diagonal. */
export function triangulate(columns: Matrix): Reflectors {
  const reflectors = new Reflectors(Math.min(columns.rows, columns.columns), columns.columns, 0);
  const factor = (first: number, end: number): void => {
    if (end - first === 1) {
      const [values, corner] = [columns.values(), columns.at(first, first)];
      values[corner] = reflectors.aim(first, values, corner);
      return;
    }
    const middle = (first + end) >> 1;
    factor(first, middle);
    reflectors.reflect(columns.block(middle, 0, end - middle), first, middle, "forward");
    factor(middle, end);
  };
  for (let first = 0; first < reflectors.count; first += GROUP) {
    const end = Math.min(first + GROUP, reflectors.count);
    factor(first, end);
    reflectors.reflect(columns.block(end, 0), first, end, "forward");
  }
  return reflectors;
}
