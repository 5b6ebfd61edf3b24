import { expectTypeOf } from "expect-type";
import type { AnyTensor, DType, Shape, Tensor } from "shapewise";
import { expectShape, gradcheck, tensorMatchers, type TensorMatchers } from "shapewise/testing";
import { expect, test } from "vitest";

declare module "vitest" {
  interface Matchers extends TensorMatchers {}
}

declare const matrix: Tensor<[2, 3]>;
declare const size: number;

test("expectShape takes the exact shape and dtype", () => {
  expectShape(matrix, [2, 3]);
  expectShape(matrix, matrix.shape, "float32");
  // @ts-expect-error
  expectShape(matrix, [3, 2]);
  // @ts-expect-error
  expectShape(matrix, [2, 3, 1]);
  // @ts-expect-error
  expectShape(matrix, [2, 3], "int64");
});

export function widened(
  rows: Tensor<[number, 3]>,
  unranked: AnyTensor,
  untyped: any,
  anyShape: Tensor<any>,
  anySize: Tensor<[any, 3]>,
  impossible: never,
  either: Tensor<[2, 3]> | Tensor<[3, 3]>,
  anyDType: Tensor<[2, 3], DType>,
) {
  // @ts-expect-error
  expectShape(rows, [2, 3]);
  // @ts-expect-error
  expectShape(rows, [size, 3]);
  // @ts-expect-error
  expectShape(matrix, [size, 3]);
  // @ts-expect-error
  expectShape(unranked, [2, 3]);
  // @ts-expect-error
  expectShape(unranked, unranked.shape);
  // @ts-expect-error
  expectShape(untyped, [2, 3]);
  // @ts-expect-error
  expectShape(anyShape, [2, 3]);
  // @ts-expect-error
  expectShape(anySize, [2, 3]);
  // @ts-expect-error
  expectShape(impossible, [2, 3]);
  // @ts-expect-error
  expectShape(either, [2, 3]);
  expectShape(anyDType, [2, 3]);
  // @ts-expect-error
  expectShape(anyDType, [2, 3], "float32");
}

export function generic<Batch extends number, Time extends number, Lead extends Shape, Name extends DType>(
  x: Tensor<[Batch, Time], Name>,
  bare: Tensor<Lead>,
) {
  const [batch, time] = x.shape;
  expectShape(x, [batch, time], x.dtype);
  expectShape(bare, bare.shape);
  // @ts-expect-error
  expectShape(x, [time, batch]);
  // @ts-expect-error
  expectShape(x, [batch, time], "float32");
}

test("gradcheck types its function's parameters", () => {
  const vector = null! as Tensor<[3], "float64">;
  gradcheck((only) => (expectTypeOf(only).toEqualTypeOf(vector), only), vector);
  gradcheck((first, second) => (expectTypeOf(second).toEqualTypeOf(matrix), first), [vector, matrix]);
  // @ts-expect-error
  gradcheck(() => 1, vector);
});

test("the matchers are typed once merged", () => {
  expect.extend(tensorMatchers);
  expect(matrix).not.toHaveShape([2]);
  expect(matrix).toBeCloseToTensor([[1, 2]], { atol: 0.1 });
  // @ts-expect-error
  expect(matrix).toHaveDType("float");
});
