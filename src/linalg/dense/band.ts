import { calledOperation } from "../../core/caller.js";
import { LinAlgError } from "../errors.js";
import { largestMagnitude } from "./runs.js";

/** The diagonal of a tridiagonal or bidiagonal matrix, and the one just above it. */
export interface Band {
  readonly diagonal: Float64Array;
  readonly beside: Float64Array;
}

export interface Sides<Side> {
  readonly left: Side;
  readonly right: Side;
}

/** A view of rows and columns `start` up to `end`. */
export function partOfBand({ diagonal, beside }: Band, start: number, end: number): Band {
  return { diagonal: diagonal.subarray(start, end), beside: beside.subarray(start, end - 1) };
}

export function notConverged(): LinAlgError {
  return new LinAlgError(`${calledOperation()}: the iteration did not converge`);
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
    else throw notConverged();
  }
}

/** The positions of `values`, from the lowest value up. */
export function risingOrder(values: Float64Array): number[] {
  return [...values.keys()].sort((one, other) => values[one] - values[other]);
}
