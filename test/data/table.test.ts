import { DTypeError, manualSeed } from "shapewise";
import { parseCsv, Table } from "shapewise/data";
import { expect, test } from "vitest";

const counting = (count) => Table.fromRecords(Array.from({ length: count }, (_, id) => ({ id })));
const ids = (parts) => parts.map((part) => part.toTensor("id").toArray());

test("records become columns, with gaps where a key is absent", () => {
  const rows = [
    { size: 0.1, sold: true },
    { size: null, city: "NA", constructor: 1n },
    { size: "1e21", sold: false },
  ];
  const table = Table.fromRecords(rows);
  rows[0].size = 9;
  expect([table.columns, table.rowCount]).toEqual([["size", "sold", "city", "constructor"], 3]);
  expect(table.toTensor(["size", "sold", "constructor"], { dtype: "float64" }).toArray()).toEqual([
    [0.1, 1, NaN],
    [NaN, NaN, 1],
    [1e21, 0, NaN],
  ]);
  expect(table.text("city")).toEqual([null, "NA", null]);
  expect(Table.fromRecords(rows, { missing: ["NA"] }).text("city")).toEqual([null, null, null]);
});

test("bad records are refused with their place", () => {
  expect(() => Table.fromRecords([{ x: 1 }, null])).toThrow("rows[1] is null");
  expect(() => Table.fromRecords([{ x: [1] }])).toThrow('rows[0], column "x": a cell holds one value');
  expect(() => Table.fromRecords([{ x: "1,234" }]).toTensor("x")).toThrow(
    'rows[0], column "x": "1,234" is not a number',
  );
  expect(() => new Table([])).toThrow("readCsv or Table.fromRecords");
});

test("integer dtypes are exact or refused", () => {
  const table = parseCsv("id,share,gap\n9007199254740993,0.5,\n-1,1,1");
  expect([...table.toTensor("id", { dtype: "int64" }).toTypedArray()]).toEqual([9007199254740993n, -1n]);
  expect(() => table.toTensor("id", { dtype: "int32" })).toThrow(DTypeError);
  expect(() => table.toTensor("share", { dtype: "int64" })).toThrow(
    'row 2, column "share": int64 cannot hold 0.5',
  );
  expect(() => table.toTensor("gap", { dtype: "bool" })).toThrow('row 2, column "gap": the value is missing');
});

test("a seeded split is PyTorch's random_split", () => {
  const expected = [
    [5, 0, 3, 4, 1, 7, 9],
    [6, 8, 2],
  ];
  expect(ids(counting(10).split({ test: 0.3, seed: 7 }))).toEqual(expected);
  expect(ids(counting(10).split({ test: 0.3, seed: 8 }))).not.toEqual(expected);
  manualSeed(7);
  expect(ids(counting(10).split({ test: 0.3 }))).toEqual(expected);
});

test("a split of a split uses each of its rows once", () => {
  const [train, held] = counting(100).split({ test: 0.07, seed: 0 });
  const parts = [...train.split({ test: 0.5, seed: 0 }), held];
  expect(parts.map((part) => part.rowCount)).toEqual([46, 47, 7]);
  expect(new Set(ids(parts).flat()).size).toBe(100);
});

test("a split that makes no sense is refused", () => {
  for (const share of [0, 1, 20, NaN, undefined])
    expect(() => counting(5).split({ test: share })).toThrow(RangeError);
  expect(() => counting(1).split({ test: 0.2 })).toThrow("leaves none of the 1 rows");
  expect(() => counting(5).split({ test: 0.2, seed: 0.5 })).toThrow("split: seed is a whole number");
});

test("dropMissing looks at the columns named, or at all", () => {
  const table = parseCsv("id,x,y\n0,1,a\n1,None,b\n2,3,");
  expect(ids([table.dropMissing(["x"]), table.dropMissing()])).toEqual([[0, 2], [0]]);
});
