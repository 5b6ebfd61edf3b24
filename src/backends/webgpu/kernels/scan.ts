import type { FoldOp, Operand } from "../../kernels.js";
import { narrowed, restrided, withTemporary } from "../../operands.js";
import { declareFormula, GPU_BINARY } from "../formulas.js";
import { queueThreads } from "../shader.js";
import { lineAccess, linesAlong, MOST_TURNS, openings, resizedAlong } from "./lines.js";
import { queueSlots } from "./sort.js";

const SCAN_BLOCK = 256;

/** A thread scans each block of a line. Their last results are scanned in turn, and folded into the later blocks. */
export function scan(op: FoldOp | "add", out: Operand, input: Operand, axis: number): void {
  const { count, length, step } = linesAlong(out, axis);
  const { dtype } = out.storage;
  const blocks = Math.ceil(length / SCAN_BLOCK);
  queueThreads(count * blocks, (shader) => {
    const [results, values] = [out, input].map((operand) => lineAccess(shader, operand, axis, "line"));
    return `let line = index % ${shader.int(count)};
      let first = index / ${shader.int(count)} * ${SCAN_BLOCK};
      ${openings(results, values)}
      var total = ${values.get("first")};
      for (var at = first; at < min(first + ${SCAN_BLOCK}, ${shader.int(length)}); at++) {
        if (at > first) { total = ${declareFormula(shader, GPU_BINARY[op], dtype, 2)}(total, ${values.get("at")}); }
        ${results.set("at", "total")}
      }`;
  });
  if (blocks <= 1) return;
  withTemporary(dtype, resizedAlong(out, axis, blocks - 1), (carries) => {
    const strides = out.layout.strides.with(axis, step * SCAN_BLOCK);
    scan(op, carries, restrided(out, carries.layout.shape, strides, step * (SCAN_BLOCK - 1)), axis);
    queueSlots(
      [narrowed(out, axis, SCAN_BLOCK, length - SCAN_BLOCK), carries],
      axis,
      (shader, results, carry) => {
        const combine = declareFormula(shader, GPU_BINARY[op], dtype, 2);
        return results.set(
          "slot",
          `${combine}(${carry.get(`slot / ${SCAN_BLOCK}`)}, ${results.get("slot")})`,
        );
      },
    );
  });
}

export function cumsum(out: Operand, input: Operand, axis: number): void {
  scan("add", out, input, axis);
}

/** A thread goes along each line, since products of many factors could overflow where the results do not. */
export function recurrence(out: Operand, terms: Operand, factors: Operand, axis: number): void {
  const { count, length } = linesAlong(out, axis);
  for (let first = 0; first < length; first += MOST_TURNS) {
    queueThreads(count, (shader) => {
      const [results, added, scales] = [out, terms, factors].map((operand) =>
        lineAccess(shader, operand, axis),
      );
      const save = results.set("at", "total");
      return `${openings(results, added, scales)}
        for (var at = ${shader.int(first)}; at < ${shader.int(Math.min(first + MOST_TURNS, length))}; at++) {
          var total = ${added.get("at")};
          if (at > 0) { total += ${scales.get("at - 1")} * ${results.get("at - 1")}; }
          ${save}
        }`;
    });
  }
}
