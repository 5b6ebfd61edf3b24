// Each operation has its own loop: one loop that called a function would be several times slower.
import type { DType } from "../../../types/dtype.js";
import type { Operand, UnaryOp } from "../kernels.js";
import { firstBlock } from "./block.js";
import { mapElements } from "./elementwise.js";
import { erf } from "./erf.js";

function roundHalfToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 ? 2 * Math.round(value / 2) : nearest;
}

function mapNumbers(op: UnaryOp, values: Float64Array, count: number): void {
  switch (op) {
    case "neg":
      for (let slot = 0; slot < count; slot++) values[slot] = -values[slot];
      return;
    case "abs":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.abs(values[slot]);
      return;
    case "sign":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.sign(values[slot]) || 0;
      return;
    case "square":
      for (let slot = 0; slot < count; slot++) values[slot] = values[slot] * values[slot];
      return;
    case "relu":
      for (let slot = 0; slot < count; slot++) values[slot] = values[slot] < 0 ? 0 : values[slot];
      return;
    case "floor":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.floor(values[slot]);
      return;
    case "ceil":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.ceil(values[slot]);
      return;
    case "round":
      for (let slot = 0; slot < count; slot++) values[slot] = roundHalfToEven(values[slot]);
      return;
    case "trunc":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.trunc(values[slot]);
      return;
    case "exp":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.exp(values[slot]);
      return;
    case "expm1":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.expm1(values[slot]);
      return;
    case "log":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.log(values[slot]);
      return;
    case "log1p":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.log1p(values[slot]);
      return;
    case "log2":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.log2(values[slot]);
      return;
    case "sqrt":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.sqrt(values[slot]);
      return;
    case "rsqrt":
      for (let slot = 0; slot < count; slot++) values[slot] = 1 / Math.sqrt(values[slot]);
      return;
    case "reciprocal":
      for (let slot = 0; slot < count; slot++) values[slot] = 1 / values[slot];
      return;
    case "sin":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.sin(values[slot]);
      return;
    case "cos":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.cos(values[slot]);
      return;
    case "tanh":
      for (let slot = 0; slot < count; slot++) values[slot] = Math.tanh(values[slot]);
      return;
    case "sigmoid":
      for (let slot = 0; slot < count; slot++) values[slot] = 1 / (1 + Math.exp(-values[slot]));
      return;
    case "erf":
      for (let slot = 0; slot < count; slot++) values[slot] = erf(values[slot]);
      return;
    default:
      op satisfies never;
  }
}

/** The operations that are missing here leave an integer as it is. */
function mapBigints(op: UnaryOp, values: BigInt64Array, count: number): void {
  switch (op) {
    case "neg":
      for (let slot = 0; slot < count; slot++) values[slot] = -values[slot];
      return;
    case "abs":
      for (let slot = 0; slot < count; slot++)
        values[slot] = values[slot] < 0n ? -values[slot] : values[slot];
      return;
    case "sign":
      for (let slot = 0; slot < count; slot++)
        values[slot] = values[slot] < 0n ? -1n : values[slot] > 0n ? 1n : 0n;
      return;
    case "square":
      for (let slot = 0; slot < count; slot++) values[slot] = values[slot] * values[slot];
      return;
    case "relu":
      for (let slot = 0; slot < count; slot++) values[slot] = values[slot] < 0n ? 0n : values[slot];
      return;
  }
}

function compute(op: UnaryOp, count: number, dtype: DType): void {
  const values = firstBlock.numbers;
  if (dtype === "int64") mapBigints(op, firstBlock.bigints, count);
  else if (dtype === "int32" && op === "square") {
    for (let slot = 0; slot < count; slot++) values[slot] = Math.imul(values[slot], values[slot]);
  } else mapNumbers(op, values, count);
}

export function unary(op: UnaryOp, out: Operand, input: Operand): void {
  mapElements(compute, op, out, input);
}
