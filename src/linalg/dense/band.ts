import { calledOperation } from "../../core/caller.js";
import { LinAlgError } from "../errors.js";
import { largestMagnitude } from "./matrix.js";

/** The diagonal of a tridiagonal or bidiagonal matrix, and the one just above it. */
export interface Band {
  readonly diagonal: Float64Array;
  readonly beside: Float64Array;
}

export function sizeOfBand({ diagonal, beside }: Band): number {
  return Math.max(largestMagnitude(diagonal), largestMagnitude(beside));
}

/** Sweeps each block from `first` to `last` whose entries beside the diagonal all count, until none is left. */
export function sweepUntilDiagonal(
  { diagonal, beside }: Band,
  isNegligible: (index: number) => boolean,
  sweep: (first: number, last: number) => void,
): void {
  let sweepsLeft = 100 * diagonal.length;
  for (let last = diagonal.length - 1; last > 0;) {
    let first = last;
    while (first > 0 && !isNegligible(first - 1)) first--;
    if (first > 0) beside[first - 1] = 0;
    if (first === last) last--;
    else if (sweepsLeft-- > 0) sweep(first, last);
    else throw new LinAlgError(`${calledOperation()}: the iteration did not converge`);
  }
}

/** The positions of `values`, from the lowest value up. */
export function risingOrder(values: Float64Array): number[] {
  return [...values.keys()].sort((one, other) => values[one] - values[other]);
}
