// Gaussian elimination with partial pivoting, by halves of the columns.
import { Matrix } from "./matrix.js";
import { assignRun, subtractRuns } from "./runs.js";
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
  private readonly panel: Matrix;
  private readonly spareRow: Float64Array;

  /** Overwrites `matrix`. */
  constructor(private readonly matrix: Matrix) {
    this.order = new Int32Array(matrix.rows).map((_, row) => row);
    this.panel = Matrix.zeros(Math.min(PANEL_WIDTH, matrix.rows), matrix.rows);
    this.spareRow = new Float64Array(matrix.columns);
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
    const { matrix } = this;
    const height = matrix.rows - start;
    const [strip, columns] = [
      matrix.block(start, start, height, width),
      new Matrix(this.panel.storage, width, height),
    ];
    columns.assignTransposed(strip);
    const [values, panel] = [matrix.values(), columns.values()];
    for (let column = 0; column < width; column++) {
      const [top, end] = [column * height, (column + 1) * height];
      catchUp(panel, column, height);
      const best = placeOfLargest(panel, top + column, end) - top;
      if (best !== column) {
        for (let at = 0; at < width * height; at += height) swap(panel, at + column, at + best);
        this.swapRows(values, start + column, start + best);
      }
      const pivot = panel[top + column];
      if (pivot !== 0) for (let at = top + column + 1; at < end; at++) panel[at] /= pivot;
    }
    strip.assignTransposed(columns);
  }

  private swapRows(values: Float64Array, one: number, other: number): void {
    const { matrix, spareRow } = this;
    assignRun(spareRow, 0, values, matrix.at(one, 0), matrix.columns);
    assignRun(values, matrix.at(one, 0), values, matrix.at(other, 0), matrix.columns);
    assignRun(values, matrix.at(other, 0), spareRow, 0, matrix.columns);
    swap(this.order, one, other);
    this.parity = -this.parity;
  }
}

/** Does to one column of a panel what eliminating those before it would have done. */
function catchUp(panel: Float64Array, column: number, height: number): void {
  const top = column * height;
  const shares: number[] = [];
  for (let row = 0; row < column; row++) {
    for (let earlier = 0; earlier < row; earlier++)
      panel[top + row] -= shares[earlier] * panel[earlier * height + row];
    shares.push(panel[top + row]);
  }
  subtractRuns(panel, top + column, shares, panel, column, height, height - column);
}

/** By magnitude, and the first of equals. */
function placeOfLargest(values: Float64Array, start: number, end: number): number {
  let place = start;
  let largest = Math.abs(values[start]);
  for (let at = start + 1; at < end; at++) {
    if (Math.abs(values[at]) > largest) largest = Math.abs(values[(place = at)]);
  }
  return place;
}

function swap(values: Float64Array | Int32Array, one: number, other: number): void {
  const held = values[one];
  values[one] = values[other];
  values[other] = held;
}
