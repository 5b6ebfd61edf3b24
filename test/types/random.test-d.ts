import {
  bernoulli,
  type Dim,
  empty,
  type FloatDType,
  Generator,
  multinomial,
  rand,
  randint,
  randn,
  randnLike,
  randperm,
  type Shape,
  type Tensor,
} from "shapewise";
import { expectTypeOf, test } from "vitest";

declare const count: number;
declare const batch: Dim<"batch">;
declare const sizes: number[];

test("unknown and named sizes", () => {
  const generator = new Generator(1);
  expectTypeOf(randn([batch, count], { generator })).toEqualTypeOf<Tensor<[Dim<"batch">, number]>>();
  expectTypeOf(randint(5, sizes, { generator })).toEqualTypeOf<Tensor<Shape, "int64">>();
  expectTypeOf(randperm(batch)).toEqualTypeOf<Tensor<[Dim<"batch">], "int64">>();
  expectTypeOf(rand([batch, count]).multinomial(9)).toEqualTypeOf<Tensor<[Dim<"batch">, 9], "int64">>();
  expectTypeOf(multinomial(rand([3]), 9, { replacement: count > 1 })).toEqualTypeOf<Tensor<[9], "int64">>();
  expectTypeOf(multinomial(rand(sizes), 2)).toEqualTypeOf<Tensor<[...number[], 2], "int64">>();
  // @ts-expect-error draws are floats
  rand([2], { dtype: "int32" });
});

test("generic sizes, shapes and dtypes", () => {
  function sized<B extends number, V extends number, D extends FloatDType>(weights: Tensor<[B, V], D>) {
    const [rows, columns] = weights.shape;
    const next: Tensor<[B, 1], "int64"> = multinomial(weights, 1);
    const all: Tensor<[B, V], "int64"> = weights.multinomial(columns);
    const ids: Tensor<[B], "int64"> = randint(columns, [rows]);
    const offsets: Tensor<[B], D> = randint(1, columns, [rows], { dtype: weights.dtype });
    const order: Tensor<[B], "int64"> = randperm(rows);
    const initial: Tensor<[V, B], D> = empty([columns, rows], { dtype: weights.dtype }).uniform_(-1, 1);
    return { next, all, ids, offsets, order, initial };
  }
  expectTypeOf(sized(rand([2, 5])).initial).toEqualTypeOf<Tensor<[5, 2]>>();

  function noise<S extends Shape, D extends FloatDType>(x: Tensor<S, D>): Tensor<S, D>[] {
    const ids: Tensor<S, "int64"> = randint(3, x.shape);
    return [randnLike(x), bernoulli(x), x.normal_(), x.bernoulli_(x), randn(ids.shape, { dtype: x.dtype })];
  }
  expectTypeOf(noise(rand([2]))).toEqualTypeOf<Tensor<[2]>[]>();
});
