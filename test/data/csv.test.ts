import fc from "fast-check";
import Papa from "papaparse";
import { FormatError } from "shapewise";
import { parseCsv, Preprocessor, readCsv } from "shapewise/data";
import { describe, expect, test } from "vitest";
import { expectRefusal } from "../io/helpers.js";

const numbers = (table, column) => table.toTensor(column, { dtype: "float64" }).toArray();

const clean = 'rooms,area,city\n2,54.5,Zürich\n4,,"Rio, ""€"""\n3,-1234.25,\n';
const semicolons = 'rooms;area;city\n2;54,5;Zürich\n4;;"Rio, ""€"""\n3;-1.234,25;\n';
const windows1252 = (text) => Buffer.from(text.replace("€", "\x80"), "latin1");

describe("a file as people save it reads like the clean one", () => {
  test.each(
    Object.entries({
      clean,
      semicolons,
      tabs: 'rooms\tarea\tcity\n2\t54.5\tZürich\n4\t\tRio, "€"\n3\t-1,234.25\t\n',
      "quoted decimal commas": clean.replace("54.5", '"54,5"').replace("-1234.25", '"−1\u202f234,25"'),
      "Swiss thousands": clean.replace("1234", "1'234"),
      "full-width digits": clean.replace("54.5", "５４．５"),
      exponents: clean.replace("54.5", "+5.45E1"),
      "a BOM": `\uFEFF${clean}`,
      "UTF-16": Buffer.from(`\uFEFF${clean}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\uFEFF${clean}`, "utf16le").swap16(),
      "UTF-16 with no BOM": Buffer.from(clean, "utf16le"),
      "Windows-1252": windows1252(semicolons),
      "separate accents": clean.normalize("NFD"),
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "mixed endings": clean.replace("\n", "\r\r\n").replace("ich\n", "ich\r"),
      "no last ending": clean.trimEnd(),
      "Ctrl-Z": `${clean}\x1a`,
      padding: ' rooms , "area" ,city\n 2 ,\u00a054.5, Zürich \n4, ,  "Rio, ""€"""  \n3,-1234.25, ""  ',
      "blank rows": `\n${clean.replace("ich\n", "ich\n\n  \n,,\n")}\n,,\n`,
      "trailing delimiters": clean.replaceAll("\n", ",,\n"),
      "trailing delimiters in the header only": clean.replace("\n", ",\n"),
      "a title": `Homes\n${clean}`,
      "a padded title": `Homes;;\nExported;2024-01-02;\n;;\n${semicolons}`,
      "a title with commas": `Homes, flats, and plots\n\n${clean}`,
      "a title with other delimiters": `Homes, 2024\nBerlin, May\n${semicolons}`,
      comments: `# by a, b, c\n${clean}`,
      "a sep line": `sep=;\n${semicolons}`,
      "a repeated header": clean.replace("ich\n", "ich\nrooms,area,city\n"),
      ...Object.fromEntries(
        ["NA", "n/a", "NaN", "NULL", "#N/A", "-", "?", "."].map((gap) => [
          `${gap} for missing`,
          clean.replace(",,", `,${gap},`).replace(",\n", `,${gap}\n`),
        ]),
      ),
      "None among numbers": clean.replace(",,", ",None,"),
    }),
  )("%s", async (_, file) => {
    const table = await readCsv(new Blob([file]));
    expect([table.columns, numbers(table, "rooms"), numbers(table, "area"), table.text("city")]).toEqual([
      ["rooms", "area", "city"],
      [2, 4, 3],
      [54.5, NaN, -1234.25],
      ["Zürich", 'Rio, "€"', null],
    ]);
  });
});

