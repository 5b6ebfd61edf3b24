import { readFileSync } from "node:fs";
import { FormatError, tensor } from "shapewise";
import { DataLoader, LabelEncoder, parseCsv, Preprocessor, Table, TensorDataset } from "shapewise/data";
import { describe, expect, test } from "vitest";

const homes = parseCsv("rooms,age,city,price\n2,10,Seoul,220\n4,,Busan,310\n3,20,Seoul,280");
const homeFeatures = [
  [-1.225, -1.225, 0, 1],
  [1.225, 0, 1, 0],
  [0, 1.225, 0, 1],
];
const fitted = Preprocessor.fit(homes, { numeric: ["rooms", "age"], categorical: ["city"] });
const rounded = (features) => features.toArray().map((row) => row.map((value) => Number(value.toFixed(3))));
const column = (values) => Table.fromRecords(values.map((x) => ({ x })));

describe("Preprocessor", () => {
  test("takes a table to batches: gaps are filled before the deviation is taken", () => {
    const [x, y] = [fitted.transform(homes), homes.toTensor(["price"])];
    expect(rounded(x)).toEqual(homeFeatures);
    expect(fitted.featureNames).toEqual(["rooms", "age", "city=Busan", "city=Seoul"]);
    const batches = [...new DataLoader(new TensorDataset(x, y), { batchSize: 2 })];
    expect(batches.map(([, prices]) => prices.toArray())).toEqual([[[220], [310]], [[280]]]);
  });

  test("learns from the training rows only", () => {
    const table = Table.fromRecords([1, 2, 4, 8].map((x) => ({ x, name: `n${x}` })));
    const [train, held] = table.split({ test: 0.5, seed: 0 });
    const [first, second] = train.toTensor("x").toArray();
    const learned = Preprocessor.fit(train, { numeric: ["x"], categorical: ["name"] });
    expect(learned.toJSON()).toMatchObject({
      numeric: [{ mean: (first + second) / 2, scale: Math.abs(first - second) / 2 }],
      categorical: [{ categories: train.text("name").sort() }],
    });
    expect(learned.transform(held).slice(":", "1:").toArray()).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  test("listed categories keep their order, and columns are found by name", () => {
    const listed = Preprocessor.fit(homes, { categorical: { city: ["Seoul", "Jeju"], rooms: "learn" } });
    const other = Table.fromRecords([
      { rooms: 4, city: "Jeju" },
      { rooms: null, city: "Busan" },
    ]);
    expect(listed.transform(other).toArray()).toEqual([
      [0, 1, 0, 0, 1],
      [0, 0, 0, 0, 0],
    ]);
  });

  test.each([[[0.1, 0.1, 0.1]], [[null, null]], [[7]], [[null, 1e15 + 0.5]]])("%j gives zeros", (values) => {
    const learned = Preprocessor.fit(column(values), { numeric: ["x"] });
    const restored = Preprocessor.fromJSON(JSON.stringify(learned));
    expect(restored.transform(column(values)).toArray()).toEqual(values.map(() => [0]));
  });

  test("an empty categorical column has no features, and a large offset loses nothing", () => {
    expect(Preprocessor.fit(column([null]), { categorical: ["x"] }).transform(column(["a"])).shape).toEqual([
      1, 0,
    ]);
    const times = column([1.7e15, 1.7e15 + 2]);
    expect(
      Preprocessor.fit(times, { numeric: ["x"] })
        .transform(times)
        .toArray(),
    ).toEqual([[-1], [1]]);
  });

  test("undoes its scaling", () => {
    for (const dtype of ["float32", "float64"]) {
      const restored = fitted.inverseTransform(fitted.transform(homes, { dtype }));
      expect([restored.dtype, rounded(restored)]).toEqual([
        dtype,
        [
          [2, 10],
          [4, 15],
          [3, 20],
        ],
      ]);
    }
  });

  test.each([
    [() => Preprocessor.fit(homes, {}), "at least one"],
    [() => Preprocessor.fit(homes, { numeric: "age" }), "an array of column names"],
    [() => Preprocessor.fit(homes, { numeric: ["age"], categorical: ["age"] }), '"age" is named twice'],
    [() => Preprocessor.fit(homes, { numeric: ["city"] }), 'row 2, column "city": "Seoul" is not a number'],
    [() => Preprocessor.fit(homes, { categorical: { city: ["a", "a"] } }), 'list "a" twice'],
    [() => Preprocessor.fit(parseCsv("x,y"), { numeric: ["x"] }), "no rows"],
    [
      () => Preprocessor.fit(column([1, Infinity]), { numeric: ["x"] }),
      'rows[1], column "x": the value is infinite',
    ],
    [() => Preprocessor.fit(column([0, 1e200]), { numeric: ["x"] }), "too large"],
    [() => fitted.transform(column([1])), 'no column "rooms"'],
    [() => fitted.transform([{ rooms: 1 }]), "Use Table.fromRecords"],
  ])("refuses case %#", (act, message) => expect(act).toThrow(message));
});

describe("LabelEncoder", () => {
  test("sorts, encodes and decodes", () => {
    const labels = LabelEncoder.fit(homes, "city");
    const indices = labels.transform(homes);
    expect([labels.classes, indices.dtype, indices.toArray()]).toEqual([
      ["Busan", "Seoul"],
      "int64",
      [1, 0, 1],
    ]);
    expect(labels.decode(indices)).toEqual(["Seoul", "Busan", "Seoul"]);
    expect([labels.decode(0), labels.decode(tensor(1n)), labels.decode([1])]).toEqual([
      "Busan",
      "Seoul",
      ["Seoul"],
    ]);
    for (const index of [2, -1, 0.5])
      expect(() => labels.decode(index)).toThrow("out of range for 2 classes");
  });

  test("numbers sort by value, and listed classes stay as listed", () => {
    expect(LabelEncoder.fit(column([10, 9, -1, 9]), "x").classes).toEqual(["-1", "9", "10"]);
    expect(
      LabelEncoder.fit(column([1]), "x", { classes: [3, 1] })
        .transform(column([1, 3]))
        .toArray(),
    ).toEqual([1, 0]);
  });

  test("a missing or unseen label is an error", () => {
    const labels = LabelEncoder.fit(column(["a", null]), "x");
    expect(() => labels.transform(column(["a", null]))).toThrow(/rows\[1\].*missing.*dropMissing/);
    expect(() => labels.transform(column(["b"]))).toThrow('"b" is none of the classes ("a")');
  });
});

describe("stored JSON", () => {
  // Users hold files like these. They must always open, so never edit them: add new ones beside them.
  const stored = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
  const good = JSON.parse(stored("preprocessor-v1.json"));

  test("version 1 opens, and is what is written", () => {
    expect(rounded(Preprocessor.fromJSON(good, { width: 4 }).transform(homes))).toEqual(homeFeatures);
    expect(LabelEncoder.fromJSON(stored("label-encoder-v1.json")).transform(homes).toArray()).toEqual([
      1, 0, 1,
    ]);
    expect(fitted.toJSON()).toEqual(good);
    expect(LabelEncoder.fit(homes, "city").toJSON()).toEqual(JSON.parse(stored("label-encoder-v1.json")));
  });

  test("an encoder shares nothing with its JSON", () => {
    const json = fitted.toJSON();
    const restored = Preprocessor.fromJSON(json);
    json.numeric[0].mean = 99;
    json.categorical[0].categories.reverse();
    expect([fitted.toJSON(), restored.toJSON()]).toEqual([good, good]);
  });

  test.each([
    [null, "got null"],
    ["{", "not JSON"],
    [stored("label-encoder-v1.json"), 'got the format "shapewise.LabelEncoder"'],
    [{ ...good, version: 2 }, "got 2. Upgrade shapewise"],
    [{ ...good, numeric: undefined }, "numeric must be an array of objects"],
    [
      { ...good, numeric: [{ column: "x", mean: null, scale: 1 }] },
      "numeric[0].mean must be a finite number",
    ],
    [{ ...good, numeric: [{ column: "x", mean: 0, scale: 0 }] }, "numeric[0].scale must be a number above 0"],
    [{ ...good, categorical: [{ column: 1, categories: [] }] }, "categorical[0].column must be a string"],
    [{ ...good, categorical: [{ column: "x", categories: ["a", "a"] }] }, "none empty or repeated"],
  ])("case %# is refused", (json, message) => {
    expect(() => Preprocessor.fromJSON(json)).toThrow(FormatError);
    expect(() => Preprocessor.fromJSON(json)).toThrow(message);
  });

  test("a size that the type will claim is checked", () => {
    expect(() => Preprocessor.fromJSON(good, { width: 5 })).toThrow(
      "expected width 5, but the stored one has 4",
    );
    expect(() => LabelEncoder.fromJSON(stored("label-encoder-v1.json"), { classCount: 3 })).toThrow("has 2");
  });
});
