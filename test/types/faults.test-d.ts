// The types of everyday programs that other tensor libraries got wrong. test/ops has their values.
import { arange, cat, type Shape, type Tensor, tensor, zeros } from "shapewise";
import { expectTypeOf, test } from "vitest";

test("a mismatch is an error even if its result is unused", () => {
  // @ts-expect-error the inner sizes differ
  zeros([2, 3]).matmul(zeros([4, 5]));
});

test("a shape kept in a variable compiles, with unknown sizes", () => {
  const sizes = [2, 3];
  expectTypeOf(zeros(sizes)).toEqualTypeOf<Tensor<Shape>>();
});

test("toArray is typed by rank", () => {
  expectTypeOf(zeros([2, 2]).toArray()).toEqualTypeOf<number[][]>();
  expectTypeOf(zeros([]).toArray()).toEqualTypeOf<number>();
});

test("batches broadcast, and a batch of 1 stays", () => {
  expectTypeOf(zeros([2, 2, 2, 2]).matmul(zeros([2, 2, 1]))).toEqualTypeOf<Tensor<[2, 2, 2, 1]>>();
  expectTypeOf(zeros([1, 2, 3]).matmul(zeros([3, 4]))).toEqualTypeOf<Tensor<[1, 2, 4]>>();
});

test("slices are clamped, and indices are not", () => {
  expectTypeOf(arange(4).slice("-3:-5:-1")).toEqualTypeOf<Tensor<[2]>>();
  expectTypeOf(arange(4).slice("1:99")).toEqualTypeOf<Tensor<[3]>>();
  expectTypeOf(zeros([4, 2, 2]).slice("2:3").reshape([2, 2])).toEqualTypeOf<Tensor<[2, 2]>>();
  // @ts-expect-error index 4 of 4
  arange(4).slice(4);
});

test("rows, columns and joins of a 3 by 3 tensor", () => {
  const x = zeros([3, 3]);
  expectTypeOf(x.slice(":2")).toEqualTypeOf<Tensor<[2, 3]>>();
  expectTypeOf(x.slice(":", ":2")).toEqualTypeOf<Tensor<[3, 2]>>();
  expectTypeOf(x.slice(":", 0).fill_(4)).toEqualTypeOf<Tensor<[3]>>();
  expectTypeOf(cat([x, x])).toEqualTypeOf<Tensor<[6, 3]>>();
  expectTypeOf(cat([x, x, x], 1)).toEqualTypeOf<Tensor<[3, 9]>>();
});

test("integers stay integers", () => {
  expectTypeOf(tensor([16777216, 1, 1, 1], { dtype: "int32" }).sum()).toEqualTypeOf<Tensor<[], "int64">>();
  expectTypeOf(tensor([1, 2], { dtype: "int64" })).toEqualTypeOf(tensor([1n, 2n]));
});
