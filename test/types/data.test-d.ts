import { expectTypeOf } from "expect-type";
import type { AnyTensor, Dim, DType, Shape, Tensor } from "shapewise";
import { DataLoader, LabelEncoder, Preprocessor, readCsv, Table, TensorDataset } from "shapewise/data";
import { test } from "vitest";

declare const table: Table<Dim<"rows">>;
declare const names: string[];
declare const size: number;
declare const flag: boolean;
declare const anything: AnyTensor;
declare function first<Item>(items: Iterable<Item>): Item;
declare function make<S extends Shape, D extends DType = "float32">(): Tensor<S, D>;

const [train, held] = table.split({ test: 0.2, seed: 0 });

test("a table carries its row count", async () => {
  expectTypeOf(await readCsv("homes.csv")).toEqualTypeOf<Table<Dim<"rows">>>();
  expectTypeOf(Table.fromRecords([{ age: 1 }, { age: null, city: "Seoul" }])).toEqualTypeOf<
    Table<Dim<"rows">>
  >();
  expectTypeOf(train.rowCount).toEqualTypeOf<Dim<"train">>();
  expectTypeOf(held.toTensor("age")).toEqualTypeOf<Tensor<[Dim<"test">]>>();
  expectTypeOf(table.toTensor(["a", "b"], { dtype: "int32" })).toEqualTypeOf<
    Tensor<[Dim<"rows">, 2], "int32">
  >();
  expectTypeOf(table.toTensor(names)).toEqualTypeOf<Tensor<[Dim<"rows">, number]>>();
  expectTypeOf(train.split({ test: 0.1, names: ["fit", "check"] })[1].rowCount).toEqualTypeOf<Dim<"check">>();
  // @ts-expect-error an annotation cannot choose the dtype
  const _ids: Tensor<[Dim<"rows">], "int64"> = table.toTensor("id");
  // @ts-expect-error a cell holds one value
  Table.fromRecords([{ point: [1, 2] }]);
});

test("a dtype that may be absent may be the default", () => {
  const options: { dtype?: "float64" } = {};
  expectTypeOf(table.toTensor("a", options).dtype).toEqualTypeOf<"float32" | "float64">();
  expectTypeOf(Preprocessor.fromJSON({}).transform(table, options).dtype).toEqualTypeOf<
    "float32" | "float64"
  >();
});

test("records may be declared by an interface", () => {
  interface Home {
    rooms: number;
    city?: string;
  }
  const homes: Home[] = [];
  expectTypeOf(Table.fromRecords(homes).rowCount).toEqualTypeOf<Dim<"rows">>();
});

test("the width is a literal exactly when every category is listed", () => {
  const listed = Preprocessor.fit(train, {
    numeric: ["a", "b"],
    categorical: { c: ["x", "y"], d: [1, 2, 3], 4: ["z", "w"] },
  });
  expectTypeOf(listed.transform(held)).toEqualTypeOf<Tensor<[Dim<"test">, 9]>>();
  expectTypeOf(listed.transform(train, { dtype: "float64" })).toEqualTypeOf<
    Tensor<[Dim<"train">, 9], "float64">
  >();
  expectTypeOf(Preprocessor.fit(train, { numeric: ["a"] }).width).toEqualTypeOf<1>();
  expectTypeOf(Preprocessor.fit(train, { categorical: { c: ["x", "y"] } }).width).toEqualTypeOf<2>();
  type Features = Dim<"features">;
  expectTypeOf(
    Preprocessor.fit(train, { numeric: ["a"], categorical: ["c"] }).width,
  ).toEqualTypeOf<Features>();
  expectTypeOf(
    Preprocessor.fit(train, { categorical: { c: ["x"], d: "learn" } }).width,
  ).toEqualTypeOf<Features>();
  expectTypeOf(Preprocessor.fit(train, { categorical: { c: names } }).width).toEqualTypeOf<Features>();
  expectTypeOf(Preprocessor.fit(train, { numeric: names }).width).toEqualTypeOf<Features>();
  expectTypeOf(
    Preprocessor.fit(train, { numeric: flag ? ["a"] : ["a", "b"] }).width,
  ).toEqualTypeOf<Features>();
  expectTypeOf(Preprocessor.fromJSON({}).width).toEqualTypeOf<Features>();
  expectTypeOf(Preprocessor.fromJSON({}, { width: 9 }).width).toEqualTypeOf<9>();
  const _widened: Preprocessor = listed;
  // @ts-expect-error an annotation cannot choose the width
  const _claimed: Preprocessor<9> = Preprocessor.fromJSON({});
  for (const part of [train, held]) expectTypeOf(listed.transform(part).shape[1]).toEqualTypeOf<9>();
});

