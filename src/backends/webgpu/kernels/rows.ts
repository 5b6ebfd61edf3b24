// Softmax and layer norm, and their gradients. A team reads its row several times, and writes it once.
import type { Operand } from "../../kernels.js";
import type { Code, Shader } from "../shader.js";
import { type LineAccess, lineAccess, linesAlong, openings, queueLines } from "./lines.js";

interface Row {
  readonly shader: Shader;
  /** The output's line, and then each input's. */
  readonly lines: readonly LineAccess[];
  /** Runs a statement for each `at` below `end`, which is by default the row's length. */
  each(body: Code, end?: Code): Code;
  /** Declares `name` as the sum of an expression in `at`. */
  sum(name: Code, term: Code, end?: Code): Code;
  /** The same for the largest, where NaN is the largest of all. */
  peak(name: Code, term: Code, end?: Code): Code;
}

/** The code sees the row's `size`. */
function queueRows(operands: readonly Operand[], axis: number, write: (row: Row) => Code): void {
  const rows = linesAlong(operands[0], axis);
  queueLines(rows, (shader, team) => {
    const lines = operands.map((operand) => lineAccess(shader, operand, axis));
    const each = (body: Code, end = "size"): Code => team.share(end, body);
    const folding = (start: Code, combine: Code) => (name: Code, term: Code, end?: Code) =>
      `var ${name} = ${start};
       ${each(`let x = ${name}; let y = ${term}; ${name} = ${combine};`, end)}
       ${name} = ${team.fold("f32", combine, name)};`;
    const [sum, peak] = [folding("0.0", "x + y"), folding("negated(infinity())", "larger(x, y)")];
    return `let size = ${shader.int(rows.length)}; ${openings(...lines)} ${write({ shader, lines, each, sum, peak })}`;
  });
}

function lastAxisOf({ layout }: Operand): number {
  return layout.shape.length - 1;
}

export function softmax(out: Operand, input: Operand, axis: number, logarithm: boolean): void {
  queueRows([out, input], axis, ({ lines: [results, values], each, sum, peak }) => {
    const shifted = `(${values.get("at")} - largest)`;
    return `${peak("largest", values.get("at"))}
      ${sum("total", `exponential${shifted}`)}
      let logOfTotal = logarithm(total);
      ${each(results.set("at", logarithm ? `${shifted} - logOfTotal` : `exponential${shifted} / total`))}`;
  });
}

export function attentionWeights(out: Operand, scores: Operand, visible: number): void {
  const [rows, length] = scores.layout.shape.slice(-2);
  queueRows([out, scores], lastAxisOf(out), ({ shader, lines: [results, values], each, sum, peak }) => {
    const share = `exponential(${values.get("at")} - largest)`;
    return `let seen = min(${shader.int(Math.min(visible, length))} + index % ${shader.int(rows)}, size);
      ${peak("largest", values.get("at"), "seen")}
      ${sum("total", share, "seen")}
      let isBlind = isInfinite(largest) && hasSignBit(largest);
      ${each(results.set("at", `select(${share} / total, 0.0, isBlind || at >= seen)`))}`;
  });
}

export function softmaxGradient(out: Operand, result: Operand, grad: Operand): void {
  queueRows(
    [out, result, grad],
    lastAxisOf(out),
    ({ lines: [results, shares, grads], each, sum }) =>
      `${sum("expected", `${shares.get("at")} * ${grads.get("at")}`)}
       ${each(results.set("at", `${shares.get("at")} * (${grads.get("at")} - expected)`))}`,
  );
}

/** Statements that measure a row, and then the expression for its standardized element. */
function standardizing(
  { shader, sum }: Row,
  values: LineAccess,
  eps: number,
): [measure: Code, element: Code] {
  // Measuring from the first element leaves a constant row at exactly 0.
  const distance = `(${values.get("at")} - origin)`;
  const measure = `let origin = ${values.get("0")};
    ${sum("total", distance)}
    let mean = total / f32(size);
    ${sum("squares", `(${distance} - mean) * (${distance} - mean)`)}
    let scale = 1.0 / squareRoot(squares / f32(size) + ${shader.float(eps)});`;
  return [measure, `((${distance} - mean) * scale)`];
}

export function layerNorm(out: Operand, input: Operand, weight: Operand, bias: Operand, eps: number): void {
  queueRows([out, input], lastAxisOf(out), (row) => {
    const [results, values] = row.lines;
    const [measure, element] = standardizing(row, values, eps);
    const [factor, shift] = [weight, bias].map((vector) => row.shader.reads(vector)("at"));
    return `${measure} ${row.each(results.set("at", `${element} * ${factor} + ${shift}`))}`;
  });
}

export function layerNormGradient(
  out: Operand,
  input: Operand,
  weight: Operand,
  grad: Operand,
  eps: number,
): void {
  queueRows([out, input, grad], lastAxisOf(out), (row) => {
    const [results, values, grads] = row.lines;
    const [measure, element] = standardizing(row, values, eps);
    const weighted = `${grads.get("at")} * ${row.shader.reads(weight)("at")}`;
    return `${measure}
      ${row.sum("shift", weighted)}
      ${row.sum("stretch", `${weighted} * ${element}`)}
      ${row.each(results.set("at", `(${weighted} - (shift + stretch * ${element}) / f32(size)) * scale`))}`;
  });
}
