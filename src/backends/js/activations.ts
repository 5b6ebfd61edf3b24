import type { Operand } from "../kernels.js";
import { firstBlock } from "./block.js";
import { mapElements } from "./elementwise.js";
import { erf } from "./erf.js";
import type { Activation } from "../network-kernels.js";

/** Each activation is x times a gate that rises from 0 to 1. */
interface Gate {
  readonly level: (x: number) => number;
  readonly slope: (x: number, level: number) => number;
}

const NORMAL_PEAK = 0.3989422804014327;
// (1 + tanh u) / 2 is the sigmoid of 2u, which keeps its precision where tanh nears -1.
const LINEAR_TERM = 4 * NORMAL_PEAK;
const CUBIC_TERM = 0.044715 * LINEAR_TERM;

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

const GATES: Record<Activation, Gate> = {
  gelu: {
    level: (x) => 0.5 + 0.5 * erf(x * Math.SQRT1_2),
    slope: (x) => NORMAL_PEAK * Math.exp(-0.5 * x * x),
  },
  geluTanh: {
    level: (x) => sigmoid(x * (LINEAR_TERM + CUBIC_TERM * x * x)),
    slope: (x, level) => level * (1 - level) * (LINEAR_TERM + 3 * CUBIC_TERM * x * x),
  },
  silu: { level: sigmoid, slope: (_, level) => level * (1 - level) },
};

function applyGate({ level }: Gate, count: number): void {
  const { numbers } = firstBlock;
  for (let slot = 0; slot < count; slot++) numbers[slot] *= level(numbers[slot]);
}

function applySlope(gate: Gate, count: number): void {
  const { numbers } = firstBlock;
  for (let slot = 0; slot < count; slot++) {
    const x = numbers[slot];
    const level = gate.level(x);
    numbers[slot] = level + x * gate.slope(x, level);
  }
}

export function activate(name: Activation, out: Operand, input: Operand): void {
  mapElements(applyGate, GATES[name], out, input);
}

export function activationSlope(name: Activation, out: Operand, input: Operand): void {
  mapElements(applySlope, GATES[name], out, input);
}
