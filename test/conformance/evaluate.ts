// Runs the expression of a case.
import * as sw from "shapewise";
import { Consumer } from "../support/consumer.js";
import { type Case, cases, type Described } from "./cases.js";

type Inputs = Record<string, sw.AnyTensor>;

export const runnable = cases.filter(({ kind }) => kind === "values");

/** Expressions become functions by way of a module in a temporary folder. */
async function load(): Promise<Record<string, (inputs: Inputs) => sw.AnyTensor>> {
  const project = new Consumer();
  try {
    const entries = runnable.map(
      ({ id, ts, inputs }) => `"${id}": ({ ${Object.keys(inputs).join(", ")} }) => ${ts},`,
    );
    project.write("expressions.mjs", `export default (sw) => ({\n${entries.join("\n")}\n});`);
    return (await import(project.path("expressions.mjs"))).default(sw);
  } finally {
    project.remove();
  }
}

const expressions = await load();

export function evaluate({ id }: Case, inputs: Inputs) {
  return expressions[id](inputs);
}

export function build({ shape, dtype, data = [] }: Described): sw.AnyTensor {
  return sw.tensor(data.map(Number), { dtype }).reshape(shape.map(Number)).detach();
}

/** The same values in column-major order, two elements apart. */
export function buildStrided(described: Described): sw.AnyTensor {
  const reversed = build(described).T;
  return sw
    .stack([sw.zerosLike(reversed), reversed], -1)
    .contiguous()
    .select(-1, 1).T;
}

export function buildInputs({ inputs }: Case, buildOne = build): Inputs {
  return Object.fromEntries(Object.entries(inputs).map(([name, described]) => [name, buildOne(described)]));
}

/** The message with which a case is refused, if it is refused with one of the errors that rules throw. */
export function refusalOf(refused: Case, inputs = buildInputs(refused)) {
  try {
    evaluate(refused, inputs);
  } catch (error) {
    if (error instanceof sw.ShapeError || error instanceof sw.DTypeError) return error.message;
    throw error;
  }
  throw new Error("it was not refused");
}
