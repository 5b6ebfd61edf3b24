// Collects the rows below the header into columns.
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";
import { type Cells, CellsBuilder } from "../cells.js";
import { type Header, ROW_NAMES_HINT } from "./header.js";
import type { CsvOptions } from "./options.js";
import { type Dialect, extent, filledCells, forEachRow, isBlank, type Row, WHITESPACE } from "./split.js";

export interface Body {
  /** One for each of the header's names. */
  readonly columns: readonly Cells[];
  readonly rowNumbers: Int32Array;
}

/** Each takes twelve bytes, beside its text, once it is read as a number. */
const MAX_CELLS = 200_000_000;

const SUMMARY = /^(grand |sub-?)?(totals?|sum|summe|gesamt|totaal|totale|average|mean):?$/i;
const NOTE = /^(#|\*|(source|notes?|generated|exported)\b)|^\(?\d+ (rows?|records?)\b/i;

export function readBody(text: string, dialect: Dialect, header: Header, options: CsvOptions): Body {
  const { names } = header;
  const builders = names.map(() => new CellsBuilder());
  // A header may end in delimiters that the rows do not have.
  const needed = names.findLastIndex((name) => name !== "") + 1 || names.length;
  const rowNumbers: number[] = [];
  let lastNumber = header.firstRow - 1;

  function add(number: number, cells: readonly string[]): void {
    if (rowNumbers.push(number) * names.length > MAX_CELLS) {
      throw new FormatError(`the table is beyond the limit of ${MAX_CELLS} cells`);
    }
    for (let index = 0; index < builders.length; index++) builders[index].push(cells[index] ?? "");
  }

  function accept(row: Row): void {
    const { number, cells } = row;
    if (number > lastNumber + 1 && options.blankRows !== "skip") {
      if (options.blankRows === "keep") while (++lastNumber < number) add(lastNumber, []);
      else if (names.length === 1) throw blankInOneColumn(lastNumber + 1, names[0]);
    }
    lastNumber = number;
    // Files that were joined end to end repeat their header.
    if (header.isDistinct && names.every((name, index) => name === cells[index])) return;
    if (cells.length < needed && options.shortRows !== "fill") throw tooShort(row, names, needed, dialect);
    if (cells.length > names.length && extent(row) > names.length) throw tooLong(row, names, dialect);
    add(number, cells);
  }

  // The last rows are held back until it is known whether they are the footer.
  const held: Row[] = [];
  const heldCount = options.skipFooter ?? 1;
  forEachRow(text, dialect, (row) => {
    if (row.hasBadQuotes) throw badQuotes(row, names);
    if (row.number >= header.firstRow && !isBlank(row) && held.push(row) > heldCount) {
      accept(held[0]);
      held.shift();
    }
  });
  if (options.skipFooter === undefined && held.length > 0) {
    if (needed > 1 && rowNumbers.length > 0) refuseFooter(held[0], held[0].number > lastNumber + 1);
    accept(held[0]);
  }
  return { columns: builders.map((builder) => builder.finish()), rowNumbers: Int32Array.from(rowNumbers) };
}

function refuseFooter(row: Row, isApart: boolean): void {
  const [first, ...others] = filledCells(row);
  const isAlone = others.length === 0 && row.cells[0] !== "";
  if (!SUMMARY.test(first) && !(isAlone && (isApart || NOTE.test(first)))) return;
  throw new FormatError(
    `row ${row.number}, column ${row.cells.indexOf(first) + 1}: ${showText(first)} may start a footer, not data. ` +
      "Pass the number of rows to drop as skipFooter, or skipFooter: 0 to keep them all",
  );
}

function describePlace(row: Row, names: readonly string[], index: number): string {
  return `row ${row.number}, column ${names[index] ? showText(names[index]) : index + 1}`;
}

function badQuotes(row: Row, names: readonly string[]): FormatError {
  const suspect = row.cells.findIndex((cell) => /["\n]/.test(cell));
  return new FormatError(
    `${describePlace(row, names, suspect < 0 ? row.cells.length - 1 : suspect)}: a quoted cell is not closed, or goes on after ` +
      'its closing quote. A quote inside one is written twice (""). Pass quoting: false if quotes are plain text ' +
      "in this file, or check the option delimiter",
  );
}

function blankInOneColumn(number: number, name: string): FormatError {
  return new FormatError(
    `row ${number}, column ${name ? showText(name) : 1}: with one column, a blank row may be a missing value. ` +
      'Pass blankRows: "keep" if so, and otherwise blankRows: "skip"',
  );
}

function tooShort(row: Row, names: readonly string[], needed: number, dialect: Dialect): FormatError {
  return new FormatError(
    `${describePlace(row, names, row.cells.length)}: the row ends after ${row.cells.length} of ${needed} cells. ` +
      'Pass shortRows: "fill" if the rest are missing values, or skipFooter if it is a note below the table' +
      alignedHint(dialect),
  );
}

function tooLong(row: Row, names: readonly string[], dialect: Dialect): FormatError {
  const held = dialect.delimiter === WHITESPACE ? "a space" : showText(dialect.delimiter);
  const orRowNames = extent(row) === names.length + 1 ? `. Pass ${ROW_NAMES_HINT}` : "";
  return new FormatError(
    `${describePlace(row, names, names.length)}: the row has ${extent(row)} cells, but the header has ${names.length}. ` +
      `Put quotes around a cell that holds ${held}, or check the options delimiter and skipRows` +
      orRowNames +
      alignedHint(dialect),
  );
}

function alignedHint({ delimiter }: Dialect): string {
  return delimiter === " " ? `. For aligned columns, pass delimiter: "${WHITESPACE}"` : "";
}