test("undoing the scaling gives the numeric columns", () => {
  const fitted = Preprocessor.fit(train, { numeric: ["a", "b"], categorical: ["c"] });
  expectTypeOf(fitted.inverseTransform(fitted.transform(train))).toEqualTypeOf<Tensor<[Dim<"train">, 2]>>();
  expectTypeOf(fitted.inverseTransform(make<[5, number], "float64">())).toEqualTypeOf<
    Tensor<[5, 2], "float64">
  >();
  // @ts-expect-error 3 is not known to be the width
  fitted.inverseTransform(make<[5, 3]>());
});

test("labels", () => {
  const labels = LabelEncoder.fit(train, "pet");
  expectTypeOf(labels.transform(held)).toEqualTypeOf<Tensor<[Dim<"test">], "int64">>();
  expectTypeOf(labels.classCount).toEqualTypeOf<Dim<"classes">>();
  expectTypeOf(LabelEncoder.fit(train, "pet", { classes: ["cat", "dog"] }).classCount).toEqualTypeOf<2>();
  expectTypeOf(LabelEncoder.fromJSON({}, { classCount: 2 }).classCount).toEqualTypeOf<2>();
  expectTypeOf(labels.decode(labels.transform(train))).toEqualTypeOf<string[]>();
  expectTypeOf(labels.decode([0, 1])).toEqualTypeOf<string[]>();
  expectTypeOf(labels.decode(1)).toEqualTypeOf<string>();
  expectTypeOf(labels.decode(make<[], "int64">())).toEqualTypeOf<string>();
  expectTypeOf(labels.decode(anything)).toEqualTypeOf<string | string[]>();
  // @ts-expect-error an annotation cannot choose the count
  const _claimed: LabelEncoder<2> = LabelEncoder.fit(train, "pet");
});

test("a dataset's tensors have the same rows", () => {
  expectTypeOf(new TensorDataset(train.toTensor(["a"]), train.toTensor("b")).length).toEqualTypeOf<
    Dim<"train">
  >();
  expectTypeOf(new TensorDataset(make<[number, 2]>(), make<[5]>(), anything).length).toEqualTypeOf<5>();
  // @ts-expect-error training features with test labels
  new TensorDataset(train.toTensor(["a"]), held.toTensor("b"));
  // @ts-expect-error the first is unknown, but the others differ
  new TensorDataset(make<[number]>(), make<[5]>(), make<[6]>());
});

test("a batch's size is literal only with dropLast", () => {
  const dataset = new TensorDataset(make<[100, 3]>(), make<[100], "int64">());
  const full = first(new DataLoader(dataset, { batchSize: 32, dropLast: true }));
  expectTypeOf(full).toEqualTypeOf<[Tensor<[32, 3]>, Tensor<[32], "int64">]>();
  const ragged = first(new DataLoader(dataset, { batchSize: 32, shuffle: true, seed: 1 }));
  expectTypeOf(ragged).toEqualTypeOf<[Tensor<[Dim<"batch">, 3]>, Tensor<[Dim<"batch">], "int64">]>();
  const either = first(new DataLoader(dataset, { batchSize: 32, dropLast: flag }));
  expectTypeOf(either).toEqualTypeOf<typeof ragged>();
  const [unknownSize] = first(new DataLoader(dataset, { batchSize: size, dropLast: true }));
  expectTypeOf(unknownSize).toEqualTypeOf<Tensor<[number, 3]>>();
  const [unknownRank] = first(new DataLoader(new TensorDataset(anything)));
  expectTypeOf(unknownRank).toEqualTypeOf<AnyTensor>();
});

test("generic code needs no casts", () => {
  function firstBatch<Rows extends number, Width extends number, Count extends number>(
    part: Table<Rows>,
    features: Preprocessor<Width>,
    other: Tensor<[Count]>,
    batchSize: Count,
  ): [Tensor<[Count, Width]>, Tensor<[Count]>] {
    // @ts-expect-error Count is not Rows
    new TensorDataset(features.transform(part), other);
    const dataset = new TensorDataset(features.transform(part), part.toTensor("price"));
    const batch = first(new DataLoader(dataset, { batchSize, dropLast: true }));
    return batch;
  }
  expectTypeOf(
    firstBatch(train, Preprocessor.fit(train, { numeric: ["a"] }), make<[8]>(), 8)[0],
  ).toEqualTypeOf<Tensor<[8, 1]>>();
});
