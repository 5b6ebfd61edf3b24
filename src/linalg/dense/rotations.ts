import type { Matrix } from "./matrix.js";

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

/** A matrix whose rows are being rotated. It is good only until the next kernel call. */
export class RotatedRows {
  private readonly values: Float64Array;

  constructor(private readonly matrix: Matrix) {
    this.values = matrix.values();
  }

  rotate(kept: number, zeroed: number, { cosine, sine }: Rotation): void {
    const { matrix, values } = this;
    const end = matrix.at(kept, matrix.columns);
    for (let one = matrix.at(kept, 0), other = matrix.at(zeroed, 0); one < end; one++, other++) {
      const first = values[one];
      const second = values[other];
      values[one] = cosine * first + sine * second;
      values[other] = cosine * second - sine * first;
    }
  }
}