describe("an ambiguous file is refused with the place, and the option that is named settles it", () => {
  test.each([
    ['x,y\n"1,234",1', /row 2, column "x": the mark in "1,234".*decimal/, { decimal: "." }, [1234]],
    ["x;y\n7;1\n1.234;1", /row 3, column "x".*decimal/, { decimal: "," }, [7, 1234]],
    ["x;y\n1,234;1.5", /row 2, column "x".*decimal/, { decimal: "," }, [1.234]],
    ['x,y\n1.234,"1,2"', /row 2, column "x".*decimal/, { decimal: "." }, [1.234]],
    ["x;a|b\n1;2|3", /row 1: .*";" or by "\|".*delimiter/, { delimiter: ";" }, [1]],
    ["x\n1,5\n2,5", /row 1 .* or row 2 .*delimiter: ";"/, { delimiter: ";" }, [1.5, 2.5]],
    ["x\n1\n\n2\n", /row 3, column "x".*blankRows/, { blankRows: "keep" }, [1, NaN, 2]],
    ["x\n1\n\n2\n", /row 3, column "x".*blankRows/, { blankRows: "skip" }, [1, 2]],
    ["5.1,a\n4.9,b", /row 1, column 1: "5.1" looks like data.*header/, { header: ["x", "y"] }, [5.1, 4.9]],
    [
      "name,2024,2025\na,1,2",
      /row 1, column 2: "2024".*header: true/,
      { header: ["y", "x", "z"], skipRows: 1 },
      [1],
    ],
    ["y,x\n1,2\n3\n4,5", /row 3, column "x": the row ends.*shortRows/, { shortRows: "fill" }, [2, NaN, 5]],
    ["y,x\na,1\nb,2\nTotal,3\n\n", /row 4, column 1: "Total".*skipFooter/, { skipFooter: 1 }, [1, 2]],
    ["y,x\na,1\nb,2\nTotal,3", /row 4.*skipFooter: 0/, { skipFooter: 0 }, [1, 2, 3]],
    ["y,x\na,1\n,\nBy the census,", /row 4.*skipFooter/, { skipFooter: 1 }, [1]],
    ["x,y\n1,1\n#DIV/0!,1", /row 3, column "x".*missing: \["#DIV\/0!"\]/, { missing: ["#DIV/0!"] }, [1, NaN]],
    [
      "x,y\nkg,m\n1,1\n2,2",
      /row 2, column "x".*units.*skipRows/,
      { skipRows: 2, header: ["x", "y"] },
      [1, 2],
    ],
    [
      "Homes, 2024\nx,y\n1,2\n3,4",
      /no column "x".*If row 2 is the header.*skipRows/,
      { skipRows: 1 },
      [1, 3],
    ],
    [
      "y,x\n\na,tbd\nb,1\nc,2",
      /header may be row 1 .* or row 3 .*skipRows/,
      { skipRows: 0, missing: ["tbd"] },
      [NaN, 1, 2],
    ],
    ["x y\n5 120\n7 340", /row 2: "5 120" may be one cell, or 2 .*"whitespace"/, { delimiter: " " }, [5, 7]],
    [
      "x y\n5 120\n7 340",
      /delimiter: "," for one/,
      { delimiter: ",", header: ["x"], skipRows: 1 },
      [5120, 7340],
    ],
    ["y     x\nAnn  30\nBo\t4 ", /row 2: .*delimiter/, { delimiter: "whitespace" }, [30, 4]],
    [
      "1.0e+00 2.5e+00\n3.0e+00 4.0e+00",
      /row 1: .*delimiter/,
      { delimiter: " ", header: ["y", "x"] },
      [2.5, 4],
    ],
    ["# x y\n1.0e+00 2.5e+00\n3.0e+00 4.0e+00", /row 2: .*delimiter/, { delimiter: "whitespace" }, [1, 3]],
    ['"y" "x"\n"1" "a b" 5\n"2" "" 7', /row 2: .*delimiter/, { delimiter: "whitespace" }, [5, 7]],
    ['y\tx\n"Fine" film\t1\nDull\t2', /row 2, column "y": .*quoting: false/, { quoting: false }, [1, 2]],
    ['y\tx\n"Fine" film\t0,5', /row 2, column "y": .*quoting: false/, { quoting: false }, [0.5]],
    ["x,y\na,1,5\nb,2,5", /row 1 .* or row 2 .*rowNames: true/, { rowNames: true }, [1, 2]],
    [
      "x,y\nLee, Ann,30",
      /row 1 .* or row 2 .*rowNames: true/,
      { header: ["a", "b", "x"], skipRows: 1 },
      [30],
    ],
    ["x\na,0.5\nb,1.5", /row 1 .* or row 2 .*rowNames: true/, { rowNames: true }, [0.5, 1.5]],
    ["x,x\n1,2", /row 1: two columns are named "x".*skipRows: 1/, { skipRows: 1, header: ["y", "x"] }, [2]],
  ])("%j", (text, message, options, values) => {
    const read = (given) => numbers(parseCsv(text, given), "x");
    expect(read).toThrow(message);
    expect(read).toThrow(FormatError);
    expect(read(options)).toEqual(values);
  });

  test.each([
    ["US", "NA"],
    ["Mild", "None"],
    ["+", "-"],
  ])("%s beside %s", (plain, doubtful) => {
    const text = `id,kind\n1,${plain}\n2,${doubtful}`;
    const fit = (options, categorical = ["kind"]) =>
      Preprocessor.fit(parseCsv(text, options), { categorical });
    expect(fit).toThrow(
      /row 3, column "kind": .* may be a category or a missing value.*missing: \{ "kind": \[\] \}/,
    );
    expect([fit({ missing: { kind: [] } }).width, fit({ missing: [doubtful] }).width]).toEqual([2, 1]);
    expect(
      fit({}, { kind: [doubtful] })
        .transform(parseCsv(text))
        .toArray(),
    ).toEqual([[0], [1]]);
  });

  test.each([
    ["tags\nx;y\nu;v", {}, ","],
    ["name\nLee, Ann\nRay, Bob", { header: true }, ";"],
    ["note\nfine\ngood,thanks", {}, ";"],
    ["x\n1,5\n2,5", { header: true }, ";"],
  ])("one column, or a table below a title: %j", (text, options, delimiter) => {
    expect(() => parseCsv(text, options)).toThrow(`delimiter: "${delimiter}" for one column`);
    const [name, ...cells] = text.split("\n");
    expect(parseCsv(text, { delimiter }).text(name)).toEqual(cells);
  });
});

