// GELU and SiLU are each x times a gate that rises from 0 to 1.
import { errorFunction } from "./erf.js";

interface Gate {
  readonly level: (x: number) => number;
  readonly rise: (x: number, level: number) => number;
}

export const NORMAL_PEAK = 0.3989422804014327;
// (1 + tanh u) / 2 is the sigmoid of 2u, which keeps its precision where tanh nears -1.
export const GELU_LINEAR_TERM: number = 4 * NORMAL_PEAK;
export const GELU_CUBIC_TERM: number = 0.044715 * GELU_LINEAR_TERM;

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

export const GELU_GATE: Gate = {
  level: (x) => 0.5 + 0.5 * errorFunction(x * Math.SQRT1_2),
  rise: (x) => NORMAL_PEAK * Math.exp(-0.5 * x * x),
};

export const GELU_TANH_GATE: Gate = {
  level: (x) => logistic(x * (GELU_LINEAR_TERM + GELU_CUBIC_TERM * x * x)),
  rise: (x, level) => level * (1 - level) * (GELU_LINEAR_TERM + 3 * GELU_CUBIC_TERM * x * x),
};

export const SILU_GATE: Gate = { level: logistic, rise: (_, level) => level * (1 - level) };

/** The derivative of x times the gate. */
export function gateSlope(gate: Gate, x: number): number {
  const level = gate.level(x);
  return level + x * gate.rise(x, level);
}
