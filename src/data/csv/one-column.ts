// A file of one column has no delimiter, so its cells may hold one unquoted: `x|y` is a list, and `5 120` a number.
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";
import { isUsuallyMissing } from "../missing.js";
import { looksNumeric } from "../numbers.js";
import { eitherRow, skipTitles, wordsOverNumbers } from "./header.js";
import type { CsvOptions } from "./options.js";
import { headerBesideRowNames } from "./row-names.js";
import { commonest, extent, type Row, WHITESPACE } from "./split.js";

/** Whether a first row that `delimiter` leaves whole names the only column, or is a title above several. */
export function isOneColumn(rows: readonly Row[], delimiter: string, options: CsvOptions): boolean {
  const { header = true } = options;
  if (header !== true || options.rowNames || rows.some((row) => row.hasBadQuotes)) return false;
  if (rows.every((row) => extent(row) <= 1) || rows[0].cells.length > 1) return false;
  if (headerBesideRowNames(rows, delimiter, options)) return false;
  const index = skipTitles(rows);
  if (index <= 0 || isMarkedAsHeader(rows, index)) return false;

  const verdict = judgeUnmarked(rows, index, delimiter, options);
  if (verdict !== "either") return verdict === "one column";
  throw eitherRow(rows[0], rows[index], `, or delimiter: "${delimiter === "," ? ";" : ","}" for one column`);
}

/** What a file is when nothing marks the row at `index`, the first that is fully split, as its header. */
function judgeUnmarked(
  rows: readonly Row[],
  index: number,
  delimiter: string,
  { header, skipRows, skipFooter = 0, shortRows }: CsvOptions,
): "one column" | "table" | "either" {
  const { cells, line } = rows[index];
  const isPromised = header === true || skipRows !== undefined;
  if (shortRows !== "fill" && isRarelySplit(rows, skipFooter))
    return delimiter === "," ? "either" : "one column";
  if (cells.some(looksNumeric)) {
    if (delimiter === "|" && isPromised) return "one column";
    // Such as "name,2024,2025", where the caller has said that numbers may be names.
    return header === true && !looksNumeric(cells[0]) ? "table" : "either";
  }
  // One column would have a tab or a comma only inside quotes, and quotes only around a whole line.
  const table = rows.slice(index).filter((row) => row.cells.length > 1);
  const signOfTable = delimiter === "," ? /(^|,) *"/ : /[\t,]|(^|[;|]) *"/;
  if (table.some((row) => signOfTable.test(row.line))) return "table";
  if (delimiter === ",") return line.includes(", ") ? "either" : "table";
  return delimiter === "|" || isPromised ? "one column" : "either";
}

/** Whether a row is right below a comment or a blank row, starts with an unnamed column, or is above numbers. */
function isMarkedAsHeader(rows: readonly Row[], index: number): boolean {
  const [above, row] = rows.slice(index - 1);
  const isApart = row.number > above.number + 1 || above.cells[0].startsWith("#");
  return isApart || row.cells[0] === "" || wordsOverNumbers(rows, index) > 0;
}

function isRarelySplit(rows: readonly Row[], skipFooter: number): boolean {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  const table = rows.slice(first, rows.length - skipFooter);
  const splitCount = table.filter(({ cells }) => cells.length > 1).length;
  return splitCount * 2 <= table.length || (splitCount === 1 && first > 1);
}

/** Refuses a file that would be read as one column, but whose words line up as a table with numbers in it. */
export function refuseSpaced(rowsOfWords: readonly Row[], { header }: CsvOptions): void {
  if (typeof header === "object" && header.length === 1) return;
  const rows = rowsOfWords.filter(({ cells }) => !cells[0].startsWith("#"));
  const width = commonest(rows.map(extent)).value;
  const first = rows.findIndex((row) => extent(row) === width);
  // One whole number among them, as in "1 234" above "980", shows that the spaces set off thousands.
  if (width < 2 || rows.slice(first).some((row) => extent(row) === 1 && looksNumeric(row.cells[0]))) return;
  const table = rows.filter((row) => extent(row) === width);
  const top = table.findIndex(({ cells }) => cells.some(looksNumeric));
  if (top < 0 || table.length * 2 <= rows.length - first) return;
  const data = table.slice(top);
  const above = rows[rows.indexOf(data[0]) - 1];
  if (!areColumns(data, width, above ? extent(above) : width)) return;
  throw new FormatError(
    `row ${data[0].number}: ${showText(data[0].line.trim())} may be one cell, or ${width} with spaces between them. ` +
      `Pass delimiter: "${WHITESPACE}" for ${width} columns, or delimiter: "," for one`,
  );
}

/** Whether rows of `width` words, below a row of `nameCount`, may be as many columns. */
function areColumns(data: readonly Row[], width: number, nameCount: number): boolean {
  const numeric = Array.from({ length: width }, (_, column) => isNumericColumn(data, column));
  if (nameCount === 1) return false;
  if (nameCount === width) return numeric.includes(true);
  // The first column would hold row names.
  if (nameCount === width - 1) return numeric.includes(true, 1);
  // The row above would be a title, or names with spaces in them.
  return numeric.filter(Boolean).length > 1 && !data.every(({ line }) => looksNumeric(line.trim()));
}

function isNumericColumn(rows: readonly Row[], column: number): boolean {
  const values = rows.map(({ cells }) => cells[column]).filter((cell) => !isUsuallyMissing(cell));
  return values.filter(looksNumeric).length * 2 > values.length;
}
