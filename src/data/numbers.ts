// Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5 and 1'234.5.

/** The mark before the fraction. */
export type DecimalMark = "." | ",";

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
const [MINUS, POINT, ZERO, EXPONENT] = ["-", ".", "0", "e"].map((character) => character.charCodeAt(0));

/** The quick way for the usual cell: digits, with an optional minus, `mark` and exponent. Anything else gives NaN. */
export function parsePlain(text: string, start: number, end: number, mark: number): number {
  const isNegative = text.charCodeAt(start) === MINUS;
  let [whole, digits, markAt] = [0, 0, -1];
  for (let at = isNegative ? start + 1 : start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      whole = whole * 10 + (code - ZERO);
      digits++;
    } else if (code === mark && markAt < 0) markAt = at;
    else return code === EXPONENT ? parseLong(text.slice(start, end), mark) : NaN;
  }
  if (digits === 0) return NaN;
  if (digits > 15) return parseLong(text.slice(start, end), mark);
  // Both operands are exact, so the division rounds as `Number` does.
  return (isNegative ? -whole : whole) / POWERS_OF_TEN[markAt < 0 ? 0 : end - markAt - 1];
}

function parseLong(cell: string, mark: number): number {
  return Number(mark === POINT ? cell : cell.replace(",", "."));
}

function numberPatterns(mark: string, thousands: string): { plain: RegExp; grouped: RegExp } {
  // The second form of grouping is India's: 12,34,567.
  const groups = `[1-9]\\d{0,2}([${thousands} '’\u00a0\u2009\u202f])(?:\\d{3}(?:\\1\\d{3})*|(?:\\d\\d\\1)+\\d{3})`;
  return {
    plain: new RegExp(`^[+-]?(?:\\d+(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`, "i"),
    grouped: new RegExp(`^[+-]?${groups}(?:[${mark}]\\d*)?$`),
  };
}

const PATTERNS = { ".": numberPatterns(".", ","), ",": numberPatterns(",", ".") };

/** A cell as JavaScript would write the number (full-width digits too), or undefined if it is none with this mark. */
export function normalizeNumber(cell: string, mark: DecimalMark, allowGroups: boolean): string | undefined {
  const text = cell.replace(/[−＋-９]/g, (sign) => (sign === "−" ? "-" : sign.normalize("NFKC")));
  const { plain, grouped } = PATTERNS[mark];
  if (plain.test(text)) return mark === "." ? text : text.replace(",", ".");
  const separator = allowGroups ? grouped.exec(text)?.[1] : undefined;
  if (separator) return text.replaceAll(separator, "").replace(",", ".");
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? "-Infinity" : "Infinity";
  if (/^(true|false)$/i.test(text)) return text.length === "true".length ? "1" : "0";
  return undefined;
}

/** What a cell shows about the decimal mark: `"either"` for 1,234 or 1.234, and `"none"` for 12. */
export function markShownBy(cell: string): DecimalMark | "either" | "none" | "text" {
  const [withPoint, withComma] = [normalizeNumber(cell, ".", true), normalizeNumber(cell, ",", true)];
  if (withPoint === undefined) return withComma === undefined ? "text" : ",";
  if (withComma === undefined) return ".";
  return withPoint === withComma ? "none" : "either";
}

/** Whether a cell is a number in digits, which the name of a column rarely is. */
export function looksNumeric(cell: string): boolean {
  return /\d/.test(cell) && markShownBy(cell) !== "text";
}
