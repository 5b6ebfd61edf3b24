// Finds the header among the first rows, below any title.
import { showNames, showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";
import { isUsuallyMissing } from "../missing.js";
import { looksNumeric } from "../numbers.js";
import type { CsvOptions } from "./options.js";
import { commonest, extent, filledCells, type Row } from "./split.js";

export interface Header {
  /** Empty where a column has no name. */
  readonly names: readonly string[];
  /** The number of the first row that may hold data. */
  readonly firstRow: number;
  /** Whether a row that repeats the names cannot be data. */
  readonly isDistinct: boolean;
}

export const ROW_NAMES_HINT = "rowNames: true if each row starts with a name that the header leaves out";

/** How many cells of a row are words above a column of numbers, as a header's are. */
export function wordsOverNumbers(sample: readonly Row[], index: number): number {
  const below = sample.slice(index + 1, index + 21);
  return sample[index].cells.filter((cell, column) => {
    if (isUsuallyMissing(cell) || looksNumeric(cell)) return false;
    const values = below.map(({ cells }) => cells[column] ?? "").filter((value) => !isUsuallyMissing(value));
    return values.filter(looksNumeric).length * 2 > values.length;
  }).length;
}

/** The index of the first row that is no title. */
export function skipTitles(sample: readonly Row[]): number {
  const extents = sample.map(extent);
  const width = Math.max(commonest(extents).value, Math.min(2, Math.max(...extents)));
  const isWide = (index: number): boolean =>
    extents[index] >= width && (width <= 2 || filledCells(sample[index]).length > 1);
  return sample.findIndex((row, index) => {
    if (!isWide(index)) return false;
    // A title as wide as the table is marked by # or set off by a blank row, and a better header follows.
    const next = sample.findIndex((other, at) => at > index && isWide(at) && !other.cells[0].startsWith("#"));
    const isComment = row.cells[0].startsWith("#");
    if (next < 0 || sample[next].cells.some(looksNumeric)) return true;
    if (!isComment && sample[next].number === row.number + next - index) return true;
    const evidence = wordsOverNumbers(sample, next);
    if (evidence === 1 && !isComment && width > 1) throw eitherRow(row, sample[next]);
    return evidence === 0;
  });
}

export function eitherRow(upper: Row, lower: Row, hint = ""): FormatError {
  const show = (row: Row): string => `row ${row.number} (${showNames(filledCells(row))})`;
  const orRowNames = lower.cells.length === upper.cells.length + 1 ? `, or ${ROW_NAMES_HINT}` : "";
  return new FormatError(
    `the header may be ${show(upper)} or ${show(lower)}. Pass the number of rows above it as skipRows${hint}${orRowNames}`,
  );
}

export function findHeader(sample: readonly Row[], { header, skipRows }: CsvOptions): Header {
  if (typeof header === "object") return { names: header, firstRow: (skipRows ?? 0) + 1, isDistinct: false };
  if (sample.length === 0) throw new FormatError("the file has no rows");
  if (header === false) {
    const width = Math.max(...sample.map(({ cells }) => cells.length));
    return { names: Array.from({ length: width }, () => ""), firstRow: sample[0].number, isDistinct: false };
  }
  const index = skipRows === undefined ? Math.max(0, skipTitles(sample)) : 0;
  const row = sample[index];
  const isDistinct = wordsOverNumbers(sample, index) > 0;
  if (!isDistinct) checkDoubts(sample, index, header === true);
  // NumPy writes its header as a comment, and between spaces the mark is a cell too many.
  const isComment =
    row.cells[0] === "#" && extent(row) === commonest(sample.slice(index + 1).map(extent)).value + 1;
  return {
    names: row.cells.slice(isComment && row.line.startsWith("# ") ? 1 : 0),
    firstRow: row.number + 1,
    isDistinct,
  };
}

/** With no word above numbers to mark it, a row is the header only if nothing suggests otherwise. */
function checkDoubts(sample: readonly Row[], index: number, isPromised: boolean): void {
  const row = sample[index];
  const number = row.cells.find(looksNumeric);
  const above = sample
    .slice(0, index)
    .findLast((title) => number !== undefined || filledCells(title).length > 1);
  if (above && !(isPromised && filledCells(above).length === 1)) throw eitherRow(above, row);
  if (number !== undefined && !isPromised) {
    throw new FormatError(
      `row ${row.number}, column ${row.cells.indexOf(number) + 1}: ${showText(number)} looks like data, not a name. ` +
        "Pass header: true if the row is the header, and otherwise header: false or a list of names",
    );
  }
}
