// The elementwise kernels. Each declines tiny tensors, and the dtypes that it has no compiled loop for.
import type { DType } from "../../../types/dtype.js";
import { bytesPerElement } from "../../core/dtype.js";
import { isSurelyWithin } from "../extremes.js";
import type { BinaryOp, CompareOp, Operand, UnaryOp } from "../kernels.js";
import { withConstant } from "../operands.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { getEngine } from "./engine.js";
import { kernelFamily } from "./launch.js";
import { mapWith, PLAIN_COPY, SIMPLE_COST } from "./tiles.js";

/** The compiled sine and cosine lose accuracy beyond this. */
const LARGEST_ANGLE = 2 ** 20;

/** Rough nanoseconds for an element, of the operations that take longer than moving it. */
const UNARY_COSTS: Partial<Record<UnaryOp, number>> = {
  exp: 0.7,
  expm1: 0.7,
  log: 1,
  log1p: 1,
  log2: 1,
  sin: 1.5,
  cos: 1.5,
  tanh: 0.8,
  sigmoid: 0.9,
  erf: 1.5,
  gelu: 1.5,
  geluTanh: 1.5,
  silu: 1.5,
  geluSlope: 1.5,
  geluTanhSlope: 1.5,
  siluSlope: 1.5,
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

export function fill(out: Operand, value: number | bigint): boolean {
  if (!isLarge(out) || isHostRun(out)) return false;
  const { dtype } = out.storage;
  return withConstant(dtype, dtype === "int64" ? BigInt(value) : Number(value), (single) =>
    copy(out, single),
  );
}

export function copy(out: Operand, source: Operand): boolean {
  if (!isLarge(out)) return false;
  const [to, from] = [out.storage.dtype, source.storage.dtype];
  const staysOnHost =
    to === from && isHostRun(out) && isHostRun(source) && source.layout.numel === out.layout.numel;
  return !staysOnHost && mapWith(copyLoop(to, from), SIMPLE_COST, [out, source]);
}

export function unary(op: UnaryOp, out: Operand, input: Operand): boolean {
  if ((op === "sin" || op === "cos") && !isSurelyWithin(input, -LARGEST_ANGLE, LARGEST_ANGLE)) return false;
  return (
    isLarge(out) && mapWith(compiledFor(op, out.storage.dtype), UNARY_COSTS[op] ?? SIMPLE_COST, [out, input])
  );
}

export function binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): boolean {
  if (!isLarge(out)) return false;
  const { dtype } = out.storage;
  const name = dtype === "bool" && op === "add" ? "maximum" : op;
  return mapWith(compiledFor(name, dtype), SIMPLE_COST, [out, left, right]);
}

export function compare(op: CompareOp, out: Operand, left: Operand, right: Operand): boolean {
  if (op === "gt" || op === "ge") return compare(op === "gt" ? "lt" : "le", out, right, left);
  return isLarge(out) && mapWith(compiledFor(op, left.storage.dtype), SIMPLE_COST, [out, left, right]);
}

const INTEGERS_BY_SIZE: Record<number, DType> = { 1: "uint8", 2: "int16", 4: "int32", 8: "int64" };

export function where(out: Operand, mask: Operand, whenTrue: Operand, whenFalse: Operand): boolean {
  if (!isLarge(out)) return false;
  const loop = compiledFor("where", INTEGERS_BY_SIZE[bytesPerElement(out.storage.dtype)]);
  return mapWith(loop, SIMPLE_COST, [out, mask, whenTrue, whenFalse]);
}
