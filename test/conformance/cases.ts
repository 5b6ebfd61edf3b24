// The cases that generator/generate.py wrote. Set CONFORMANCE_CASES to a folder to run those of another seed.
import fs from "node:fs";
import path from "node:path";
import type { DType } from "shapewise";

/** One file of cases each. */
const GROUPS = ["core", "symbols", "ops", "nn"];

export interface Described {
  /** In a generic case, "B" and "T" are type parameters. */
  shape: (number | string)[];
  dtype: DType;
  /** Row-major. NaN and the infinities are strings. */
  data?: (number | string)[];
}

export interface Case {
  /** The family, a slash and a number. */
  id: string;
  /** Only "values" cases have data. */
  kind: "values" | "large" | "generic";
  /** An expression over the inputs, with the library as `sw`. */
  ts: string;
  inputs: Record<string, Described>;
  /** Absent if the expression must be refused. */
  expect?: Described;
  /** The sizes of the result depend on values that its type cannot see. */
  inexact?: true;
  /** For each input, the gradient of sum(result * [cos 0, cos 1, …]). */
  grads?: Record<string, number[]>;
}

const folder = process.env.CONFORMANCE_CASES ?? path.join(import.meta.dirname, "cases");

export const cases: Case[] = GROUPS.flatMap((group) =>
  fs
    .readFileSync(path.join(folder, `${group}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);

export function showSizes(sizes: Described["shape"]) {
  return `[${sizes.join(", ")}]`;
}

/** One line that is enough to reproduce a failure. */
export function report({ id, ts, inputs }: Case, problem: unknown) {
  const given = Object.entries(inputs).map(
    ([name, { shape, dtype }]) => `${name}: ${showSizes(shape)} ${dtype}`,
  );
  return `${id} ${ts} (${given.join(", ")}): ${String(problem)}`;
}
