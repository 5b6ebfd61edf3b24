import { looksNumeric } from "./numbers.js";

const SPELLINGS = new Set(
  "na n/a n.a. n.a n/d #n/a #na <na> nan -nan null (null) \\n none nil missing - -- --- – — ? .".split(" "),
);

/** Whether a cell is one of the usual spellings of a missing value, in any case. */
export function isUsuallyMissing(cell: string): boolean {
  return cell === "" || (cell.length <= "missing".length && SPELLINGS.has(cell.toLowerCase()));
}

/** Whether such a spelling could as well be a category, to judge by the other cells of its column. */
export function couldBeCategory(cell: string, column: readonly string[]): boolean {
  const others = column.filter((other) => !isUsuallyMissing(other));
  if (others.every(looksNumeric)) return false;
  if (/^(none|nil|missing)$/i.test(cell)) return true;
  // Namibia, North America or sodium, among other short codes.
  if (/^na$/i.test(cell)) return others.some((other) => other.length === 2) && others.every(isCode);
  return /^-+$/.test(cell) && others.includes("+");
}

function isCode(text: string): boolean {
  return /^[a-z]{1,2}$/i.test(text);
}
