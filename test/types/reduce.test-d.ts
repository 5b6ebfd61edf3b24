import { expectTypeOf } from "expect-type";
import type { AnyTensor, Dim, DType, FloatDType, IntDType, Shape, Tensor } from "shapewise";
import { test } from "vitest";

declare const cube: Tensor<[2, 3, 4]>;
declare const flag: boolean;
declare const axis: number;
declare const axes: number[];

test("type parameters", () => {
  function reduce<Batch extends number, Length extends number>(
    x: Tensor<[Batch, Length, 8]>,
    length: Length,
  ) {
    const pooled: Tensor<[Batch, 8]> = x.mean(1);
    const centred: Tensor<[Batch, Length, 8]> = x.sub(x.mean(-1, { keepdim: true })).softmax(1);
    const best: Tensor<[Batch, Length], "int64"> = x.max(-1).indices;
    const first: Tensor<[Batch, 3, 8]> = x.topk(3, 1).values;
    const last: Tensor<[Batch, Length, Length]> = x.topk(length).values;
    // @ts-expect-error without keepdim, the mean no longer lines up
    x.sub(x.mean(-1));
    // @ts-expect-error there is no axis 3
    x.sum(3);
    return { pooled, centred, best, first, last, peak: x.amax([1, 2]) };
  }
  expectTypeOf(reduce({} as Tensor<[2, 5, 8]>, 5).peak).toEqualTypeOf<Tensor<[2]>>();
});

test("named and unknown sizes", () => {
  const x = {} as Tensor<[Dim<"batch">, number, 8]>;
  expectTypeOf(x.sum(1)).toEqualTypeOf<Tensor<[Dim<"batch">, 8]>>();
  expectTypeOf(x.std([0, 2], { keepdim: true })).toEqualTypeOf<Tensor<[1, number, 1]>>();
  expectTypeOf(x.topk(100, 1).values).toEqualTypeOf<Tensor<[Dim<"batch">, 100, 8]>>();
});

test("a generic leading part", () => {
  function normalize<Lead extends Shape>(x: Tensor<[...Lead, 8]>) {
    const scaled: Tensor<[...Lead, 8]> = x
      .div(x.std(-1, { keepdim: true }))
      .logSoftmax(-1)
      .cumsum(-1);
    const best: Tensor<Lead, "int64"> = x.argmax(-1);
    const top: Tensor<[...Lead, 2]> = x.topk(2).values;
    // @ts-expect-error 9 is more than 8
    x.topk(9);
    return { scaled, best, top, lengths: x.norm(-1), front: x.sum(0) };
  }
  const result = normalize({} as Tensor<[2, 5, 8]>);
  expectTypeOf(result.lengths).toEqualTypeOf<Tensor<[2, 5]>>();
  expectTypeOf(result.front).toEqualTypeOf<Tensor>();
});

test("a wholly generic shape", () => {
  function rank<Sizes extends Shape>(x: Tensor<Sizes>): [Tensor<[]>, Tensor<Sizes>, Tensor<Sizes, "int64">] {
    return [x.sum(), x.softmax(-1).sort().values, x.argsort()];
  }
  expectTypeOf(rank(cube)[2]).toEqualTypeOf<Tensor<[2, 3, 4], "int64">>();
});

test("generic dtypes", () => {
  function floats<Element extends FloatDType>(x: Tensor<[2, 3], Element>): Tensor<[3], Element>[] {
    const found: Tensor<[], "bool"> = x.any();
    void found;
    return [x.sum(0), x.mean(0), x.var(0), x.logsumexp(0), x.max(0).values, x.softmax(0).cumsum(0).amin(0)];
  }
  function integers<Element extends IntDType>(x: Tensor<[2, 3], Element>): Tensor<[3], "int64">[] {
    // @ts-expect-error integers have no mean
    x.mean();
    return [x.sum(0), x.argmax(0)];
  }
  function total<Element extends DType>(x: Tensor<[2], Element>) {
    return x.sum();
  }
  expectTypeOf(floats({} as Tensor<[2, 3], "float64">)).toEqualTypeOf<Tensor<[3], "float64">[]>();
  expectTypeOf(integers({} as Tensor<[2, 3], "int8">)).toEqualTypeOf<Tensor<[3], "int64">[]>();
  expectTypeOf(total({} as Tensor<[2], "int8">)).toEqualTypeOf<Tensor<[], "int64">>();
});

test("axes known only at run time", () => {
  expectTypeOf(cube.sum(axis)).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(cube.sum([0, axis])).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(cube.sum(axes)).toEqualTypeOf<Tensor>();
  expectTypeOf(cube.sum(axes, { keepdim: true })).toEqualTypeOf<Tensor<[number, number, number]>>();
  expectTypeOf(cube.max(axis).values).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(cube.topk(axis, 1).values).toEqualTypeOf<Tensor<[2, number, 4]>>();
  const along = <Axis extends number, Keep extends boolean>(dim: Axis, keepdim: Keep) =>
    cube.sum(dim, { keepdim });
  expectTypeOf(along(0, true)).toEqualTypeOf<Tensor<[number, number]> | Tensor<[number, number, number]>>();
});

test("arguments that may be either of two things give either result", () => {
  type Either = Tensor<[2, 4]> | Tensor<[2, 1, 4]>;
  expectTypeOf(cube.sum(1, { keepdim: flag })).toEqualTypeOf<Either>();
  expectTypeOf(cube.sum(1, flag ? { keepdim: true } : undefined)).toEqualTypeOf<Either>();
  expectTypeOf(cube.sum(1, {} as { keepdim?: true })).toEqualTypeOf<Either>();
  expectTypeOf(cube.sum(flag ? 0 : undefined)).toEqualTypeOf<Tensor<[3, 4]> | Tensor<[]>>();
  expectTypeOf(cube.topk(1, flag ? 0 : undefined).values).toEqualTypeOf<
    Tensor<[1, 3, 4]> | Tensor<[2, 3, 1]>
  >();
  expectTypeOf((flag ? cube : cube.sum(0)).sum(0)).toEqualTypeOf<Tensor<[3, 4]> | Tensor<[4]>>();
  // @ts-expect-error the matrix has no axis 2
  (flag ? cube : cube.sum(0)).sum(2);
});

test("unknown rank and dtype", () => {
  const x = {} as AnyTensor;
  expectTypeOf(x.mean()).toEqualTypeOf<Tensor<[], FloatDType>>();
  expectTypeOf(x.argmax(5)).toEqualTypeOf<Tensor<Shape, "int64">>();
});

test("misspelt or misplaced arguments", () => {
  // @ts-expect-error NumPy's spelling
  cube.sum(0, { keepdims: true });
  // @ts-expect-error beside a key that is right
  cube.std({ keepdim: true, ddof: 0 });
  // @ts-expect-error only var and std have it
  cube.sum(0, { keepdim: true, correction: 0 });
  // @ts-expect-error an index is along one axis
  cube.argmax([0, 1]);
  // @ts-expect-error there is no default axis
  cube.softmax();
});
