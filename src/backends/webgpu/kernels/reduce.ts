import type { DType } from "../../../../types/dtype.js";
import { rangeOf } from "../../../core/dtype.js";
import type { Operand, ReduceOp, Spread } from "../../kernels.js";
import { reshaped, restrided, withBuffer, withConstant } from "../../operands.js";
import { declareFormula, GPU_BINARY } from "../formulas.js";
import { loopsOf, wordType } from "../shader.js";
import { binary, unary } from "./elementwise.js";
import { lineAccess, linesAlong, queueLines, queueTeams, teamSizeFor } from "./lines.js";

/** One team takes at most this many elements. That also keeps the rounding error of a sum small. */
const LONGEST_PART = 2 ** 14;

const FOLDED_BY = { sum: "add", prod: "mul", max: "maximum", min: "minimum" } as const;

export function identityOf(op: ReduceOp, dtype: DType): number {
  if (op === "sum" || op === "prod") return Number(op === "prod");
  return Number(rangeOf(dtype === "int64" ? "int32" : dtype)[op === "max" ? 0 : 1]);
}

export function reduce(op: ReduceOp, out: Operand, input: Operand, axes: readonly number[]): void {
  const { layout } = input;
  const kept = layout.pickAxes([...layout.shape.keys()].filter((axis) => !axes.includes(axis)));
  const reduced = layout.pickAxes(axes);
  const { dtype } = out.storage;
  const isAdjacent = Math.abs(loopsOf(reduced).steps.at(-1) ?? 0) === 1;
  // Otherwise neighbouring threads take neighbouring results, whose elements are then neighbours too.
  const isShared = isAdjacent || kept.numel < 64;
  const partLength = Math.min(reduced.numel, isShared ? LONGEST_PART : 256);
  const parts = Math.ceil(reduced.numel / partLength) || 1;
  const size = isShared ? teamSizeFor(kept.numel, partLength, true) : 1;

  const reduceParts = (totals: Operand): void =>
    queueTeams(parts * kept.numel, size, (shader, team) => {
      const combine = declareFormula(shader, GPU_BINARY[FOLDED_BY[op]], dtype, 2);
      const [count, length] = [shader.int(kept.numel), shader.int(partLength)];
      const element = shader.reads(input)(`start + ${shader.locator(reduced)("at")}`);
      return `let start = ${shader.locator(kept)(`index % ${count}`)};
        let first = index / ${count} * ${length};
        let end = min(first + ${length}, ${shader.int(reduced.numel)});
        var total = ${shader.number(dtype, identityOf(op, dtype))};
        ${team.share("end", `total = ${combine}(total, ${element});`, "first")}
        total = ${team.fold(wordType(dtype), `${combine}(x, y)`, "total")};
        if (isLeader) { ${shader.writesTo(totals)("index", "total")} }`;
    });
  if (parts === 1) return reduceParts(out);
  withBuffer(out, [parts, kept.numel], (totals) => {
    reduceParts(totals);
    reduce(op, out, totals, [0]);
  });
}

export function argReduce(op: "max" | "min", out: Operand, input: Operand, axis: number): void {
  const lines = linesAlong(input, axis);
  const isSingle = input.storage.dtype === "float32";
  queueLines(lines, (shader, team) => {
    const line = lineAccess(shader, input, axis);
    // The largest key wins. Complementing reverses the order and cannot overflow.
    const flip = op === "max" ? "" : "~";
    const key = isSingle ? `select(${flip}rankOf(value), 0x7fffffff, isNan(value))` : `${flip}value`;
    const better = `select(x, y, y.x > x.x || (y.x == x.x && y.y < x.y))`;
    const visit = `let value = ${line.get("at")}; let x = best; let y = vec2i(${key}, at); best = ${better};`;
    return `${line.opening}
      var best = vec2i(-0x7fffffff - 1, 0x7fffffff);
      ${team.share(shader.int(lines.length), visit)}
      best = ${team.fold("vec2i", better, "best")};
      if (isLeader) { ${shader.writesTo(out)("index", "best.y")} }`;
  });
}

/** There is no float64 to sum in. Measuring from the first element keeps the digits of data that is far from 0. */
export function variance(
  out: Operand,
  input: Operand,
  axes: readonly number[],
  { freedom, isRoot }: Spread,
): void {
  const { shape, strides, numel } = input.layout;
  const total = reshaped(
    out,
    shape.map((size, axis) => (axes.includes(axis) ? 1 : size)),
  );
  withBuffer(out, shape, (distances) => {
    const sumAndDivide = (divisor: number): void => {
      reduce("sum", total, distances, axes);
      withConstant("float32", divisor, (constant) => binary("div", total, total, constant));
    };
    binary("sub", distances, input, restrided(input, total.layout.shape, strides));
    sumAndDivide(numel / total.layout.numel);
    binary("sub", distances, distances, total);
    unary("square", distances, distances);
    sumAndDivide(freedom);
  });
  if (isRoot) unary("sqrt", total, total);
}

/** Lends `parts` results in the shape of `out`, and then sums them into it. */
export function sumOfParts(out: Operand, parts: number, write: (partial: Operand) => void): void {
  if (parts === 1) return write(out);
  withBuffer(out, [parts * out.layout.numel], (partial) => {
    write(partial);
    reduce("sum", out, reshaped(partial, [parts, out.layout.numel]), [0]);
  });
}
