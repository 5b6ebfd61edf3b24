// From text to rows of cells, with papaparse.
import Papa from "papaparse";
import { FormatError } from "../../core/errors.js";

/** A row as a spreadsheet would show it. Rows are numbered from 1, blank ones and titles included. */
export interface Row {
  readonly number: number;
  readonly cells: string[];
  /** The row before it was split, quotes and all. */
  readonly line: string;
  readonly hasBadQuotes: boolean;
}

/** How a file sets off its cells. */
export interface Dialect {
  /** One character, or `WHITESPACE`. */
  readonly delimiter: string;
  readonly quoting: boolean;
}

/** The delimiter of aligned columns: any run of spaces and tabs. */
export const WHITESPACE = "whitespace";

/** How many lines the layout of a file is judged from. */
const SAMPLE_LINES = 200;

/** The text with one kind of line ending, and the delimiter that a first line such as `sep=;` declares. */
export function tidy(given: string): { text: string; declared: string | undefined } {
  if (given.includes("\0"))
    throw new FormatError("this is not text: it holds NUL characters. Check the option encoding");
  // Old programs end a file with Ctrl-Z, and Python on Windows can end lines with \r\r\n.
  const text = given
    .slice(given.startsWith("\uFEFF") ? 1 : 0, given.endsWith("\x1a") ? -1 : undefined)
    .replace(/\r(?:\r?\n)?/g, "\n");
  const declaration = /^"?sep=(.)"? *(?=\n)/i.exec(text);
  return { text: text.slice(declaration?.[0].length ?? 0), declared: declaration?.[1] };
}

/** Calls `visit` with each row, its cells trimmed. */
export function forEachRow(given: string, { delimiter, quoting }: Dialect, visit: (row: Row) => void): void {
  const isAligned = delimiter === WHITESPACE;
  const text = isAligned ? singleSpaced(given, quoting) : quoting ? unpadQuotes(given, delimiter) : given;
  let [number, start] = [0, 0];
  Papa.parse<string[]>(text, {
    delimiter: isAligned ? " " : delimiter,
    newline: "\n",
    // `tidy` has refused any text that holds a NUL.
    quoteChar: quoting ? '"' : "\0",
    // The fast mode holds every line of the file at once.
    fastMode: false,
    step({ data: cells, errors, meta }) {
      for (let index = 0; index < cells.length; index++) cells[index] = cells[index].trim();
      const line = text.slice(start, meta.cursor);
      start = meta.cursor;
      visit({ number: ++number, cells, line, hasBadQuotes: errors.length > 0 });
    },
  });
}

/** The text with one space between its cells, and none at either end of a line. */
function singleSpaced(text: string, quoting: boolean): string {
  const quotedOrGap = quoting ? /(?<![^ \t\n])(?:"[^"]*")+|[ \t]+/g : /[ \t]+/g;
  const isLineEnd = (at: number): boolean => (text[at] ?? "\n") === "\n";
  return text.replace(quotedOrGap, (found: string, at: number) => {
    if (found.startsWith('"')) return found;
    return isLineEnd(at - 1) || isLineEnd(at + found.length) ? "" : " ";
  });
}

/** papaparse takes the quotes of a padded cell, as in `1, "a, b"`, for part of its text. */
function unpadQuotes(text: string, delimiter: string): string {
  if (!text.includes('"')) return text;
  const ended = text.endsWith("\n") ? text : `${text}\n`;
  const before = `^|[\\n\\u{${delimiter.charCodeAt(0).toString(16)}}]`;
  const padding = `[${[" ", "\t", "\u00a0"].filter((space) => space !== delimiter).join("")}]`;
  if (!new RegExp(`(?:${before})${padding}+"`, "u").test(ended)) return ended;
  // Every quoted cell is matched, padded or not, so that nothing inside one is changed.
  return ended.replace(new RegExp(`(${before})${padding}*((?:"[^"]*")+)`, "gu"), "$1$2");
}

export function isBlank({ cells }: Row): boolean {
  return cells.every((cell) => cell === "");
}

/** The number of cells up to the last that holds something. */
export function extent({ cells }: Row): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

export function filledCells({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== "");
}

/** The first rows that are not blank, after `skipRows`. */
export function sampleRows(text: string, dialect: Dialect, skipRows: number): Row[] {
  // Only the start is parsed: with a wrong delimiter, one quoted cell can run on through the whole file.
  const filledLine = /[^\s,;|"][^\n]*\n?/g;
  let end = 0;
  for (let lines = 0; lines < skipRows + SAMPLE_LINES; lines++) {
    end = filledLine.test(text) ? filledLine.lastIndex : text.length;
    if (end === text.length) break;
  }
  const rows: Row[] = [];
  forEachRow(text.slice(0, end), dialect, (row) => {
    if (row.number > skipRows && !isBlank(row)) rows.push(row);
  });
  return rows;
}

/** The commonest of some numbers (the larger, if two are as common), and how often it occurs. */
export function commonest(values: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value, count] = [...counts].sort((left, right) => right[1] - left[1] || right[0] - left[0])[0] ?? [
    0, 0,
  ];
  return { value, count };
}
