import type { Operand } from "../../backends/kernels.js";
import { narrowed } from "../../backends/operands.js";
import { Matrix } from "./matrix.js";
import { subtractRuns } from "./runs.js";

/** Up to this many rows are solved by plain loops. */
const SMALLEST_SPLIT = 8;
/** And more, while they need no more multiplications than this. */
const MOST_PLAIN_WORK = 2048;

export interface Triangle {
  readonly isUpper: boolean;
  /** Whether the diagonal is taken to be ones, unread. */
  readonly hasUnitDiagonal: boolean;
}

function substitute(
  { storage, layout }: Operand,
  right: Matrix,
  { isUpper, hasUnitDiagonal }: Triangle,
): void {
  const [factors, values] = [new Matrix(storage, 0, 0).values(), right.values()];
  const { rows, columns } = right;
  const [down, across] = layout.strides;
  for (let step = 0; step < rows; step++) {
    const row = isUpper ? rows - 1 - step : step;
    const [start, factorsAt] = [right.at(row, 0), layout.offset + row * down];
    const [first, end] = isUpper ? [row + 1, rows] : [0, row];
    const shares: number[] = [];
    for (let known = first; known < end; known++) shares.push(factors[factorsAt + known * across]);
    subtractRuns(values, start, shares, values, right.at(first, 0), right.rowStep, columns);
    if (hasUnitDiagonal) continue;
    const pivot = factors[factorsAt + row * across];
    for (let at = start; at < start + columns; at++) values[at] /= pivot;
  }
}

/** Overwrites `right` with the solution of `triangle × x = right`. Only one half of `triangle` is read. */
export function solveTriangle(triangle: Operand, right: Matrix, form: Triangle): void {
  const { rows, columns } = right;
  if (rows <= SMALLEST_SPLIT || (rows * rows * columns) / 2 <= MOST_PLAIN_WORK)
    return substitute(triangle, right, form);
  const half = rows >> 1;
  const halves = [
    [0, half],
    [half, rows - half],
  ];
  const [first, second] = form.isUpper ? halves.toReversed() : halves;
  const cut = (down: number[], across: number[]): Operand =>
    narrowed(narrowed(triangle, 0, down[0], down[1]), 1, across[0], across[1]);
  const [solved, rest] = [first, second].map(([start, count]) => right.block(start, 0, count));
  solveTriangle(cut(first, first), solved, form);
  rest.subtractProduct(cut(second, first), solved);
  solveTriangle(cut(second, second), rest, form);
}
