// Gaussian elimination with partial pivoting, by halves of the columns.
import { type Matrix, subtractRun } from "./matrix.js";
import { solveTriangle } from "./triangular.js";

/** Up to this many columns are eliminated by plain loops. */
const PANEL_WIDTH = 8;

const UNIT_LOWER = { isUpper: false, hasUnitDiagonal: true };

/** `L × U` is the rows of a square matrix in `order`. The two share its memory, where L's diagonal is implied. */
export class LuFactors {
  readonly order: Int32Array;
  /** 1 or -1, by the number of swaps. */
  parity = 1;
  /** A panel's columns end to end, since a column of the matrix has a cache line for each element. */
  private readonly panel: Float64Array;

  /** Overwrites `matrix`. */
  constructor(private readonly matrix: Matrix) {
    this.order = new Int32Array(matrix.rows).map((_, row) => row);
    this.panel = new Float64Array(matrix.rows * Math.min(PANEL_WIDTH, matrix.rows));
    this.eliminate(0, matrix.columns);
  }

  get pivots(): Float64Array {
    return this.matrix.diagonal();
  }

  solveInto(out: Matrix, right: Matrix): void {
    out.takeRows(right, this.order);
    solveTriangle(this.matrix, out, UNIT_LOWER);
    solveTriangle(this.matrix, out, { isUpper: true, hasUnitDiagonal: false });
  }

  private eliminate(start: number, width: number): void {
    if (width <= PANEL_WIDTH) return this.eliminatePanel(start, width);
    const { matrix } = this;
    const half = width >> 1;
    const middle = start + half;
    this.eliminate(start, half);
    const upper = matrix.block(start, middle, half, width - half);
    solveTriangle(matrix.block(start, start, half, half), upper, UNIT_LOWER);
    const below = matrix.rows - middle;
    matrix
      .block(middle, middle, below, width - half)
      .subtractProduct(matrix.block(middle, start, below, half), upper);
    this.eliminate(middle, width - half);
  }

  private eliminatePanel(start: number, width: number): void {
    const { matrix, panel } = this;
    const values = matrix.values();
    const height = matrix.rows - start;
    for (let row = 0; row < height; row++) {
      const from = matrix.at(start + row, start);
      for (let column = 0; column < width; column++) panel[column * height + row] = values[from + column];
    }
    for (let column = 0; column < width; column++) {
      const top = column * height;
      let best = column;
      for (let row = column + 1; row < height; row++)
        if (Math.abs(panel[top + row]) > Math.abs(panel[top + best])) best = row;
      if (best !== column) {
        swapRuns(panel, column, best, height, width);
        swapRuns(values, matrix.at(start + column, 0), matrix.at(start + best, 0), 1, matrix.columns);
        [this.order[start + column], this.order[start + best]] = [
          this.order[start + best],
          this.order[start + column],
        ];
        this.parity = -this.parity;
      }
      const pivot = panel[top + column];
      if (pivot === 0) continue;
      for (let row = column + 1; row < height; row++) panel[top + row] /= pivot;
      for (let later = top + height; later < width * height; later += height) {
        subtractRun(
          panel,
          later + column + 1,
          panel[later + column],
          panel,
          top + column + 1,
          height - column - 1,
        );
      }
    }
    for (let row = 0; row < height; row++) {
      const to = matrix.at(start + row, start);
      for (let column = 0; column < width; column++) values[to + column] = panel[column * height + row];
    }
  }
}

function swapRuns(values: Float64Array, one: number, other: number, step: number, count: number): void {
  for (; count > 0; count--, one += step, other += step) {
    const held = values[one];
    values[one] = values[other];
    values[other] = held;
  }
}
