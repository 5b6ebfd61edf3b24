import { expectTypeOf } from "expect-type";
import { type AnyTensor, type FloatDType, noGrad, scope, type Shape, type Tensor } from "shapewise";
import { test } from "vitest";

declare const loss: Tensor<[]>;
declare const matrix: Tensor<[2, 3], "float64">;
declare const column: Tensor<[2, 1]>;
declare const rows: Tensor<[number, 3]>;
declare const vector: Tensor<[number]>;
declare const indices: Tensor<[], "int64">;
declare const anything: AnyTensor;

test("grad has its tensor's type", () => {
  expectTypeOf(matrix.requiresGrad_()).toEqualTypeOf<Tensor<[2, 3], "float64">>();
  expectTypeOf(matrix.detach().grad).toEqualTypeOf<Tensor<[2, 3], "float64"> | undefined>();
  matrix.grad = undefined;
  matrix.grad = matrix;
  // @ts-expect-error
  matrix.grad = column;
});

test("only floats have gradients", () => {
  anything.requiresGrad_().retainGrad();
  indices.requiresGrad_(false);
  // @ts-expect-error
  indices.requiresGrad_();
  // @ts-expect-error
  indices.backward();
});

test("backward needs a seed unless the tensor may have one element", () => {
  loss.backward();
  loss.backward(undefined, { retainGraph: true });
  vector.backward();
  anything.backward();
  // @ts-expect-error
  matrix.backward();
  // @ts-expect-error
  rows.backward(undefined, { retainGraph: true });
});

test("a seed has the tensor's shape", () => {
  matrix.backward(matrix, { retainGraph: true });
  matrix.backward(rows);
  matrix.backward(anything);
  anything.backward(matrix);
  // @ts-expect-error
  matrix.backward(column);
  // @ts-expect-error
  matrix.backward(loss);
});

export function generic<Batch extends number, Lead extends Shape, Float extends FloatDType>(
  scalar: Tensor<[], Float>,
  batch: Tensor<[Batch], Float>,
  open: Tensor<[...Lead, 3]>,
  bare: Tensor<Lead>,
) {
  scalar.backward();
  batch.requiresGrad_().backward(batch);
  open.backward(open);
  const grad: Tensor<[Batch], Float> | undefined = batch.grad;
  const kept: Tensor<[...Lead, 3]> = scope(() => noGrad(() => open));
  // @ts-expect-error
  batch.backward();
  // @ts-expect-error
  bare.backward();
  // @ts-expect-error
  open.backward(column);
  return [grad, kept];
}

test("scope and noGrad return what their function does, unless that is a promise", () => {
  expectTypeOf(scope(() => ({ loss, count: 1 }))).toEqualTypeOf<{ loss: Tensor<[]>; count: number }>();
  expectTypeOf(noGrad(() => {})).toBeVoid();
  expectTypeOf(scope(() => JSON.parse(""))).toBeAny();
  const wrap = <Value>(compute: () => Value): Value => scope(() => noGrad(compute));
  expectTypeOf(wrap(() => loss)).toEqualTypeOf<Tensor<[]>>();
  // @ts-expect-error
  scope(async () => loss);
  // @ts-expect-error
  noGrad(async () => {});
  // @ts-expect-error
  noGrad(() => (loss.requiresGrad ? Promise.resolve(1) : 1));
});

test("a tensor is disposable", () => {
  using held = loss;
  expectTypeOf(held).toExtend<Disposable>();
});
