// The float64 matrices that the factorisations work in. Each does its narrow steps in plain loops, and hands the
// rest, nearly all of the arithmetic, to the back end's products.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { withTemporary } from "../../backends/operands.js";
import { Layout } from "../../core/layout.js";
import type { Storage } from "../../core/storage.js";
import { assignRun, largestMagnitude } from "./runs.js";

/** With fewer elements, a plain loop is done before a kernel could start. */
const FEWEST_FOR_KERNEL = 512;

/** A row-major block of a storage. */
export class Matrix implements Operand {
  constructor(
    readonly storage: Storage,
    readonly rows: number,
    readonly columns: number,
    readonly offset = 0,
    readonly rowStep = columns,
  ) {}

  /** The caller's scope frees it. */
  static zeros(rows: number, columns: number): Matrix {
    const { storage } =
      rows * columns < FEWEST_FOR_KERNEL
        ? RawTensor.adopt(new Float64Array(rows * columns), [rows, columns], "float64")
        : filledWith([rows, columns], "float64", 0);
    return new Matrix(storage, rows, columns);
  }

  static identity(rows: number, columns = rows): Matrix {
    const matrix = Matrix.zeros(rows, columns);
    const values = matrix.values();
    for (let index = 0; index < Math.min(rows, columns); index++) values[matrix.at(index, index)] = 1;
    return matrix;
  }

  static copyOf(source: Operand): Matrix {
    const [rows, columns] = source.layout.shape;
    return new Matrix(copyAs(source, "float64").storage, rows, columns);
  }

  get layout(): Layout {
    return new Layout([this.rows, this.columns], [this.rowStep, 1], this.offset);
  }

  get transposed(): Operand {
    return {
      storage: this.storage,
      layout: new Layout([this.columns, this.rows], [1, this.rowStep], this.offset),
    };
  }

  /** All of the storage, to index with `at`. Storage moves, so ask again after every kernel call. */
  values(): Float64Array {
    const elements = this.storage.elements();
    if (elements instanceof Float64Array) return elements;
    throw new TypeError("A factorisation was given elements that are not float64");
  }

  at(row: number, column: number): number {
    return this.offset + row * this.rowStep + column;
  }

  /** By default it runs to the last row and column. */
  block(row: number, column: number, rows = this.rows - row, columns = this.columns - column): Matrix {
    return new Matrix(this.storage, rows, columns, this.at(row, column), this.rowStep);
  }

  assign(source: Operand): void {
    kernels.copy(this, source);
  }

  assignTransposed(source: Matrix): void {
    if (this.rows * this.columns >= FEWEST_FOR_KERNEL) return this.assign(source.transposed);
    const [to, from] = [this.values(), source.values()];
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++)
        to[this.at(row, column)] = from[source.at(column, row)];
    }
  }

  subtractProduct(left: Operand, right: Operand): void {
    if (this.rows === 0 || this.columns === 0) return;
    kernels.subtractProduct(this, left, right);
  }

  diagonal(): Float64Array {
    const values = this.values();
    return new Float64Array(Math.min(this.rows, this.columns)).map(
      (_, index) => values[this.at(index, index)],
    );
  }

  column(index: number): Float64Array {
    const [values, column] = [this.values(), new Float64Array(this.rows)];
    for (let row = 0; row < this.rows; row++) column[row] = values[this.at(row, index)];
    return column;
  }

  /** Sets everything below the diagonal to 0. */
  keepUpper(): void {
    const values = this.values();
    for (let row = 1; row < this.rows; row++)
      values.fill(0, this.at(row, 0), this.at(row, Math.min(row, this.columns)));
  }

  /** Copies the listed rows of `source`, in order. */
  takeRows(source: Matrix, order: ArrayLike<number>): void {
    const [to, from] = [this.values(), source.values()];
    for (let row = 0; row < this.rows; row++)
      assignRun(to, this.at(row, 0), from, source.at(order[row], 0), this.columns);
  }

  /** Copies the rows of `source` to the listed ones. */
  putRows(source: Matrix, order: ArrayLike<number>): void {
    const [to, from] = [this.values(), source.values()];
    for (let row = 0; row < source.rows; row++)
      assignRun(to, this.at(order[row], 0), from, source.at(row, 0), this.columns);
  }
}

export function withProduct<Result>(left: Operand, right: Operand, use: (product: Matrix) => Result): Result {
  const [rows, columns] = [left.layout.shape[0], right.layout.shape[1]];
  return withTemporary("float64", Layout.rowMajor([rows, columns]), (product) => {
    kernels.matmul(product, left, right);
    return use(new Matrix(product.storage, rows, columns));
  });
}

/**
 * Multiplies a contiguous matrix by a power of two that brings it near 1, so that no square overflows or underflows.
 * Gives what undoes that, or NaN if the matrix is not finite.
 */
export function normalizeScale(matrix: Matrix): number {
  const values = matrix.values();
  const [start, end] = [matrix.offset, matrix.offset + matrix.rows * matrix.columns];
  const largest = largestMagnitude(values, start, end);
  if (!Number.isFinite(largest)) return NaN;
  if (largest === 0 || (largest > 2 ** -100 && largest < 2 ** 100)) return 1;
  const scale = 2 ** Math.min(Math.floor(Math.log2(largest)), 1023);
  for (let at = start; at < end; at++) values[at] /= scale;
  return scale;
}
