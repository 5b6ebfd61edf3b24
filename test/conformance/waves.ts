// The inputs and digests of large cases. generator/waves.py has the same formulas.
import * as sw from "shapewise";
import { expect } from "vitest";
import type { Case } from "./cases.js";
import type { Inputs } from "./evaluate.js";

const TOLERANCES = { float32: 5e-5, float64: 1e-9 };
const FORMULAS = {
  plain: (values) => values,
  signed: (values) => values.mul(2),
  positive: (values) => values.mul(0.45).add(0.5),
  coarse: (values) => values.mul(2).round(),
  huge: (values) => values.mul(200),
  mask: (values) => values.gt(-0.3),
  indices: (values, below) => values.add(1).div(2).mul(below).to("int64"),
};

export function wave(shape, phase) {
  const values = new Float64Array(shape.reduce((count, size) => count * size, 1));
  for (let at = 0; at < values.length; at++) values[at] = Math.sin(((at * at) % 1009) + 0.37 * at + phase);
  return sw.tensor(values, { shape });
}

/** The inputs of a case, with its floats in `dtype`. */
export function waveInputs({ inputs, grads = {} }: Case, dtype, arrange = (x) => x): Inputs {
  const entries = Object.entries(inputs).map(([name, { shape, wave: formula, below }], position) => {
    const made = FORMULAS[formula!](wave(shape, position), below);
    const arranged = arrange(made.dtype === "float64" ? made.to(dtype) : made).detach();
    return [name, name in grads ? arranged.requiresGrad_() : arranged];
  });
  return Object.fromEntries(entries);
}

export function expectDigest(tensor, expected, dtype, label) {
  const flat = tensor.detach().flatten().to("float64");
  const mixed = flat.dot(wave(flat.shape, 0.5)).item() / Math.sqrt(flat.numel || 1);
  const digest = [...flat.slice(`::${Math.floor(flat.numel / 5) + 1}`).toArray(), mixed];
  const tolerance = TOLERANCES[dtype] * Math.max(1, ...expected.map(Math.abs));
  const near = digest.map((value, at) =>
    Math.abs(value - expected[at]) <= tolerance ? expected[at] : value,
  );
  expect.soft(near, label).toEqual(expected);
}
