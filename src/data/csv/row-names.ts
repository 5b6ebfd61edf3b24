// R's write.table starts each row with its name, and gives that column no cell in the header.
import { looksNumeric } from "../numbers.js";
import { firstRepeat } from "../options.js";
import { type Header, wordsOverNumbers } from "./header.js";
import type { CsvOptions } from "./options.js";
import { commonest, extent, type Row } from "./split.js";

/** The header of such a file, with an empty name put first. Undefined for any other file. */
export function headerBesideRowNames(
  sample: readonly Row[],
  delimiter: string,
  { header = true, rowNames, skipRows }: CsvOptions,
): Header | undefined {
  if (header !== true || rowNames === false) return undefined;
  const width = commonest(sample.map(({ cells }) => cells.length)).value;
  const index = sample.findIndex(
    ({ cells }, at) => cells.length === width - 1 && sample[at + 1]?.cells.length === width,
  );
  if (index < 0 || (skipRows !== undefined && index > 0)) return undefined;
  if (!rowNames && !showsRowNames(sample, index, delimiter)) return undefined;
  const { cells, number } = sample[index];
  return { names: ["", ...cells], firstRow: number + 1, isDistinct: false };
}

/** Whether the row at `index` can only be such a header, and is no title or short row. */
function showsRowNames(sample: readonly Row[], index: number, delimiter: string): boolean {
  const top = sample[index];
  const rows = sample.slice(index + 1);
  const width = top.cells.length + 1;
  const names = rows.map(({ cells }) => cells[0]);
  const isHeader =
    width > 2 &&
    rows[0].number === top.number + 1 &&
    top.cells.every((cell) => /^[^#]/.test(cell) && !looksNumeric(cell)) &&
    sample.slice(0, index).every((title) => extent(title) < width - 1 || title.cells[0].startsWith("#")) &&
    wordsOverNumbers(sample, index + 1) === 0;
  const areNames =
    firstRepeat(names) === undefined &&
    names.every((name) => /^\d+$/.test(name) || (name !== "" && !looksNumeric(name))) &&
    rows.every(({ cells }) => cells.length === width) &&
    rows.some((row) => extent(row) === width);
  if (!isHeader || !areNames) return false;
  // R quotes names unless it is told not to.
  if (top.line.startsWith('"') && rows[0].line.startsWith('"')) return true;
  return rows[0].cells.some(looksNumeric) && !(delimiter === "," && mayHoldComma(rows));
}

/** Whether the extra cell may come from a comma inside one, as in `Lee, Ann`, `1,250.50` or `1,5`. */
function mayHoldComma(rows: readonly Row[]): boolean {
  const allHave = (pattern: RegExp): boolean => rows.every(({ line }) => pattern.test(line));
  const hasPoints = rows.some(({ line }) => /\d\.\d/.test(line));
  return allHave(/, /) || allHave(hasPoints ? /(?<![\d.])\d{1,3},\d{3}(?!\d)/ : /\d,\d/);
}
