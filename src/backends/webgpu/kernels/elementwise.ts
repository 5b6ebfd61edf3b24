import type { BinaryOp, CompareOp, Operand, UnaryOp } from "../../kernels.js";
import { compared, converted, declareFormula, GPU_BINARY, GPU_UNARY, mayOutgrowWord } from "../formulas.js";
import { queueMap } from "../fusion.js";
import { floatOfBits, queueThreads } from "../shader.js";

export function fill(out: Operand, value: number | bigint): void {
  const { dtype } = out.storage;
  queueMap(out, [], (shader) => shader.number(dtype, Number(value)));
}

export function copy(out: Operand, source: Operand): void {
  const [from, to] = [source.storage.dtype, out.storage.dtype];
  queueMap(out, [source], (_, x) => converted(x, from, to), from === "float32" && to === "int64");
}

export function unary(op: UnaryOp, out: Operand, input: Operand): void {
  const [formula, { dtype }] = [GPU_UNARY[op], out.storage];
  queueMap(
    out,
    [input],
    (shader, x) => `${declareFormula(shader, formula, dtype, 1)}(${x})`,
    mayOutgrowWord(formula, dtype),
  );
}

export function binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): void {
  const [formula, { dtype }] = [GPU_BINARY[op], out.storage];
  queueMap(
    out,
    [left, right],
    (shader, x, y) => `${declareFormula(shader, formula, dtype, 2)}(${x}, ${y})`,
    mayOutgrowWord(formula, dtype),
  );
}

export function compare(op: CompareOp, out: Operand, left: Operand, right: Operand): void {
  const { dtype } = left.storage;
  queueMap(out, [left, right], (_, x, y) => `i32(${compared(op, dtype, x, y)})`);
}

export function where(out: Operand, mask: Operand, whenTrue: Operand, whenFalse: Operand): void {
  queueMap(out, [mask, whenTrue, whenFalse], (_, test, x, y) => `select(${y}, ${x}, ${test} != 0)`);
}

const LARGEST_SINGLE = 3.4028234663852886e38;

/** The error comes when the run's results are read. */
export function checkRange(
  values: Operand,
  lowest: number,
  highest: number,
  refusal: (value: number | bigint) => Error,
): void {
  const { dtype } = values.storage;
  const isSingle = dtype === "float32";
  const bounds = isSingle
    ? [lowest, highest].map((bound) => (Number.isFinite(bound) ? Math.min(bound, LARGEST_SINGLE) : bound))
    : [Math.max(Math.ceil(lowest), -(2 ** 31)), Math.min(Math.floor(highest), 2 ** 31 - 1)];
  queueThreads(values.layout.numel, (shader) => {
    shader.refusal = (bits) =>
      refusal(isSingle ? floatOfBits(bits) : dtype === "int64" ? BigInt(bits) : bits);
    const [low, high] = bounds.map((bound) => shader.number(dtype, bound));
    return `let x = ${shader.readsInOrder(values)("index")};
      if (!(${compared("ge", dtype, "x", low)} && ${compared("le", dtype, "x", high)})) { raise(bitcast<i32>(x)); }`;
  });
}
