// Runs the expression of a case.
import * as sw from "shapewise";
import * as fft from "shapewise/fft";
import * as linalg from "shapewise/linalg";
import { Consumer } from "../support/consumer.js";
import type { Case, Described } from "./cases.js";

export type Inputs = Record<string, sw.AnyTensor>;
export type Evaluate = (evaluated: Case, inputs: Inputs) => any;

/** Expressions become functions by way of a module in a temporary folder. They can use `helpers` beside `sw`. */
export async function compile(all: Case[], helpers = {}): Promise<Evaluate> {
  const project = new Consumer();
  try {
    const names = { sw, linalg, fft, ...helpers };
    const lines = all.map(({ ts, inputs }) => `({ ${Object.keys(inputs)} }) => ${ts},`);
    project.write(
      "expressions.mjs",
      `export default ({ ${Object.keys(names)} }) => [\n${lines.join("\n")}\n];`,
    );
    const functions = (await import(project.path("expressions.mjs"))).default(names);
    const functionOf = new Map<Case, any>(all.map((one, index) => [one, functions[index]]));
    return (evaluated, inputs) => {
      if (evaluated.seed !== undefined) sw.manualSeed(evaluated.seed);
      return functionOf.get(evaluated)(inputs);
    };
  } finally {
    project.remove();
  }
}

export function build({ shape, dtype, data = [] }: Described): sw.AnyTensor {
  const values = dtype === "int64" ? BigInt64Array.from(data, BigInt) : Float64Array.from(data, Number);
  return sw.tensor(values, { shape: shape.map(Number) }).to(dtype);
}

/** The same values, laid out in different ways. */
export const LAYOUTS: Record<string, (x: sw.AnyTensor) => sw.AnyTensor> = {
  contiguous: (x) => x,
  "column-major": (x) => x.T.contiguous().T,
  // Column-major, two elements apart.
  strided: (x) =>
    sw
      .stack([sw.zerosLike(x.T), x.T], -1)
      .contiguous()
      .select(-1, 1).T,
  reversed: (x) =>
    x
      .flip([...x.shape.keys()])
      .clone()
      .flip([...x.shape.keys()]),
};

export function buildInputs({ inputs }: Case, layout = "contiguous"): Inputs {
  const entries = Object.entries(inputs).map(([name, described]) => [
    name,
    LAYOUTS[layout](build(described)),
  ]);
  return Object.fromEntries(entries);
}

/** The error with which a case is refused, if it is one of those that rules throw. */
export function refusalOf(evaluate: Evaluate, refused: Case, inputs: Inputs): Error {
  try {
    evaluate(refused, inputs);
  } catch (error) {
    if (error instanceof sw.ShapeError || error instanceof sw.DTypeError) return error;
    throw error;
  }
  throw new Error("it was not refused");
}
