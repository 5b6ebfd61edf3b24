// Finds what separates the cells of a file, if anything does.
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";
import { isOneColumn, refuseSpaced } from "./one-column.js";
import type { CsvOptions } from "./options.js";
import { commonest, type Dialect, sampleRows, WHITESPACE } from "./split.js";

const DELIMITERS = [",", ";", "\t", "|"];
const STRAY_PENALTY = 5;

export function findDialect(text: string, options: CsvOptions): Dialect {
  const quoting = options.quoting ?? true;
  if (options.delimiter !== undefined) return { delimiter: options.delimiter, quoting };
  const skipRows = options.skipRows ?? 0;
  const likeliest = likeliestDelimiter(text, quoting, skipRows);
  const rows = sampleRows(text, { delimiter: likeliest, quoting }, skipRows);
  const isSingle = isOneColumn(rows, likeliest, options);
  // A comma in a title must not hide that the rows below it have none.
  if (isSingle || commonest(rows.map(({ cells }) => cells.length)).value === 1) {
    refuseSpaced(sampleRows(text, { delimiter: WHITESPACE, quoting }, skipRows), options);
  }
  return { delimiter: isSingle ? "," : likeliest, quoting };
}

/**
 * The delimiter that splits the most rows into the same number of cells. papaparse's own guess looks at ten
 * rows, and is misled by titles and decimal commas.
 */
function likeliestDelimiter(text: string, quoting: boolean, skipRows: number): string {
  const trials = DELIMITERS.filter((delimiter) => text.includes(delimiter)).map((delimiter) => {
    const quoted = sampleRows(text, { delimiter, quoting }, skipRows);
    // Quotes as in `"Fine" film` are no fault of the delimiter, and are reported once it is known.
    const hasPlainQuotes = quoted.some(
      (row) => row.hasBadQuotes && /^[^"]*"[^"]*" *[^\s",;|]/.test(row.line),
    );
    const rows = hasPlainQuotes ? sampleRows(text, { delimiter, quoting: false }, skipRows) : quoted;
    const split = rows.filter((row) => row.cells.length > 1 && !row.hasBadQuotes);
    const { value, count } = commonest(split.map((row) => row.cells.length));
    // A cell that still holds another delimiter, or a comma and a quote, has probably been cut in the wrong places.
    const others = DELIMITERS.filter((other) => other !== "," && other !== delimiter);
    const isClean = !split.some((row) =>
      row.cells.some((cell) => /, *"/.test(cell) || others.some((other) => cell.includes(other))),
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
