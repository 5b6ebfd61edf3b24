// The cases that generator/generate.py wrote. Set CONFORMANCE_CASES to a folder to run those of another seed.
import fs from "node:fs";
import path from "node:path";
import type { DType } from "shapewise";

/** The groups whose types are checked too. */
const TYPED_GROUPS = ["core", "symbols", "ops", "nn", "math", "linalg", "net"];

export interface Described {
  /** In a generic case, "B" and "T" are type parameters. */
  shape: (number | string)[];
  dtype: DType;
  /** Row-major. NaN, the infinities, -0 and integers beyond 2^53 are strings. */
  data?: (number | string)[];
  /** In a "digest" case, these stand for the data of an input and of the result: see waves.ts. */
  wave?: string;
  below?: number;
  digest?: number[];
}

export interface Case {
  /** The family, a slash and a number. */
  id: string;
  /** Only "values" cases have data. */
  kind: "values" | "digest" | "large" | "generic";
  /** An expression over the inputs, with the library as `sw`, `linalg` and `fft`. */
  ts: string;
  inputs: Record<string, Described>;
  /** Absent if the expression must be refused, or gives `text`. */
  expect?: Described;
  /** Where the result is `{ values, indices }`, `expect` has the values. */
  indices?: Described;
  text?: string;
  /** For `manualSeed`, before the expression. */
  seed?: number;
  /** What `randint(10 ** 6, [])` then gives after it. */
  next?: number;
  /** The sizes of the result depend on values that its type cannot see. */
  inexact?: true;
  /** For each input, the gradient of sum(result * [cos 0, cos 1, …]). */
  grads?: Record<string, (number | string)[]>;
  /** In a "digest" case, each input that has no gradient, as it is afterwards. */
  after?: Record<string, number[]>;
}

const folder = process.env.CONFORMANCE_CASES ?? path.join(import.meta.dirname, "cases");

export function readGroup(group: string): Case[] {
  return fs
    .readFileSync(path.join(folder, `${group}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const cases: Case[] = TYPED_GROUPS.flatMap(readGroup);

export const familyOf = ({ id }: Case) => id.split("/")[0];

/** Each family's name and its cases, for `describe.each`. */
export function byFamily(all: Case[]): [string, Case[]][] {
  return [...new Set(all.map(familyOf))].map((name) => [name, all.filter((one) => familyOf(one) === name)]);
}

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
