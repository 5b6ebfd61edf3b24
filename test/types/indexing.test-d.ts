import { expectTypeOf, test } from "vitest";
import {
  type AnyTensor,
  type Dim,
  type DType,
  type FloatDType,
  type IntDType,
  oneHot,
  type Plus,
  type Shape,
  type Tensor,
  where,
} from "shapewise";

declare function given<S extends Shape, D extends DType = "float32">(): Tensor<S, D>;

test("type parameters", () => {
  function pick<B extends number, C extends number, D extends FloatDType, Id extends IntDType>(
    logits: Tensor<[B, C], D>,
    labels: Tensor<[B, 1], Id>,
    ids: Tensor<[B], Id>,
    longer: Tensor<[Plus<B, 1>, C]>,
    classes: C,
  ) {
    const picked: Tensor<[B, 1], D> = logits.gather(1, labels);
    const square: Tensor<[B, B], D> = logits.indexSelect(-1, ids);
    const placed: Tensor<[B, C], D> = logits.scatter(1, labels, picked).scatterAdd(1, labels, classes);
    const hot: Tensor<[B, C], "int64"> = oneHot(ids, classes);
    longer.gather(1, labels);
    // @ts-expect-error: the axes are swapped.
    logits.T.gather(1, labels);
    // @ts-expect-error
    logits.gather(1, picked);
    // @ts-expect-error
    logits.scatter(1, labels, labels);
    return [square, placed, hot];
  }
  expectTypeOf(pick).toBeFunction();
});

test("masks in generic code", () => {
  function hide<Lead extends Shape, T extends number, D extends FloatDType>(
    scores: Tensor<[...Lead, T, T], D>,
    mask: Tensor<[T, T], "bool">,
    length: T,
  ) {
    const filled: Tensor<[...Lead, T, T], D> = scores.maskedFill(mask, -Infinity).maskedFill_(mask, length);
    const chosen: Tensor<[...Lead, T, T], D> = where(mask, scores, 0.5);
    const kept: Tensor<[number], D> = scores.maskedSelect(mask);
    // @ts-expect-error
    scores.maskedFill(scores, 0);
    // @ts-expect-error
    where(given<[3], "bool">(), scores, 0);
    return [filled, chosen, kept];
  }
  expectTypeOf(hide).toBeFunction();
});

test("a generic lead", () => {
  function pick<Lead extends Shape>(
    logits: Tensor<[...Lead, 10]>,
    labels: Tensor<[...Lead, 1], "int64">,
    ids: Tensor<Lead, "int64">,
  ) {
    const picked: Tensor<[...Lead, 1]> = logits.gather(-1, labels);
    const hot: Tensor<[...Lead, 10], "int64"> = oneHot(ids, 10);
    const some: Tensor<[...Lead, 3]> = logits.indexSelect(-1, given<[3], "int32">());
    return [picked, hot, some];
  }
  expectTypeOf(pick).toBeFunction();
});

test("named sizes", () => {
  const logits = given<[Dim<"train">, 10]>();
  expectTypeOf(logits.gather(1, given<[Dim<"train">, 1], "int64">()).shape).toEqualTypeOf<
    readonly [Dim<"train">, 1]
  >();
  // @ts-expect-error
  logits.gather(1, given<[Dim<"test">, 1], "int64">());
});

test("unknown sizes, ranks and dtypes", () => {
  const matrix = given<[2, 3]>();
  const anything: AnyTensor = given<Shape, DType>();
  expectTypeOf(matrix.gather(1, given<[number, 7], "int64">()).shape).toEqualTypeOf<readonly [number, 7]>();
  expectTypeOf(matrix.gather(0, anything).shape).toEqualTypeOf<readonly [number, number]>();
  expectTypeOf(matrix.indexSelect(0, anything).shape).toEqualTypeOf<readonly [number, 3]>();
  expectTypeOf(matrix.scatter(0, anything, anything)).toEqualTypeOf(matrix);
  expectTypeOf(anything.maskedFill(anything, 0.5).dtype).toEqualTypeOf<DType>();
  expectTypeOf(oneHot(given<[5], "int64">()).shape).toEqualTypeOf<readonly [5, number]>();
  expectTypeOf(matrix.nonzero().shape).toEqualTypeOf<readonly [number, 2]>();
  expectTypeOf(anything.nonzero().shape).toEqualTypeOf<readonly [number, number]>();
});
