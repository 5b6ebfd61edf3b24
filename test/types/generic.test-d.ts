// Rules inside generic code. An annotation is the assertion there, since `expectTypeOf` waits on type parameters.
import {
  cat,
  type Dim,
  dim,
  type DType,
  type FloatDType,
  plus,
  type Plus,
  type Shape,
  type Tensor,
  times,
  type Times,
  zeros,
} from "shapewise";
import { expectTypeOf, test } from "vitest";

test("attention, generic in batch, length, heads and head width", () => {
  function attend<B extends number, T extends number, H extends number, D extends number>(
    x: Tensor<[B, T, Times<H, D>]>,
    weight: Tensor<[Times<D, H>, Times<H, D>]>,
    heads: H,
    width: D,
  ): Tensor<[B, T, Times<H, D>]> {
    const [b, t] = x.shape;
    const split = x.matmul(weight).reshape([b, t, heads, width]).transpose(1, 2);
    const scores: Tensor<[B, H, T, T]> = split.matmul(split.mT).div(width).softmax(-1);
    // @ts-expect-error the transpose is missing
    split.matmul(split);
    // @ts-expect-error B is not T
    x.add(x.transpose(0, 1));
    // @ts-expect-error there are H heads, not 12
    x.reshape([b, t, 12, width]);
    return scores.matmul(split).transpose(1, 2).flatten(2);
  }
  expectTypeOf(attend(zeros([2, 5, 768]), zeros([768, 768]), 12, 64)).toEqualTypeOf<Tensor<[2, 5, 768]>>();
  // @ts-expect-error 12 × 60 is not 768
  attend(zeros([2, 5, 768]), zeros([768, 768]), 12, 60);
});

test("a generic class", () => {
  class Dense<In extends number, Out extends number> {
    readonly weight: Tensor<[In, Out]>;
    constructor(inputs: In, outputs: Out) {
      this.weight = zeros([inputs, outputs]);
    }
    forward<Rows extends number>(x: Tensor<[Rows, In]>): Tensor<[Rows, Out]> {
      // @ts-expect-error the weight is the wrong way round
      x.matmul(this.weight.T);
      return x.matmul(this.weight).add(this.weight.sum(0));
    }
  }
  expectTypeOf(new Dense(3, 4).forward(zeros([7, 3]))).toEqualTypeOf<Tensor<[7, 4]>>();
});

test("symbols merge, split and grow", () => {
  function regroup<B extends number, T extends number>(x: Tensor<[B, T, 768]>) {
    const [b, t] = x.shape;
    const rows: Tensor<[Times<B, T>, 768]> = x.reshape([-1, 768]);
    const swapped: Tensor<[T, B, 12, 64]> = rows.reshape([t, -1, 12, 64]);
    const longer: Tensor<[B, Plus<T, 1>, 768]> = cat([x, zeros([b, 1, 768])], 1);
    // @ts-expect-error B·B is not B·T
    rows.reshape([b, b, 768]);
    // @ts-expect-error T + 1 is not T
    longer.add(x);
    return { swapped, rows: rows.add(zeros([times(t, b), 1])), longer: longer.reshape([plus(1, t), -1]) };
  }
  expectTypeOf(regroup(zeros([32, 1024, 768]))).toEqualTypeOf<{
    swapped: Tensor<[1024, 32, 12, 64]>;
    rows: Tensor<[32768, 768]>;
    longer: Tensor<[1025, 24576]>;
  }>();
});

test("a symbol is never taken to be 1", <N extends number>() => {
  const column = (x: Tensor<[N, 3]>, unknown: Tensor<[number, 3]>) => {
    // @ts-expect-error N need not be 1 or 5
    x.add(zeros([5, 3]));
    // @ts-expect-error N need not be 1
    x.squeeze(0);
    return { sum: x.add(unknown), squeezed: x.squeeze() };
  };
  expectTypeOf(column).returns.toEqualTypeOf<{
    sum: Tensor<[number, 3]>;
    squeezed: Tensor<[...number[], 3]>;
  }>();
});

test("a generic leading part", () => {
  function block<Lead extends Shape>(x: Tensor<[...Lead, 768]>): Tensor<[...Lead, 768]> {
    const hidden: Tensor<[...Lead, 3072]> = x
      .matmul(zeros([768, 3072]))
      .add(zeros([3072]))
      .softmax(-1);
    const total: Tensor<Lead> = x.sum(-1);
    // @ts-expect-error the last axis is 768
    x.matmul(zeros([3072, 768]));
    // @ts-expect-error the last axis is 768
    x.add(zeros([767]));
    return hidden
      .matmul(zeros([3072, 768]))
      .add(x)
      .sub(x.mean(-1, { keepdim: true }))
      .mul(total.unsqueeze(-1));
  }
  function scores<Lead extends Shape, T extends number>(
    q: Tensor<[...Lead, T, 64]>,
  ): Tensor<[...Lead, T, T]> {
    return q.matmul(q.mT);
  }
  expectTypeOf(block(zeros([2, 5, 768]))).toEqualTypeOf<Tensor<[2, 5, 768]>>();
  expectTypeOf(block(zeros([768]))).toEqualTypeOf<Tensor<[768]>>();
  expectTypeOf(scores(zeros([2, 12, 5, 64]))).toEqualTypeOf<Tensor<[2, 12, 5, 5]>>();
});

test("a bare shape and a generic dtype", () => {
  function twice<S extends Shape, D extends FloatDType>(x: Tensor<S, D>): Tensor<S, D> {
    const sizes: Readonly<S> = x.shape;
    expectTypeOf(sizes.length).toExtend<number>();
    return x.add(x).div(2).add(zeros(x.shape)).flatten().reshape(x.shape);
  }
  const ratio = <D extends DType>(x: Tensor<[2], D>) => x.div(x);
  expectTypeOf(twice(zeros([2, 3], { dtype: "float64" }))).toEqualTypeOf<Tensor<[2, 3], "float64">>();
  expectTypeOf(ratio(zeros([2], { dtype: "int8" }))).toEqualTypeOf<Tensor<[2]>>();
});

test("named sizes", () => {
  const [batch, time] = [dim("batch", 2), dim("time", 5)];
  const x = zeros([batch, time, 8]);
  expectTypeOf(x.flatten(0, 1)).toEqualTypeOf<Tensor<[Times<Dim<"batch">, Dim<"time">>, 8]>>();
  expectTypeOf(x.flatten().reshape([time, -1, 8])).toEqualTypeOf<Tensor<[Dim<"time">, Dim<"batch">, 8]>>();
  expectTypeOf(cat([x, x.slice(":", ":")], 1).reshape([batch, 2, -1, 8])).toEqualTypeOf<
    Tensor<[Dim<"batch">, 2, Dim<"time">, 8]>
  >();
  expectTypeOf(dim(String(1), 2)).toEqualTypeOf<number>();
  // @ts-expect-error batch is not time
  x.add(x.transpose(0, 1));
});

test("rank 8", <B extends number>() => {
  const rank8 = (x: Tensor<[B, 2, 3, 4, 5, 6, 7, 8]>): Tensor<[8, 7, 6, 5, 4, 3, 2, B]> =>
    x
      .add(x.sum(3, { keepdim: true }))
      .matmul(zeros([2, 1, 4, 1, 6, 8, 8]))
      .flatten(1)
      .reshape(x.shape)
      .permute([7, 6, 5, 4, 3, 2, 1, 0]);
  expectTypeOf(rank8).toBeFunction();
});
