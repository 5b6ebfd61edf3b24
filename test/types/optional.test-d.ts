// An argument that may be `undefined`, or options that may lack a key, give both outcomes.
import {
  type AnyTensor,
  arange,
  cat,
  type Dim,
  type DType,
  empty,
  eye,
  type FloatDType,
  full,
  fullLike,
  linspace,
  oneHot,
  ones,
  rand,
  randint,
  randn,
  randnLike,
  randperm,
  rearrange,
  type Shape,
  stack,
  type Tensor,
  tensor,
  type TensorOptions,
  zeros,
  zerosLike,
} from "shapewise";
import { DataLoader, Preprocessor, type Table, TensorDataset } from "shapewise/data";
import { loadNpy, loadSafetensors } from "shapewise/io";
import { expectTypeOf, test } from "vitest";

declare const axis: 1 | undefined;
const x = zeros([2, 4, 6]);

test("an axis that may be undefined", () => {
  expectTypeOf(x.flatten(axis)).toEqualTypeOf<Tensor<[48]> | Tensor<[2, 24]>>();
  expectTypeOf(x.flatten(undefined, axis)).toEqualTypeOf<Tensor<[48]> | Tensor<[8, 6]>>();
  expectTypeOf(cat([x, x], axis)).toEqualTypeOf<Tensor<[4, 4, 6]> | Tensor<[2, 8, 6]>>();
  expectTypeOf(stack([x], axis)).toEqualTypeOf<Tensor<[1, 2, 4, 6]> | Tensor<[2, 1, 4, 6]>>();
  expectTypeOf(x.split(2, axis)[0]).toEqualTypeOf<Tensor<[2, 4, 6]> | Tensor<[2, 2, 6]>>();
  expectTypeOf(x.chunk(2, axis)[0]).toEqualTypeOf<Tensor<[1, 4, 6]> | Tensor<[2, 2, 6]>>();
  expectTypeOf(x.unbind(axis)[0]).toEqualTypeOf<Tensor<[4, 6]> | Tensor<[2, 6]>>();
  expectTypeOf(eye(3).diagonal(axis)).toEqualTypeOf<Tensor<[3]> | Tensor<[2]>>();
  expectTypeOf(x.diagonal(undefined, undefined, 2)).toEqualTypeOf<Tensor<[4, 2]>>();
  // @ts-expect-error along axis 0, the other sizes differ
  cat([zeros([2, 3]), zeros([2, 4])], axis);
});

test("an optional axis can be passed on", () => {
  const join = (dim?: number) => cat([x, x], dim);
  expectTypeOf(join()).toExtend<Tensor<[number, number, number]>>();
});

test("other arguments that may be undefined", () => {
  const dtype = axis && ("int8" as const);
  const loaded: AnyTensor = x;
  expectTypeOf(loaded.assertShape([2], dtype)).toEqualTypeOf<Tensor<[2], DType>>();
  if (loaded.hasShape([2], dtype)) expectTypeOf(loaded).toEqualTypeOf<Tensor<[2], DType>>();
  expectTypeOf(oneHot(randperm(3), axis)).toEqualTypeOf<Tensor<[3, number], "int64">>();
  // @ts-expect-error without the sizes, the pattern cannot be solved
  rearrange(zeros([6]), "(a b) -> a b", axis && { a: 2 });
});

declare const lacking: { dtype?: "float64" };
declare const absent: { dtype: "float64" } | undefined;
declare const blank: { dtype: "float64" | undefined };