const texts = (table) => Object.fromEntries(table.columns.map((name) => [name, table.text(name)]));

test.each([
  ["labels\nx|y\nu|v\np|q"],
  ["labels\nx|y\nu|v\np|q", { header: true }],
  ["labels\nx|y\nu|v|w\np|q|r\ns"],
  ["ids\n1|2\n3|4", { header: true }],
  ["labels\nx;y\nu;v", { header: true }],
  ["review\nGood\nBad; awful\nFine"],
  ["review\nGood\nBad\tawful"],
  ["full name\nAnn Lee\nBob Ray"],
  ["address\n12 Main\n14 Elm"],
  ["start time\n2024-01-02 10:00"],
  ["price\n5 120\n7 340"],
  ["unit price\n5 120\n980"],
  ["price in euros\n5 120\n7 340"],
  ["unit price\n5\u00a0120\n7\u00a0340"],
])("%j is one column", (text, options = {}) => {
  const [name, ...cells] = text.replaceAll("\u00a0", " ").split("\n");
  expect(texts(parseCsv(text, options))).toEqual({ [name]: cells });
});

test.each([
  "Homes\nname,city\nAnn,Oslo",
  "Homes\nname\tcity\nAnn\tOslo",
  "Homes\n\nname|city\nAnn|Oslo",
  "Homes;\nname;city\nAnn;Oslo",
  'Homes\n"name";"city"\n"Ann";"Oslo"',
])("%j is a table below a title", (text) => {
  expect(texts(parseCsv(text))).toEqual({ name: ["Ann"], city: ["Oslo"] });
});

test.each([
  "u,v\nfirst,0.5,1\nsecond,1.5,2",
  '"u","v"\n"first",0.5,1\n"second",1.5,2',
  "Results\nu\tv\nfirst\t0.5\t1\nsecond\t1.5\t2",
])("row names as R writes them are a column: %j", (text) => {
  for (const header of [undefined, true]) {
    expect(texts(parseCsv(text, { header }))).toEqual({
      "column 1": ["first", "second"],
      u: ["0.5", "1.5"],
      v: ["1", "2"],
    });
  }
  expect(() => parseCsv(text, { rowNames: false })).toThrow(/header may be/);
});

test("quoting: false keeps every quote", () => {
  const table = parseCsv('id\ttitle\n1\t"Fine" film\n2\t"Open\n3\t "Shut"', { quoting: false });
  expect(table.text("title")).toEqual(['"Fine" film', '"Open', '"Shut"']);
});

test("spaces between words are not taken for a delimiter, but the messages offer them", () => {
  expect(() => parseCsv("name city\nAnn Oslo").text("city")).toThrow(/delimiter.*"whitespace"/);
  expect(() => parseCsv("x  y\n10 2", { delimiter: " " })).toThrow(/delimiter: "whitespace"/);
});

test.each([
  ["x;y\n1.234;0,5", [1234]],
  ["x;y\n1,234;0,5", [1.234]],
  ['x,y\n"1,234",0.5', [1234]],
  ["x,y\n1.234,1", [1.234]],
  ["x;y\n0,30000000000000004;1", [0.1 + 0.2]],
  ["x\ty\n1.234\t1\n0.125\t1", [1.234, 0.125]],
  ['x,y\n"1,234",1\n"12,34,567",1', [1234, 1234567]],
  ["x,y\nTRUE,1\nfalse,1\n-inf,1", [1, 0, -Infinity]],
])("other cells settle %j", (text, values) => expect(numbers(parseCsv(text), "x")).toEqual(values));

