// A column keeps its text, and is read as numbers or as categories only when it is used as one of them. So
// "007" stays a category, and a column that is never used cannot be an obstacle.
import { showText } from "../core/quote.js";
import { FormatError } from "../core/errors.js";
import { canonical, type Cells, cellAt } from "./cells.js";
import { couldBeCategory, isUsuallyMissing } from "./missing.js";
import { type DecimalMark, looksNumeric, markShownBy, normalizeNumber, parsePlain } from "./numbers.js";

/** What the columns of one table share. */
export interface Origin {
  readonly kind: "csv" | "records";
  readonly columns: readonly Column[];
  /** The decimal mark, if the caller has said. */
  readonly decimal: DecimalMark | undefined;
  /** The mark that goes with the delimiter: a point with commas, and a comma with semicolons. */
  readonly usualMark: DecimalMark | undefined;
  /** Whether any column of numbers proves a decimal point, and a decimal comma. Found when first needed. */
  marksSeen?: readonly [point: boolean, comma: boolean];
  /** How messages name a row. */
  nameRow(row: number): string;
}

/** The distinct texts of a column, and which of them each row has. */
export interface Dictionary {
  readonly texts: readonly string[];
  readonly codes: Int32Array;
}

/** The first row, if any, of each kind of cell. */
type Survey = Partial<Record<ReturnType<typeof markShownBy>, number>>;

/** How many rows show what kind of values a column has. */
const SAMPLE_ROWS = 1000;

/** A Map holds little more. */
const MAX_DISTINCT = 16_000_000;

export class Column {
  private numbersRead: Float64Array | undefined;
  private dictionaryRead: Dictionary | undefined;
  private surveyMade: Survey | undefined;
  private markFound: DecimalMark | undefined;
  private readonly settledSpellings = new Set<string>([""]);

  constructor(
    readonly name: string,
    readonly cells: Cells,
    /** The caller's spellings of a missing value, in place of the usual ones. */
    private readonly missing: readonly string[] | undefined,
    readonly origin: Origin,
  ) {}

  isMissing(cell: string): boolean {
    return this.missing ? cell === "" || this.missing.includes(cell) : isUsuallyMissing(cell);
  }

  fault(operation: string, row: number, problem: string): FormatError {
    return new FormatError(
      `${operation}: ${this.origin.nameRow(row)}, column ${showText(this.name)}: ${problem}`,
    );
  }

  /** The value of each row, with NaN where it is missing. */
  numbers(operation: string): Float64Array {
    if (this.numbersRead) return this.numbersRead;
    const { text, ends } = this.cells;
    const mark = this.decimalMark(operation).charCodeAt(0);
    // A caller's spelling may itself be a number, such as -999.
    const hasSentinels = this.missing?.some(looksNumeric) ?? false;
    const values = new Float64Array(ends.length);
    for (let row = 0, start = 0; row < ends.length; start = ends[row++]) {
      const value = parsePlain(text, start, ends[row], mark);
      if (Number.isNaN(value)) values[row] = Number(this.numberText(operation, row));
      else values[row] = hasSentinels && this.isMissing(cellAt(this.cells, row)) ? NaN : value;
    }
    return (this.numbersRead = values);
  }

  /** One cell as JavaScript would write its number. */
  numberText(operation: string, row: number): string {
    const cell = cellAt(this.cells, row);
    if (this.isMissing(cell)) return "NaN";
    const { kind, decimal } = this.origin;
    const text = normalizeNumber(cell, this.decimalMark(operation), kind === "csv");
    if (text !== undefined) return text;
    if (kind === "csv" && markShownBy(cell) !== "text") {
      const other = decimal ? `the option decimal: "${decimal}"` : "the decimal mark of the rows above it";
      throw this.fault(operation, row, `${showText(cell)} does not fit ${other}`);
    }
    throw this.fault(operation, row, `${showText(cell)} is not a number. ${this.hintFor(cell, row)}`);
  }

  private hintFor(cell: string, row: number): string {
    if (/\d/.test(cell) && !cell.startsWith("#"))
      return "Write it as a plain one, with no unit, currency or brackets";
    const asMissing = `If it stands for a missing value, pass missing: [${showText(cell)}] when the table is made`;
    const mayBeUnit = row === 0 && this.origin.kind === "csv";
    return mayBeUnit
      ? `${asMissing}; if the row holds units, pass skipRows and the names as header`
      : asMissing;
  }