test("options that may have no dtype", () => {
  expectTypeOf(zeros([2], lacking).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(ones([2], absent).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(empty([2], blank).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(rand([2], lacking).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(randn([2], absent).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(eye(2, absent)).toEqualTypeOf<Tensor<[2, 2], FloatDType>>();
  expectTypeOf(eye(2, 3, blank).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(arange(3, absent)).toEqualTypeOf<Tensor<[3], FloatDType>>();
  expectTypeOf(arange(0, 4, 2, lacking).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(linspace(0, 1, 2, lacking).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(randnLike(x, lacking).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(full([2], true, lacking).dtype).toEqualTypeOf<"bool" | "float64">();
  expectTypeOf(tensor([1n], absent).dtype).toEqualTypeOf<"int64" | "float64">();
  expectTypeOf(randint(3, [2], absent).dtype).toEqualTypeOf<"int64" | "float64">();
  expectTypeOf(randperm(3, blank).dtype).toEqualTypeOf<"int64" | "float64">();
  expectTypeOf(zerosLike(randperm(3), lacking).dtype).toEqualTypeOf<"int64" | "float64">();
  expectTypeOf(fullLike(randperm(3), 1, absent).dtype).toEqualTypeOf<"int64" | "float64">();
  expectTypeOf(zeros([2], { dtype: undefined })).toEqualTypeOf<Tensor<[2]>>();
  expectTypeOf(zeros([2], undefined)).toEqualTypeOf<Tensor<[2]>>();
  expectTypeOf(zeros([2], {})).toEqualTypeOf<Tensor<[2]>>();
  // @ts-expect-error a misspelt key beside a good one
  zeros([2], { dtype: "int8", requiresgrad: true });
  // @ts-expect-error likewise
  arange(2, { dtype: "int8", requiresgrad: true });
});

test("a generic list where options could stand", () => {
  const draw = <B extends number>(b: B): Tensor<[B], "int64"> => randint(0, 9, [b]);
  const total = <Axis extends number>(dim: Axis): Tensor<[number, number]> => x.sum([dim]);
  expectTypeOf(draw(total(0).shape[0])).toEqualTypeOf<Tensor<[number], "int64">>();
});

test("options that may have no shape", () => {
  const make = (options: { shape?: [2, 2] }) => tensor([1, 2, 3, 4], options);
  expectTypeOf(make({})).toEqualTypeOf<Tensor<[4]> | Tensor<[2, 2]>>();
  const shaped = <S extends Shape>(data: number[], shape: S): Tensor<S> => tensor(data, { shape });
  expectTypeOf(shaped([1], [1, 1] as const).shape).toEqualTypeOf<readonly [1, 1]>();
});

test("a dtype parameter that defaults to float32 can be passed on", () => {
  const whole = <D extends DType = "float32">(options?: { dtype?: D }): Tensor<[2], D> => zeros([2], options);
  const picked = <D extends FloatDType = "float32">(options?: {
    dtype?: D;
    scale?: number;
  }): Tensor<[2], D> => randn([2], { dtype: options?.dtype });
  expectTypeOf(whole()).toEqualTypeOf<Tensor<[2]>>();
  expectTypeOf(picked({ dtype: "float64" })).toEqualTypeOf<Tensor<[2], "float64">>();

  const order = <D extends DType = "float32">(options?: { dtype?: D }) => randperm(3, options);
  expectTypeOf(order().dtype).toEqualTypeOf<"float32" | "int64">();
  const anyOptions = <Options extends TensorOptions>(options: Options) => zeros([2], options);
  expectTypeOf(anyOptions({}).dtype).toEqualTypeOf<DType>();
});

declare const table: Table;
declare const preprocessor: Preprocessor;
declare const expected: { shape: [2]; dtype: "int8" } | undefined;

test("tables and files", async () => {
  expectTypeOf(table.toTensor("price", lacking).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(preprocessor.transform(table, absent).dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(await loadNpy("x.npy", expected)).toEqualTypeOf<Tensor<[2], "int8"> | AnyTensor>();
  const weights = await loadSafetensors("x.safetensors", expected && { weight: expected });
  expectTypeOf(weights.weight).not.toExtend<Tensor<[2], "int8"> | undefined>();
});

test("a loader's batches are full only if dropLast is certain", () => {
  const dataset = new TensorDataset(x);
  const mayKeep = (options: { batchSize: 2; dropLast?: true }) => [...new DataLoader(dataset, options)];
  const mayBeOne = (options: { batchSize?: 2; dropLast: true }) => [...new DataLoader(dataset, options)];
  const mayHaveNone = (options?: { batchSize: 2; dropLast: true }) => [...new DataLoader(dataset, options)];
  expectTypeOf(mayKeep).returns.toEqualTypeOf<[Tensor<[Dim<"batch">, 4, 6]>][]>();
  expectTypeOf(mayBeOne).returns.toEqualTypeOf<[Tensor<[number, 4, 6]>][]>();
  expectTypeOf(mayHaveNone).returns.toEqualTypeOf<[Tensor<[Dim<"batch">, 4, 6]>][]>();
  expectTypeOf(new DataLoader(dataset).batchSize).toEqualTypeOf<1>();
  // @ts-expect-error a misspelt key beside a good one
  expectTypeOf(new DataLoader(dataset, { batchSize: 2, droplast: true })).toBeObject();
});

test("columns that may be left out give a width that is known only by name", () => {
  const lacks = (columns: { numeric?: ["a"]; categorical: { c: ["x"] } }) =>
    Preprocessor.fit(table, columns).width;
  const blanks = (columns: { numeric: ["a"]; categorical: { c: ["x"] } | undefined }) =>
    Preprocessor.fit(table, columns).width;
  expectTypeOf(lacks).returns.toEqualTypeOf<Dim<"features">>();
  expectTypeOf(blanks).returns.toEqualTypeOf<Dim<"features">>();
});
