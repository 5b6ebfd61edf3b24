import type { DTypeOr } from "../../types/core/arguments.js";
import type { UnboxDType } from "../../types/core/dtype.js";
import type { DType } from "../../types/dtype.js";
import { showNames, showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";
import { FormatError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import { canonical } from "./cells.js";

/** Spellings of a missing value: one list for every column, or a list for each of some columns. */
export type MissingValues = readonly string[] | { readonly [column: string]: readonly string[] };

/** The options of a method that turns a table into a tensor. */
export interface DTypeOption<Allowed extends DType = DType> {
  /** `"float32"` by default. An integer dtype must hold every value exactly. */
  readonly dtype?: Allowed | undefined;
}

/** The dtype that such options ask for. */
export type ChosenDType<Options, Gate> =
  UnboxDType<DTypeOr<"float32", Options, Gate>> extends infer Element extends DType ? Element : never;

export function isTextList(value: unknown): value is readonly string[] {
  return Array.isArray(value) && Array.from(value).every((item) => typeof item === "string");
}

/** Refuses anything but a whole number of at least `lowest`. */
export function checkCount(operation: string, name: string, value: unknown, lowest: number): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= lowest) return value;
  throw new RangeError(`${operation}: ${name} is a whole number, ${lowest} or more; got ${showValue(value)}`);
}

export function checkColumnNames(operation: string, name: string, value: unknown): string[] {
  if (isTextList(value)) return value.map(canonical);
  throw new TypeError(`${operation}: ${name} is an array of column names; got ${showValue(value)}`);
}

export function firstRepeat(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

/** The caller's spellings for each of `columns`, or undefined where none are given. */
export function missingByColumn(
  operation: string,
  missing: unknown,
  columns: readonly string[],
): (readonly string[] | undefined)[] {
  if (missing === undefined || isTextList(missing)) {
    const spellings = missing?.slice();
    return columns.map(() => spellings);
  }
  const lists = new Map<string, readonly string[]>();
  const entries: [string, unknown][] = isRecord(missing) ? Object.entries(missing) : [["", undefined]];
  for (const [name, list] of entries) {
    if (!isTextList(list)) {
      throw new TypeError(`${operation}: missing is an array of strings, or such arrays by column name`);
    }
    if (!columns.includes(canonical(name))) {
      throw new FormatError(
        `the option missing names ${showText(name)}, but the columns are ${showNames(columns)}`,
      );
    }
    lists.set(canonical(name), list.slice());
  }
  return columns.map((name) => lists.get(name));
}
