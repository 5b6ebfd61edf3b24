// A stable merge sort in which every element finds its own place, and what is made from an order.
import { Layout } from "../../../core/layout.js";
import type { Operand } from "../../kernels.js";
import { narrowed, withTemporary } from "../../operands.js";
import { sortKey } from "../formulas.js";
import { queueMap } from "../fusion.js";
import { type Code, queueThreads, type Shader } from "../shader.js";
import { copy } from "./elementwise.js";
import { gather } from "./gather.js";
import { type LineAccess, lineAccess, linesAlong, openings } from "./lines.js";

/** Runs of this length are sorted by counting. */
const FIRST_RUN = 64;

/** Queues a thread for each `slot` of each line of the first operand. */
export function queueSlots(
  operands: readonly Operand[],
  axis: number,
  write: (shader: Shader, ...lines: LineAccess[]) => Code,
): void {
  const { count, length } = linesAlong(operands[0], axis);
  queueThreads(count * length, (shader) => {
    const lines = operands.map((operand) => lineAccess(shader, operand, axis, "line"));
    return `let size = ${shader.int(length)}; let line = index / size; let slot = index % size;
      ${openings(...lines)}
      ${write(shader, ...lines)}`;
  });
}

/** Statements that move `low` past the elements before `high` that `comeFirst`, an expression in `middle`. */
function bisection(comeFirst: Code): Code {
  return `while (low < high) {
    let middle = low + (high - low) / 2;
    if (${comeFirst}) { low = middle + 1; } else { high = middle; }
  }`;
}

function sortRuns(order: Operand, keys: Operand, axis: number): void {
  queueSlots(
    [order, keys],
    axis,
    (_, sorted, key) => `let first = slot - slot % ${FIRST_RUN};
      let own = ${key.get("slot")};
      var place = first;
      for (var at = first; at < min(first + ${FIRST_RUN}, size); at++) {
        let other = ${key.get("at")};
        place += i32(other < own || (other == own && at < slot));
      }
      ${sorted.set("place", "slot")}`,
  );
}

function mergeRuns(merged: Operand, order: Operand, keys: Operand, axis: number, run: number): void {
  queueSlots([merged, order, keys], axis, (shader, target, source, key) => {
    const other = key.get(source.get("middle"));
    return `let run = ${shader.int(run)};
      let isLater = (slot & run) != 0;
      let partner = min((slot ^ run) & -run, size);
      let position = ${source.get("slot")};
      let own = ${key.get("position")};
      var low = partner; var high = min(partner + run, size);
      ${bisection(`${other} < own || (isLater && ${other} == own)`)}
      ${target.set("(slot & ~run) + low - partner", "position")}`;
  });
}

/** Lends the `int32` positions that sort each line of `input`, in its shape. */
export function withOrder(
  input: Operand,
  axis: number,
  descending: boolean,
  use: (order: Operand) => void,
): void {
  const layout = Layout.rowMajor(input.layout.shape);
  const { dtype } = input.storage;
  withTemporary("int32", layout, (keys) =>
    withTemporary("int32", layout, (first) =>
      withTemporary("int32", layout, (second) => {
        queueMap(keys, [input], (_, x) => `${descending ? "~" : ""}${sortKey(dtype, x)}`);
        let [order, spare] = [first, second];
        sortRuns(order, keys, axis);
        for (let run = FIRST_RUN; run < linesAlong(input, axis).length; run *= 2) {
          mergeRuns(spare, order, keys, axis, run);
          [order, spare] = [spare, order];
        }
        use(order);
      }),
    ),
  );
}

export function sort(
  values: Operand,
  indices: Operand,
  input: Operand,
  axis: number,
  descending: boolean,
): void {
  const wanted: number | undefined = values.layout.shape[axis];
  withOrder(input, axis, descending, (order) => {
    const leaders = wanted === undefined ? order : narrowed(order, axis, 0, wanted);
    gather(values, input, axis, leaders);
    copy(indices, leaders);
  });
}

export function findRanks(out: Operand, input: Operand, ranks: Operand, axis: number): void {
  withOrder(input, axis, false, (order) => gather(out, order, axis, ranks));
}

export function searchSorted(out: Operand, sorted: Operand, values: Operand, isRight: boolean): void {
  const axis = out.layout.shape.length - 1;
  const { dtype } = sorted.storage;
  queueSlots(
    [out, sorted, values],
    axis,
    (shader, results, row, sought) => `let own = ${sortKey(dtype, sought.get("slot"))};
      var low = 0; var high = ${shader.int(linesAlong(sorted, axis).length)};
      ${bisection(`${sortKey(dtype, row.get("middle"))} ${isRight ? "<=" : "<"} own`)}
      ${results.set("slot", "low")}`,
  );
}
