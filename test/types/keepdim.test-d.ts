import { type AnyTensor, type FloatDType, type KeptDims, type Shape, type Tensor, zeros } from "shapewise";
import { expectTypeOf, test } from "vitest";

test("a generic shape survives a reduction with keepdim", () => {
  function normalize<S extends Shape, D extends FloatDType>(x: Tensor<S, D>): Tensor<S, D> {
    const spread = x.var(-1, { keepdim: true }).add(1e-5).sqrt();
    return x.sub(x.mean(-1, { keepdim: true })).div(spread);
  }
  const below = <S extends Shape>(x: Tensor<S>, axis: number): Tensor<S> =>
    x.max(axis, { keepdim: true }).values.sub(x);
  const share = <S extends Shape>(x: Tensor<S>): Tensor<S> => x.div(x.sum({ keepdim: true }));
  const center = <Lead extends Shape>(x: Tensor<[...Lead, 3]>): Tensor<[...Lead, 3]> =>
    x.sub(x.mean([0, -1], { keepdim: true }));
  expectTypeOf(center(share(below(normalize(zeros([2, 3])), 0)))).toEqualTypeOf<Tensor<[2, 3]>>();
});

test("the reduced shape is worked out once the caller supplies one", () => {
  const means = <S extends Shape>(x: Tensor<S>) => x.mean(-1, { keepdim: true });
  const widened = <S extends Shape>(x: Tensor<S>): AnyTensor => means(x);
  const rows = <B extends number>(x: Tensor<[B, 3]>): Tensor<[B, 1]> => means(x);
  expectTypeOf(means(zeros([2, 3]))).toEqualTypeOf<Tensor<[2, 1]>>();
  expectTypeOf(widened(rows(zeros([2, 3])))).toEqualTypeOf<AnyTensor>();
  expectTypeOf<KeptDims<Shape, [0]>>().toEqualTypeOf<Shape>();
  expectTypeOf<KeptDims<[2], [5]>>().toEqualTypeOf<Shape>();
});

test("it broadcasts back only to the shape that it came from", () => {
  function mix<S extends Shape, Other extends Shape>(x: Tensor<S>, other: Tensor<Other>) {
    // @ts-expect-error the reduced shape is not S
    const reduced: Tensor<S> = x.mean(-1, { keepdim: true });
    // @ts-expect-error without keepdim, the axes no longer line up
    const dropped: Tensor<S> = x.sub(x.mean(-1));
    return [reduced, dropped, x.sub(other.mean(-1, { keepdim: true }))] as const;
  }
  expectTypeOf(mix(zeros([2]), zeros([3, 2]))[2]).toEqualTypeOf<Tensor<Shape>>();
});