test.each([
  ["x;y\n1.5;1\n2,5;1", /row 3, column "x": "2,5" and "1.5" in row 2 have different decimal marks/],
  ["x,y\n1,2\n3,4\n5,6,7", /row 4, column 3: the row has 3 cells, but the header has 2/],
  ['x,y\n1,a\n2,"b\n3,c', /row 3, column "y": a quoted cell is not closed/],
  [
    `x;y\n${"1.5;1\n".repeat(2000)}2,5;1`,
    /row 2002, column "x": "2,5" does not fit the decimal mark of the rows above/,
  ],
  ["x,y\n$5,1", /"\$5" is not a number. Write it as a plain one/],
  ["x,y\n0x10,1", /is not a number/],
  ["x,y\n1 2,1", /is not a number/],
  ["x;y\n01.02.2024;1", /is not a number/],
  ["X,y\n1,2", /no column "x".*Did you mean "X"\?/],
  [" \n", /no rows/],
])("malformed file %# is refused", (text, message) =>
  expect(() => numbers(parseCsv(text), "x")).toThrow(message),
);

test("what is no CSV file is refused", async () => {
  await expectRefusal(readCsv(new Blob(["PK\x03\x04"])), /workbook/);
  await expectRefusal(readCsv(new Blob(["<!doctype html>\n<p>a,b"])), /web page/);
  await expectRefusal(readCsv(new Blob([])), /empty/);
  await expectRefusal(readCsv(new Response("x", { status: 403 })), /HTTP 403/);
  await expectRefusal(readCsv("x,y\n1,2"), /use parseCsv/, "TypeError");
  for (const options of [
    { sep: ";" },
    { delimiter: "" },
    { decimal: ";" },
    { quoting: "no" },
    { rowNames: 1 },
    { encoding: "?" },
    { missing: "NA" },
  ]) {
    await expectRefusal(readCsv(new Blob([clean]), options), /^readCsv: /, "TypeError");
  }
});

test("names and options", () => {
  expect(parseCsv(",__proto__,b\n0,1,2").columns).toEqual(["column 1", "__proto__", "b"]);
  expect(parseCsv("1,2\n3,4", { header: false }).toTensor("column 2").toArray()).toEqual([2, 4]);
  expect(parseCsv("name,2024\na,1", { header: true }).columns).toEqual(["name", "2024"]);
  expect(numbers(parseCsv("x,y\n-999,1\n5,1", { missing: ["-999"] }), "x")).toEqual([NaN, 5]);
  expect(parseCsv("zip,y\n007,1").text("zip")).toEqual(["007"]);
  expect(parseCsv("x,y\n").rowCount).toBe(0);
  expect(() => numbers(parseCsv("x;y\n1.5;1", { decimal: "," }), "x")).toThrow(
    'does not fit the option decimal: ","',
  );
});

test("whatever a CSV writer writes reads back exactly", () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab,;\t"\n é') }).map((text) => `w${text}w`);
  const short = fc.tuple(fc.integer(), fc.nat(9)).map(([digits, places]) => Number(`${digits}e-${places}`));
  const rows = fc.array(fc.tuple(fc.oneof(short, fc.double({ noNaN: true })), word), { maxLength: 30 });
  const property = fc.property(
    rows,
    fc.constantFrom(",", ";", "\t"),
    fc.boolean(),
    (others, delimiter, quotes) => {
      const data = [[0.5, "first"], ...others];
      const table = parseCsv(Papa.unparse({ fields: ["x", "note"], data }, { delimiter, quotes }));
      expect(numbers(table, "x")).toEqual(data.map(([value]) => value + 0));
      expect(table.text("note")).toEqual(data.map(([, note]) => note));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

test("any text gives a table or a FormatError", () => {
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...'12a,,;.\n\n" #'), maxLength: 40, size: "max" }),
    (text) => {
      try {
        const table = parseCsv(text);
        expect(table.toTensor(table.columns).shape).toEqual([table.rowCount, table.columns.length]);
      } catch (error) {
        expect(error).toBeInstanceOf(FormatError);
        expect(error.message).not.toContain("undefined");
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 5000 });
});
