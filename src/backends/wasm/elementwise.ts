// Each kernel here tries the compiled loop, and leaves tiny tensors and the rarer cases to the plain one.
import type { DType } from "../../../types/dtype.js";
import { bytesPerElement } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import type { BinaryOp, CompareOp, Operand, UnaryOp } from "../kernels.js";
import { scalarKernels } from "../js/index.js";
import { getEngine } from "./engine.js";
import { kernelFamily, withTemporary } from "./launch.js";
import { mapWith, PLAIN_COPY, SIMPLE_COST } from "./tiles.js";

/** Below this many elements, a plain loop is done before a compiled one could be set up. */
export const FEWEST_ELEMENTS = 80;

/** Rough nanoseconds for an element, of the operations that take longer than moving it. */
const UNARY_COSTS: Partial<Record<UnaryOp, number>> = {
  exp: 0.7,
  expm1: 0.7,
  log: 1,
  log1p: 1,
  log2: 1,
  tanh: 0.8,
  sigmoid: 0.9,
  erf: 1.5,
};

const families = new Map<string, ReturnType<typeof kernelFamily>>();

/** The compiled function `name` for a dtype, where `bool` counts as `uint8`. */
export function compiledFor(name: string, dtype: DType): number | undefined {
  let family = families.get(name);
  if (family === undefined) families.set(name, (family = kernelFamily(name)));
  return family(dtype === "bool" ? "uint8" : dtype);
}

function isLarge(out: Operand): boolean {
  return out.layout.numel >= FEWEST_ELEMENTS;
}

function copyLoop(to: DType, from: DType): number | undefined {
  if (to === from || (to === "uint8" && from === "bool")) return getEngine() && PLAIN_COPY;
  if (to === "bool") return compiledFor("isNonzero", from);
  return compiledFor(`convert_${from === "bool" ? "uint8" : from}`, to);
}

/** Whether `out` lies outside the arena in one run, which a typed array's own methods write as quickly. */
function isHostRun({ storage, layout }: Operand): boolean {
  return storage.isOnHost && layout.isContiguous;
}

export function fill(out: Operand, value: number | bigint): void {
  if (!isLarge(out) || isHostRun(out)) return scalarKernels.fill(out, value);
  withTemporary(out.storage.dtype, Layout.rowMajor([]), (single) => {
    scalarKernels.fill(single, value);
    copy(out, single);
  });
}

export function copy(out: Operand, source: Operand): void {
  if (isLarge(out)) {
    const [to, from] = [out.storage.dtype, source.storage.dtype];
    const staysOnHost =
      to === from && isHostRun(out) && isHostRun(source) && source.layout.numel === out.layout.numel;
    if (!staysOnHost && mapWith(copyLoop(to, from), SIMPLE_COST, [out, source])) return;
  }
  scalarKernels.copy(out, source);
}

export function unary(op: UnaryOp, out: Operand, input: Operand): void {
  if (isLarge(out)) {
    if (mapWith(compiledFor(op, out.storage.dtype), UNARY_COSTS[op] ?? SIMPLE_COST, [out, input])) return;
  }
  scalarKernels.unary(op, out, input);
}

export function binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): void {
  if (isLarge(out)) {
    const { dtype } = out.storage;
    const name = dtype === "bool" && op === "add" ? "maximum" : op;
    if (mapWith(compiledFor(name, dtype), SIMPLE_COST, [out, left, right])) return;
  }
  scalarKernels.binary(op, out, left, right);
}

export function compare(op: CompareOp, out: Operand, left: Operand, right: Operand): void {
  if (op === "gt" || op === "ge") return compare(op === "gt" ? "lt" : "le", out, right, left);
  if (isLarge(out) && mapWith(compiledFor(op, left.storage.dtype), SIMPLE_COST, [out, left, right])) return;
  scalarKernels.compare(op, out, left, right);
}

const INTEGERS_BY_SIZE: Record<number, DType> = { 1: "uint8", 2: "int16", 4: "int32", 8: "int64" };

export function where(out: Operand, mask: Operand, whenTrue: Operand, whenFalse: Operand): void {
  if (isLarge(out)) {
    const loop = compiledFor("where", INTEGERS_BY_SIZE[bytesPerElement(out.storage.dtype)]);
    if (mapWith(loop, SIMPLE_COST, [out, mask, whenTrue, whenFalse])) return;
  }
  scalarKernels.where(out, mask, whenTrue, whenFalse);
}
