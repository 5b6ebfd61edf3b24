// From text to rows of cells, with papaparse.
import Papa from "papaparse";
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";

/** A row as a spreadsheet would show it. Rows are numbered from 1, blank ones and titles included. */
export interface Row {
  readonly number: number;
  readonly cells: string[];
  readonly hasBadQuotes: boolean;
}

const DELIMITERS = [",", ";", "\t", "|"];
/** How many lines the layout of a file is judged from. */
const SAMPLE_LINES = 200;
const STRAY_PENALTY = 5;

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
export function forEachRow(text: string, delimiter: string, visit: (row: Row) => void): void {
  let number = 0;
  Papa.parse<string[]>(unpadQuotes(text, delimiter), {
    delimiter,
    newline: "\n",
    // The fast mode holds every line of the file at once.
    fastMode: false,
    step({ data: cells, errors }) {
      for (let index = 0; index < cells.length; index++) cells[index] = cells[index].trim();
      visit({ number: ++number, cells, hasBadQuotes: errors.length > 0 });
    },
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

/** The first rows that are not blank, after `skipRows`. */
export function sampleRows(text: string, delimiter: string, skipRows: number): Row[] {
  // Only the start is parsed: with a wrong delimiter, one quoted cell can run on through the whole file.
  const filledLine = /[^\s,;|"][^\n]*\n?/g;
  let end = 0;
  for (let lines = 0; lines < skipRows + SAMPLE_LINES; lines++) {
    end = filledLine.test(text) ? filledLine.lastIndex : text.length;
    if (end === text.length) break;
  }
  const rows: Row[] = [];
  forEachRow(text.slice(0, end), delimiter, (row) => {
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

/**
 * The delimiter that splits the most rows into the same number of cells. papaparse's own guess looks at ten
 * rows, and is misled by titles and decimal commas.
 */
export function findDelimiter(text: string, skipRows: number): string {
  const trials = DELIMITERS.filter((delimiter) => text.includes(delimiter)).map((delimiter) => {
    const rows = sampleRows(text, delimiter, skipRows);
    const split = rows.filter((row) => row.cells.length > 1 && !row.hasBadQuotes);
    const { value, count } = commonest(split.map((row) => row.cells.length));
    // A cell that still holds another delimiter has probably been cut in the wrong places.
    const others = DELIMITERS.filter((other) => other !== "," && other !== delimiter);
    const isClean = !split.some((row) =>
      row.cells.some((cell) => others.some((other) => cell.includes(other))),
    );
    // Unsplit rows above and below a table are titles and notes, but one in its midst speaks against it.
    const [from, to] = [split[0]?.number, split.at(-1)?.number ?? 0];
    const strays = rows.filter(
      (row) => row.cells.length === 1 && row.number > from && row.number < to,
    ).length;
    const agreement = count === 0 ? 0 : Math.max(1, count + split.length - STRAY_PENALTY * strays);
    const first = split.find((row) => row.cells.length === value);
    return { delimiter, first, score: agreement + (isClean && count > 0 ? 0.5 : 0) };
  });
  const [best, second] = trials.sort((left, right) => right.score - left.score);
  if (!best?.first) return ",";
  if (second && best.score === second.score) {
    const [one, other] = [showText(best.delimiter), showText(second.delimiter)];
    throw new FormatError(
      `row ${best.first.number}: the cells may be separated by ${one} or by ${other}. Pass one as the option delimiter`,
    );
  }
  return best.delimiter;
}
