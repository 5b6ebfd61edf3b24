// The QR iterations rotate neighbouring rows of their vectors, in sweeps from the top down. One at a time, that is
// most of their work. But a rotation depends only on those just before it in its own sweep and the last, so a slanting
// band of several sweeps can be gathered into a small matrix, and applied as one product.
import { withTemporaries } from "../../core/scope.js";
import { Matrix, withProduct } from "./matrix.js";

/** How many sweeps wait, and how many rotations of each go into a band. */
const BAND = 24;
/** Narrower vectors are rotated as they come. */
const NARROWEST = 80;

function rotateRuns(
  values: Float64Array,
  upper: number,
  lower: number,
  count: number,
  cosine: number,
  sine: number,
): void {
  for (const end = upper + count; upper < end; upper++, lower++) {
    const above = values[upper];
    const below = values[lower];
    values[upper] = cosine * above + sine * below;
    values[lower] = cosine * below - sine * above;
  }
}

/** A plane rotation, which is reused so that the inner loops allocate nothing. */
export class Rotation {
  cosine = 0.5;
  sine = 0.5;

  /** Becomes the one that turns `(kept, zeroed)` into `(length, 0)`, and gives that length. */
  aim(kept: number, zeroed: number): number {
    const squares = kept * kept + zeroed * zeroed;
    const length = squares > 1e-280 ? Math.sqrt(squares) : Math.hypot(kept, zeroed);
    this.cosine = length < 1e-300 ? 1 : kept / length;
    this.sine = length < 1e-300 ? 0 : zeroed / length;
    return length;
  }
}

/** An orthogonal matrix, from the identity on, whose rows are being rotated. */
export class RotatedRows {
  private readonly rows: Matrix;
  /** For each waiting sweep, the first row that it rotates with the next, and the one after the last. */
  private sweeps: { first: number; end: number }[] = [];
  /** The cosine and sine of each waiting rotation, by sweep and row. */
  private readonly angles: Float64Array;

  constructor(size: number) {
    this.rows = Matrix.identity(size);
    this.angles = new Float64Array(2 * size * (size < NARROWEST ? 1 : BAND));
  }

  /** Begins a sweep, which must then `rotate` each row from `first` up to `end`. */
  sweep(first: number, end: number): void {
    if (2 * this.rows.rows * this.sweeps.length === this.angles.length) this.applyWaiting();
    this.sweeps.push({ first, end });
  }

  rotate(row: number, { cosine, sine }: Rotation): void {
    const at = 2 * ((this.sweeps.length - 1) * this.rows.rows + row);
    this.angles[at] = cosine;
    this.angles[at + 1] = sine;
  }

  finish(): Matrix {
    this.applyWaiting();
    return this.rows;
  }

  private applyWaiting(): void {
    const size = this.rows.rows;
    if (size < NARROWEST) this.rotateBand(this.rows, 0, 0, size, false);
    else for (let start = 0; start < size + BAND; start += BAND) withTemporaries(() => this.applyBand(start));
    this.sweeps = [];
  }

  /** Sweep `s` has its rotations from `start − s` in this band. */
  private applyBand(start: number): void {
    let [top, bottom] = [Infinity, -Infinity];
    this.sweeps.forEach(({ first, end }, sweep) => {
      const [from, to] = [Math.max(first, start - sweep), Math.min(end, start + BAND - sweep)];
      if (from < to) [top, bottom] = [Math.min(top, from), Math.max(bottom, to)];
    });
    if (top > bottom) return;
    const [gathered, moved] = [Matrix.identity(bottom - top + 1), this.rows.block(top, 0, bottom - top + 1)];
    this.rotateBand(gathered, top, start, start + BAND, true);
    withProduct(gathered, moved, (product) => moved.assign(product));
  }

  /** `target` has the rows from `top` on. If it began as the identity, only a band of each row is not yet zero. */
  private rotateBand(target: Matrix, top: number, start: number, end: number, isFromIdentity: boolean): void {
    const { angles, sweeps } = this;
    const values = target.values();
    for (let sweep = 0; sweep < sweeps.length; sweep++) {
      const to = Math.min(sweeps[sweep].end, end - sweep);
      for (let row = Math.max(sweeps[sweep].first, start - sweep); row < to; row++) {
        const left = isFromIdentity ? Math.max(start - sweep - top, 0) : 0;
        const right = isFromIdentity ? Math.min(row - top + sweep + 2, target.columns) : target.columns;
        const [upper, at] = [target.at(row - top, left), 2 * (sweep * this.rows.rows + row)];
        rotateRuns(values, upper, upper + target.rowStep, right - left, angles[at], angles[at + 1]);
      }
    }
  }
}
