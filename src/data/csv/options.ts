import { LOAD_OPTIONS, type LoadOptions } from "../../io/bytes/source.js";
import { checkOptions, readChoice, readFlag } from "../../ops/arguments.js";
import { showValue } from "../../core/show.js";
import type { DecimalMark } from "../numbers.js";
import { checkCount, isTextList, type MissingValues } from "../options.js";
import { WHITESPACE } from "./split.js";

/** How to read CSV text. Each is needed only where a file is ambiguous, and the error then names it. */
export interface CsvOptions {
  /** One character, or `"whitespace"` for runs of spaces and tabs. By default comma, semicolon, tab or `|`. */
  readonly delimiter?: string | undefined;
  /** `false` takes quotes as plain text. By default a cell that starts with `"` ends at its closing quote. */
  readonly quoting?: boolean | undefined;
  /** The mark before a fraction; the other may set off thousands. By default, what the cells show. */
  readonly decimal?: DecimalMark | undefined;
  /** Whether the first row names the columns. Without one they are `column 1` and so on, or as listed. */
  readonly header?: boolean | readonly string[] | undefined;
  /** Whether the header leaves out a first column of row names, as R's does. They become `column 1`. */
  readonly rowNames?: boolean | undefined;
  /** The number of rows above the table, blank ones included. By default a title is found and skipped. */
  readonly skipRows?: number | undefined;
  /** The number of rows to drop from the end, such as totals and notes, not counting blank ones. */
  readonly skipFooter?: number | undefined;
  /** Replaces the usual spellings of a missing value, everywhere or by column. An empty cell always is one. */
  readonly missing?: MissingValues | undefined;
  /** `"fill"` takes the cells that a row lacks at its end as missing. By default such a row is an error. */
  readonly shortRows?: "fill" | "error" | undefined;
  /** `"keep"` takes a blank row inside the table as a row of missing values. By default it is skipped. */
  readonly blankRows?: "skip" | "keep" | undefined;
}

/** Options for `readCsv`. */
export interface ReadCsvOptions extends CsvOptions, LoadOptions {
  /** A `TextDecoder` label, for a file that is not UTF-8, UTF-16 or Windows-1252. A byte order mark wins. */
  readonly encoding?: string | undefined;
}

export const CSV_OPTIONS: readonly string[] = [
  "delimiter",
  "quoting",
  "decimal",
  "header",
  "rowNames",
  "skipRows",
  "skipFooter",
  "missing",
  "shortRows",
  "blankRows",
];

export const READ_CSV_OPTIONS: readonly string[] = [...CSV_OPTIONS, "encoding", ...LOAD_OPTIONS];

export function checkCsvOptions(operation: string, options: ReadCsvOptions, known: readonly string[]): void {
  checkOptions(operation, options, known);
  const { delimiter, header, encoding } = options;
  const isCharacter = typeof delimiter === "string" && /^[^"\r\n\uFEFF]$/.test(delimiter);
  if (delimiter !== undefined && delimiter !== WHITESPACE && !isCharacter) {
    throw new TypeError(
      `${operation}: delimiter is one character, such as ";" or "\\t", or "${WHITESPACE}"; got ${showValue(delimiter)}`,
    );
  }
  if (header !== undefined && typeof header !== "boolean" && !isTextList(header)) {
    throw new TypeError(`${operation}: header is true, false or an array of names; got ${showValue(header)}`);
  }
  readFlag(operation, "quoting", options.quoting);
  readFlag(operation, "rowNames", options.rowNames);
  readChoice(operation, "decimal", options.decimal, [".", ","]);
  readChoice(operation, "shortRows", options.shortRows, ["fill", "error"]);
  readChoice(operation, "blankRows", options.blankRows, ["skip", "keep"]);
  checkCount(operation, "skipRows", options.skipRows ?? 0, 0);
  checkCount(operation, "skipFooter", options.skipFooter ?? 0, 0);
  try {
    new TextDecoder(encoding);
  } catch {
    throw new TypeError(
      `${operation}: encoding is a TextDecoder label, such as "shift_jis"; got ${showValue(encoding)}`,
    );
  }
}
