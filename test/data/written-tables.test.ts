// Random tables, written in the ways that people and programs write them.
import fc from "fast-check";
import { FormatError } from "shapewise";
import { parseCsv } from "shapewise/data";
import { expect, test } from "vitest";

const NAMES = ["low", "high", "kind", "city", "unit price", "n", "größe"];
const WORDS = ["red", "Oslo", "San Jose", "Lee, Ann", "x|y", "a;b", '"Fine" film', '5" nail', "Zoë", "blue"];

const kinds = {
  // Those of three digits could be the thousands of the column before.
  whole: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 100, max: 999 }), fc.integer()),
  fraction: fc.integer({ min: -9999, max: 9999 }).map((quarters) => quarters / 4),
  text: fc.constantFrom(...WORDS),
};

const tables = fc.integer({ min: 2, max: 6 }).chain((rowCount) =>
  fc.uniqueArray(
    fc.record({
      name: fc.constantFrom(...NAMES),
      values: fc.oneof(
        ...Object.values(kinds).map((kind) => fc.array(kind, { minLength: rowCount, maxLength: rowCount })),
      ),
    }),
    { minLength: 1, maxLength: 4, selector: ({ name }) => name },
  ),
);

const styles = fc.record({
  separator: fc.constantFrom(",", ", ", ";", "\t", "|", " | ", " ", "aligned"),
  quotes: fc.constantFrom("where needed", "where needed", "text", "all", "never"),
  title: fc.constantFrom("", "", "Homes\n", "Homes for sale\n\n", "# made by hand, 2024\n"),
  rowNames: fc.constantFrom("none", "none", "unnamed", "numbered as in R", "named as in R"),
  hasDecimalComma: fc.boolean(),
  hasHeader: fc.constantFrom(true, true, true, false),
  promisesHeader: fc.boolean(),
  ending: fc.constantFrom("\n", "\r\n"),
});

const isText = ({ values }) => typeof values[0] === "string";

/** The file, the columns that it holds, and the options that say exactly how it is written. */
function write(table, style) {
  const isSpaced = [" ", "aligned"].includes(style.separator);
  const mark = isSpaced ? " " : style.separator.trim() || "\t";
  const nameRow = (_, row) => (style.rowNames === "named as in R" ? `row${"abcdef"[row]}` : row + 1);
  const rowNames = style.rowNames === "none" ? [] : [{ name: "", values: table[0].values.map(nameRow) }];
  const columns = [...rowNames, ...table];
  const leavesNameOut = style.rowNames.endsWith("R") && style.hasHeader;
  const delimiter = columns.length === 1 ? "," : mark;
  const decimal = style.hasDecimalComma && !isSpaced ? "," : ".";

  function writeCell(value) {
    const text = typeof value === "number" ? String(value).replace(".", decimal) : value;
    const needsQuotes = text.includes(delimiter) || (isSpaced && text === "");
    if (style.quotes === "never") {
      fc.pre(!needsQuotes);
      return text;
    }
    const wantsQuotes = style.quotes === "all" || (style.quotes === "text" && typeof value === "string");
    return needsQuotes || wantsQuotes || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
  }
  const writeRow = (cells) =>
    style.separator === "aligned"
      ? cells.map((cell) => ` ${writeCell(cell).padStart(12)}`).join("")
      : cells.map(writeCell).join(style.separator);

  const header = (leavesNameOut ? table : columns).map(({ name }) => name);
  const rows = table[0].values.map((_, row) => columns.map(({ values }) => values[row]));
  const lines = (style.hasHeader ? [header, ...rows] : rows).map((cells) => `${writeRow(cells)}\n`);
  const title = style.hasHeader ? style.title : "";
  return {
    file: (title + lines.join("")).replaceAll("\n", style.ending),
    columns: columns.map(({ name, values }, index) => ({
      name: (style.hasHeader && name) || `column ${index + 1}`,
      values,
    })),
    hasRowNames: rowNames.length > 0,
    options: {
      delimiter: delimiter === " " ? "whitespace" : delimiter,
      quoting: style.quotes !== "never",
      header: style.hasHeader,
      rowNames: leavesNameOut,
      skipRows: title.split("\n").length - 1,
      decimal,
    },
  };
}

/** Whether the file is, letter for letter, an ordinary one with other contents. docs/data.md lists these. */
function needsOptionUnasked({ columns, options, hasRowNames }) {
  const named = columns.slice(Number(hasRowNames));
  const isTitled = options.skipRows > 0;
  const isSpaced = options.delimiter === "whitespace";
  const holdsLists = ({ values }) =>
    [",", ";", "|"].some((mark) => values.every((cell) => `${cell}`.includes(mark)));
  if (named.length === 1 && (isTitled || options.rowNames)) return true;
  if (columns.length === 1) return !options.header && holdsLists(columns[0]);
  if (named.every(isText) && (isTitled || isSpaced)) return true;
  return (isSpaced || !options.header) && named.filter(isText).some(holdsLists);
}

function read(file, options, columns) {
  const table = parseCsv(file, options);
  return table.columns.map((name, index) => ({
    name,
    values:
      columns[index]?.name !== name || isText(columns[index])
        ? table.text(name)
        : table.toTensor(name, { dtype: "float64" }).toArray(),
  }));
}

const written = fc.noBias(fc.tuple(tables, styles));

test("with the options that describe it, a table reads back exactly", () => {
  const property = fc.property(written, ([table, style]) => {
    const { file, options, columns } = write(table, style);
    expect(read(file, options, columns)).toEqual(columns);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test("without them, it reads back exactly, or is refused with an option to pass", () => {
  const outcomes = { read: 0, refused: 0 };
  const property = fc.property(written, ([table, style]) => {
    const writing = write(table, style);
    fc.pre(!needsOptionUnasked(writing));
    const header = style.hasHeader ? style.promisesHeader || undefined : false;
    let found;
    try {
      found = read(writing.file, { header }, writing.columns);
    } catch (error) {
      expect(error).toBeInstanceOf(FormatError);
      expect(error.message).toMatch(/delimiter|quoting|header|rowNames|skipRows|shortRows|decimal/);
      outcomes.refused++;
      return;
    }
    expect(found).toEqual(writing.columns);
    outcomes.read++;
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
  expect(outcomes.read).toBeGreaterThan(2 * outcomes.refused);
});
