// Finds the header among the first rows, below any title.
import { showNames, showText } from "../../io/quote.js";
import { FormatError } from "../../shape/errors.js";
import { isUsuallyMissing } from "../missing.js";
import { looksNumeric } from "../numbers.js";
import type { CsvOptions } from "./options.js";
import { commonest, type Row } from "./split.js";

export interface Header {
  /** Empty where a column has no name. */
  readonly names: readonly string[];
  /** The number of the first row that may hold data. */
  readonly firstRow: number;
  /** Whether a row that repeats the names cannot be data. */
  readonly isDistinct: boolean;
}

/** The number of cells up to the last that holds something. */
export function extent({ cells }: Row): number {
  return cells.findLastIndex((cell) => cell !== "") + 1;
}

export function filledCells({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== "");
}

/** Whether a row has a word above a column of numbers, as a header does. */
function standsOut(sample: readonly Row[], index: number): boolean {
  return sample[index].cells.some((cell, column) => {
    if (isUsuallyMissing(cell) || looksNumeric(cell)) return false;
    const below = sample.slice(index + 1, index + 21).map(({ cells }) => cells[column] ?? "");
    const values = below.filter((value) => !isUsuallyMissing(value));
    return values.filter(looksNumeric).length * 2 > values.length;
  });
}

/** The index of the first row that is no title. */
function skipTitles(sample: readonly Row[]): number {
  const extents = sample.map(extent);
  const width = Math.max(commonest(extents).value, Math.min(2, Math.max(...extents)));
  return sample.findIndex((row, index) => {
    if (extents[index] < width || (width > 2 && filledCells(row).length === 1)) return false;
    // A title with as many commas as the table shows by what follows it.
    const next = sample[index + 1];
    if (!next || !(next.number > row.number + 1 || row.cells[0].startsWith("#"))) return true;
    return next.cells.some(looksNumeric) || !sample.some((_, at) => at > index && at < index + 5 && standsOut(sample, at));
  });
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
  const isDistinct = standsOut(sample, index);
  if (!isDistinct) checkDoubts(sample, index, header === true);
  return { names: row.cells, firstRow: row.number + 1, isDistinct };
}

/** With no word above numbers to mark it, a row is the header only if nothing suggests otherwise. */
function checkDoubts(sample: readonly Row[], index: number, isPromised: boolean): void {
  const row = sample[index];
  const number = row.cells.find(looksNumeric);
  const above = sample.slice(0, index).findLast((title) => number !== undefined || filledCells(title).length > 1);
  if (above && !(isPromised && filledCells(above).length === 1)) {
    const isOneColumn = filledCells(above).length === 1 && number !== undefined;
    throw new FormatError(
      `the header may be row ${above.number} (${showNames(filledCells(above))}) or row ${row.number} (${showNames(filledCells(row))}). ` +
        `Pass the number of rows above it as skipRows${isOneColumn ? ', or delimiter: ";" for one column with decimal commas' : ""}`,
    );
  }
  if (number !== undefined && !isPromised) {
    throw new FormatError(
      `row ${row.number}, column ${row.cells.indexOf(number) + 1}: ${showText(number)} looks like data, not a name. ` +
        "Pass header: true if the row is the header, and otherwise header: false or a list of names",
    );
  }
}
