import { withWidening } from "../compact.js";
import { kernels } from "../dispatch.js";
import type { Operand } from "../kernels.js";
import { narrowed, throughContiguous } from "../operands.js";

/** About this many elements are widened at a time, in a multiple of so many columns. */
const WIDENED_ELEMENTS = 2 ** 20;
const WIDENED_COLUMNS = 64;

export function compactProduct(out: Operand, left: Operand, right: Operand, bias: Operand | undefined): void {
  const { shape, numel } = right.layout;
  const columns = shape[shape.length - 1];
  const strip = WIDENED_COLUMNS * Math.ceil((WIDENED_ELEMENTS * columns) / (numel || 1) / WIDENED_COLUMNS);
  for (let start = 0; start < columns; start += strip) {
    const stripOf = (whole: Operand): Operand => narrowed(whole, -1, start, Math.min(strip, columns - start));
    throughContiguous(stripOf(out), (part) =>
      withWidening((widen) => kernels.matmul(part, left, widen(stripOf(right)))),
    );
  }
  if (bias) kernels.binary("add", out, out, bias);
}
