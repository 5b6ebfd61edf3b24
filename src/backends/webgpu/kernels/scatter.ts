// WGSL has no atomic floats. Instead one thread makes all the changes to an element, in order, so that the result is
// the same on every run.
import type { Combine, FoldOp, Operand } from "../../kernels.js";
import { narrowed, restrided } from "../../operands.js";
import { declareFormula, GPU_BINARY, type GpuFormula } from "../formulas.js";
import { type Code, queueThreads, type Shader } from "../shader.js";
import { atStartOfAxis } from "./gather.js";
import { type LineAccess, lineAccess, linesAlong, MOST_TURNS, openings } from "./lines.js";
import { withOrder } from "./sort.js";

/** Up to this length, a thread takes a whole line. */
const LONGEST_UNSORTED = 64;

const REPLACE: GpuFormula = ["y", "y"];

/** The lines of `target` that those of `values` go into. */
function targetLine(shader: Shader, target: Operand, values: Operand, axis: number): LineAccess {
  const { shape, strides } = atStartOfAxis(target, values.layout.shape, axis);
  const lines = restrided(target, shape, strides.with(axis, target.layout.strides[axis]));
  return lineAccess(shader, lines, axis, "line");
}

/** A negative position is passed over. */
function scatterPiece(
  formula: GpuFormula,
  target: Operand,
  values: Operand,
  axis: number,
  positions: Operand,
): void {
  const { count, length } = linesAlong(values, axis);
  const { dtype } = target.storage;
  const prepare = (shader: Shader): [Code, Code, LineAccess, LineAccess, LineAccess] => {
    const [given, places] = [values, positions].map((operand) => lineAccess(shader, operand, axis, "line"));
    const whole = targetLine(shader, target, values, axis);
    const opening = `let line = index % ${shader.int(count)}; let size = ${shader.int(length)};
      ${openings(whole, given, places)}`;
    return [opening, declareFormula(shader, formula, dtype, 2), whole, given, places];
  };
  if (length <= LONGEST_UNSORTED) {
    return queueThreads(count, (shader) => {
      const [opening, combine, whole, given, places] = prepare(shader);
      return `${opening}
        for (var at = 0; at < size; at++) {
          let place = ${places.get("at")};
          if (place >= 0) { ${whole.set("place", `${combine}(${whole.get("place")}, ${given.get("at")})`)} }
        }`;
    });
  }
  // Sorting brings equal positions together, and the thread of the first takes them all. Lines often share positions.
  const { shape, strides } = positions.layout;
  const distinct = shape.map((size, other) => (other !== axis && strides[other] === 0 ? 1 : size));
  withOrder(restrided(positions, distinct, strides), axis, false, ({ storage, layout }) =>
    queueThreads(count * length, (shader) => {
      const [opening, combine, whole, given, places] = prepare(shader);
      const order = lineAccess(shader, { storage, layout: layout.broadcastTo(shape) }, axis, "line");
      const placeOf = (slot: Code): Code => places.get(order.get(slot));
      return `${opening} ${order.opening}
        let slot = index / ${shader.int(count)};
        let place = ${placeOf("slot")};
        if (place < 0 || (slot > 0 && ${placeOf("slot - 1")} == place)) { return; }
        var total = ${whole.get("place")};
        for (var at = slot; at < size && ${placeOf("at")} == place; at++) {
          total = ${combine}(total, ${given.get(order.get("at"))});
        }
        ${whole.set("place", "total")}`;
    }),
  );
}

function scatterBy(
  formula: GpuFormula,
  target: Operand,
  values: Operand,
  axis: number,
  positions: Operand,
): void {
  const { length } = linesAlong(values, axis);
  for (let start = 0; start < length && values.layout.numel > 0; start += MOST_TURNS) {
    const [given, places] = [values, positions].map((whole) =>
      narrowed(whole, axis, start, Math.min(MOST_TURNS, length - start)),
    );
    scatterPiece(formula, target, given, axis, places);
  }
}

export function scatter(
  target: Operand,
  values: Operand,
  axis: number,
  positions: Operand,
  combine: Combine,
): void {
  scatterBy(combine === "add" ? GPU_BINARY.add : REPLACE, target, values, axis, positions);
}

export function scatterFold(
  op: FoldOp,
  target: Operand,
  values: Operand,
  axis: number,
  positions: Operand,
): void {
  scatterBy(GPU_BINARY[op], target, values, axis, positions);
}
