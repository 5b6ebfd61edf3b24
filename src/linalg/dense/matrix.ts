// The float64 matrices that the factorisations work in. Each does its narrow steps in plain loops, and hands the
// rest, nearly all of the arithmetic, to the back end's products.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { withTemporary } from "../../backends/operands.js";
import { Layout } from "../../core/layout.js";
import type { Storage } from "../../core/storage.js";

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
    return new Matrix(
      RawTensor.adopt(new Float64Array(rows * columns), [rows, columns], "float64").storage,
      rows,
      columns,
    );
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

  subtractProduct(left: Operand, right: Operand): void {
    if (this.rows === 0 || this.columns === 0) return;
    withProduct(left, right, (product) => kernels.binary("sub", this, this, product));
  }

  diagonal(): Float64Array {
    const values = this.values();
    return new Float64Array(Math.min(this.rows, this.columns)).map(
      (_, index) => values[this.at(index, index)],
    );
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
    for (let row = 0; row < this.rows; row++) {
      const [target, start] = [this.at(row, 0), source.at(order[row], 0)];
      for (let column = 0; column < this.columns; column++) to[target + column] = from[start + column];
    }
  }
}

export function withProduct<Result>(left: Operand, right: Operand, use: (product: Matrix) => Result): Result {
  const [rows, columns] = [left.layout.shape[0], right.layout.shape[1]];
  return withTemporary("float64", Layout.rowMajor([rows, columns]), (product) => {
    kernels.matmul(product, left, right);
    return use(new Matrix(product.storage, rows, columns));
  });
}

/** The dot product of two runs. Four sums keep the processor busy. */
export function dotRuns(
  left: Float64Array,
  leftAt: number,
  right: Float64Array,
  rightAt: number,
  count: number,
): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  const end = leftAt + count;
  for (; leftAt + 4 <= end; leftAt += 4, rightAt += 4) {
    first += left[leftAt] * right[rightAt];
    second += left[leftAt + 1] * right[rightAt + 1];
    third += left[leftAt + 2] * right[rightAt + 2];
    fourth += left[leftAt + 3] * right[rightAt + 3];
  }
  for (; leftAt < end; leftAt++, rightAt++) first += left[leftAt] * right[rightAt];
  return first + second + (third + fourth);
}

/** Subtracts `factor` times one run from another. */
export function subtractRun(
  target: Float64Array,
  to: number,
  factor: number,
  source: Float64Array,
  from: number,
  count: number,
): void {
  const end = to + count;
  for (; to + 4 <= end; to += 4, from += 4) {
    target[to] -= factor * source[from];
    target[to + 1] -= factor * source[from + 1];
    target[to + 2] -= factor * source[from + 2];
    target[to + 3] -= factor * source[from + 3];
  }
  for (; to < end; to++, from++) target[to] -= factor * source[from];
}

/** NaN if any element is. */
export function largestMagnitude(values: Float64Array, start = 0, end = values.length): number {
  let largest = 0;
  for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(values[at]));
  return largest;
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
