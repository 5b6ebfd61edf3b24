import { Matrix, withProduct } from "./matrix.js";
import { dotRuns, subtractRun, subtractRuns } from "./runs.js";

/** How many outer products wait before they are subtracted together. */
const MOST_WAITING = 32;
/** A smaller block is multiplied by plain loops. */
const FEWEST_FOR_KERNEL = 1024;

/**
 * The trailing block of a matrix that is being reduced to a band, a row or a column at a time. Each step subtracts
 * outer products from it. They wait, as rows of `lefts` and `rights`, so that one matrix product applies many.
 */
export class ShrinkingBlock {
  private top = 0;
  private left = 0;
  private waiting = 0;
  private readonly lefts: Matrix;
  private readonly rights: Matrix;
  private readonly operand: Matrix;

  constructor(private readonly matrix: Matrix) {
    const room = Math.min(MOST_WAITING, 2 * matrix.columns);
    this.lefts = Matrix.zeros(room, matrix.rows);
    this.rights = Matrix.zeros(room, matrix.columns);
    this.operand = Matrix.zeros(1, Math.max(matrix.rows, matrix.columns));
  }

  /** Removes the first row, and gives it. */
  takeRow(): Float64Array {
    const { matrix, top, left, lefts } = this;
    const row = matrix.values().slice(matrix.at(top, left), matrix.at(top, matrix.columns));
    const shares = lefts.values();
    this.top++;
    return this.lessWaiting(row, this.rights, (term) => shares[lefts.at(term, top)]);
  }

  /** Removes the first column, and gives it. */
  takeColumn(): Float64Array {
    const { matrix, top, left, rights } = this;
    const [column, shares] = [matrix.block(top, 0).column(left), rights.values()];
    this.left++;
    return this.lessWaiting(column, this.lefts, (term) => shares[rights.at(term, left)]);
  }

  dropColumn(): void {
    this.left++;
  }

  /** `factor × block × vector`, or with `isTransposed`, the same of `blockᵀ`. */
  times(factor: number, vector: Float64Array, isTransposed: boolean): Float64Array {
    const product = this.storedTimes(vector, isTransposed);
    const [met, other] = isTransposed ? [this.lefts, this.rights] : [this.rights, this.lefts];
    const [values, skipped] = [met.values(), met.columns - vector.length];
    this.lessWaiting(product, other, (term) =>
      dotRuns(values, met.at(term, skipped), vector, 0, vector.length),
    );
    for (let at = 0; at < product.length; at++) product[at] *= factor;
    return product;
  }

  subtractOuter(column: Float64Array, row: Float64Array): void {
    const { lefts, rights, top, left } = this;
    lefts.values().set(column, lefts.at(this.waiting, top));
    rights.values().set(row, rights.at(this.waiting, left));
    if (++this.waiting < lefts.rows) return;
    this.matrix.block(top, left).subtractProduct(lefts.block(0, top).transposed, rights.block(0, left));
    this.waiting = 0;
  }

  private storedTimes(vector: Float64Array, isTransposed: boolean): Float64Array {
    const block = this.matrix.block(this.top, this.left);
    const { rows, columns } = block;
    if (rows * columns >= FEWEST_FOR_KERNEL) {
      this.operand.values().set(vector);
      const row = this.operand.block(0, 0, 1, vector.length);
      return withProduct(row, isTransposed ? block : block.transposed, (product) => product.values().slice());
    }
    const [values, product] = [block.values(), new Float64Array(isTransposed ? columns : rows)];
    for (let row = 0; row < rows; row++) {
      if (isTransposed) subtractRun(product, 0, -vector[row], values, block.at(row, 0), columns);
      else product[row] = dotRuns(values, block.at(row, 0), vector, 0, columns);
    }
    return product;
  }

  /** Subtracts from `target` the end of each waiting row of `terms`, times its share. */
  private lessWaiting(target: Float64Array, terms: Matrix, shareOf: (term: number) => number): Float64Array {
    const shares: number[] = [];
    for (let term = 0; term < this.waiting; term++) shares.push(shareOf(term));
    const start = terms.at(0, terms.columns - target.length);
    subtractRuns(target, 0, shares, terms.values(), start, terms.rowStep, target.length);
    return target;
  }
}