  dictionary(operation: string): Dictionary {
    if (this.dictionaryRead) return this.dictionaryRead;
    const texts: string[] = [];
    const known = new Map<string, number>();
    const codes = new Int32Array(this.cells.ends.length);
    for (let row = 0; row < codes.length; row++) {
      const cell = cellAt(this.cells, row);
      let code = known.get(cell);
      if (code === undefined) {
        if (known.size >= MAX_DISTINCT) {
          throw this.fault(
            operation,
            row,
            `the column is beyond the limit of ${MAX_DISTINCT} distinct values`,
          );
        }
        const text = canonical(cell);
        code = known.get(text) ?? texts.push(text) - 1;
        known.set(text, code).set(cell, code);
      }
      codes[row] = code;
    }
    return (this.dictionaryRead = { texts, codes });
  }

  /** Whether a cell is missing where any text would do, which leaves room for doubt. */
  isGap(operation: string, row: number): boolean {
    const cell = cellAt(this.cells, row);
    if (!this.isMissing(cell)) return false;
    if (this.missing || this.settledSpellings.has(cell)) return true;
    const sample = Array.from(this.cells.ends.subarray(0, SAMPLE_ROWS), (_, at) => cellAt(this.cells, at));
    if (couldBeCategory(cell, sample)) {
      const [name, shown] = [showText(this.name), showText(cell)];
      const settle = `Pass missing: { ${name}: [] } to readCsv for a category, or missing: { ${name}: [${shown}] }`;
      throw this.fault(operation, row, `${shown} may be a category or a missing value. ${settle}`);
    }
    this.settledSpellings.add(cell);
    return true;
  }

  /** The caller's word comes first, then the column's own cells, then those of the other columns. */
  private decimalMark(operation: string): DecimalMark {
    return (this.markFound ??= this.origin.decimal ?? this.findMark(operation));
  }

  private findMark(operation: string): DecimalMark {
    const show = (row: number): string => showText(cellAt(this.cells, row));
    const settle = 'Pass decimal: "." or decimal: "," to readCsv';
    const { ".": point, ",": comma, either, text } = this.survey();
    if (point !== undefined && comma !== undefined) {
      const [first, second] = [Math.min(point, comma), Math.max(point, comma)];
      const problem = `${show(second)} and ${show(first)} in ${this.origin.nameRow(first)} have different decimal marks`;
      throw this.fault(operation, second, `${problem}. Correct one. ${settle} to find all that differ`);
    }
    if (comma !== undefined) return ",";
    if (point !== undefined || either === undefined) return ".";
    // The cell that is no number at all is the better thing to report.
    if (text !== undefined) return ".";
    const [seesPoint, seesComma] = (this.origin.marksSeen ??= this.surveyAll());
    const { usualMark } = this.origin;
    const isOnly = (mark: DecimalMark): boolean => !this.cells.text.includes(mark === "." ? "," : ".");
    if (seesPoint !== seesComma) {
      // Other columns alone may not turn the delimiter's usual decimal mark into a thousands mark.
      const seen = seesPoint ? "." : ",";
      if (isOnly(seen) || (usualMark ?? seen) === seen) return seen;
    } else if (!seesComma && usualMark === "." && isOnly(".")) return ".";
    throw this.fault(
      operation,
      either,
      `the mark in ${show(either)} may start a fraction or set off thousands. ${settle}`,
    );
  }

  private surveyAll(): [point: boolean, comma: boolean] {
    const surveys = this.origin.columns
      .map((column) => column.survey())
      .filter((one) => one.text === undefined);
    return [surveys.some((one) => "." in one), surveys.some((one) => "," in one)];
  }

  private survey(): Survey {
    if (this.surveyMade) return this.surveyMade;
    const { text, ends } = this.cells;
    const survey: Survey = {};
    const hasMarks = /[.,]/.test(text);
    for (let row = 0, start = 0; hasMarks && row < ends.length; start = ends[row++]) {
      // A later cell that goes against a proven mark is refused when it is read.
      if (row >= SAMPLE_ROWS && ("." in survey || "," in survey)) break;
      const cell = text.slice(start, ends[row]);
      if (this.isMissing(cell)) continue;
      survey[isThousandsOrFraction(cell) ? "either" : markShownBy(cell)] ??= row;
      if (survey.text !== undefined) break;
    }
    return (this.surveyMade = survey);
  }
}

/** A shortcut for the commonest cell in doubt, since a column with three decimals may hold nothing else. */
function isThousandsOrFraction(cell: string): boolean {
  return /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
}
