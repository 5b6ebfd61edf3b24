// Checks a range with the reductions of a compiled back end, which is far quicker than looking at each element.
import { Layout } from "../core/layout.js";
import { kernels } from "./dispatch.js";
import type { Operand } from "./kernels.js";
import { withBuffer, withTemporary } from "./operands.js";

const FEWEST_CHECKED = 1024;

/** Gives false if an element is NaN or out of range, and also where it would not be quicker to tell. */
export function isSurelyWithin(values: Operand, lowest: number, highest: number): boolean {
  const { storage, layout } = values;
  if (layout.numel < FEWEST_CHECKED || layout.numel > storage.length) return false;
  if (storage.dtype === "int64") {
    // WebAssembly has no extremes of these, and a float64 keeps each on the right side of the bounds.
    return withTemporary("float64", Layout.rowMajor(layout.shape), (floats) => {
      kernels.copy(floats, values);
      return isSurelyWithin(floats, lowest, highest);
    });
  }
  return withBuffer(values, [], (out) => {
    const extreme = (op: "min" | "max"): number | bigint => {
      kernels.reduce(op, out, values, [...layout.shape.keys()]);
      return out.storage.elements()[0];
    };
    return extreme("min") >= lowest && extreme("max") <= highest;
  });
}
