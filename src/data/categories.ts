import { showText } from "../core/quote.js";
import { showValue } from "../core/show.js";
import { canonical } from "./cells.js";
import type { Column } from "./column.js";
import { firstRepeat } from "./options.js";

/** A category as a caller lists it. It is matched by its text, so `3` matches the cell `3` but not `3.0`. */
export type Category = string | number | boolean;

/** The categories in some rows: sorted by value if all are numbers, and otherwise by UTF-16 code unit. */
export function learnCategories(operation: string, column: Column, positions: Int32Array): string[] {
  const { texts, codes } = column.dictionary(operation);
  const isJudged = new Uint8Array(texts.length);
  const seen: string[] = [];
  for (const row of positions) {
    if (isJudged[codes[row]]) continue;
    isJudged[codes[row]] = 1;
    if (!column.isGap(operation, row)) seen.push(texts[codes[row]]);
  }
  seen.sort();
  const areNumbers = seen.every((text) => /^-?\d+(\.\d+)?$/.test(text));
  return areNumbers ? seen.sort((left, right) => Number(left) - Number(right)) : seen;
}

/** For each row, the index of its text among `categories`, or -1. A known category is never taken as missing. */
export function encodeCategories(
  column: Column,
  positions: Int32Array,
  categories: readonly string[],
): Int32Array {
  const { texts, codes } = column.dictionary("transform");
  const indexOf = new Map(categories.map((text, index) => [text, index]));
  const indices = Int32Array.from(texts, (text) => indexOf.get(text) ?? -1);
  return positions.map((row) => indices[codes[row]]);
}

/** A caller's list of categories, as text. */
export function checkCategories(operation: string, column: string, list: unknown): string[] {
  const what = `${operation}: the categories of ${showText(column)}`;
  if (!Array.isArray(list)) throw new TypeError(`${what} are an array; got ${showValue(list)}`);
  const texts = Array.from(list, (item: unknown) => {
    const isPlain = typeof item === "string" || typeof item === "number" || typeof item === "boolean";
    const text = isPlain ? canonical(String(item).trim()) : "";
    if (text !== "") return text;
    throw new TypeError(`${what} are numbers, booleans or text that is not empty; got ${showValue(item)}`);
  });
  const repeated = firstRepeat(texts);
  if (repeated !== undefined) throw new TypeError(`${what} list ${showText(repeated)} twice`);
  return texts;
}
