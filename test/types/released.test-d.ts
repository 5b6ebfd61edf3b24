// Programs that compiled against version 0.1 because a size was `number`, and are right for every size.
import {
  cat,
  conv1d,
  type Dim,
  dim,
  type DimProduct,
  type DimSum,
  type Drop,
  einsum,
  mseLoss,
  plus,
  type Plus,
  scaledDotProductAttention,
  type Shape,
  stack,
  type Tensor,
  times,
  type Times,
  where,
  zeros,
} from "shapewise";
import { Conv2d, LayerNorm, Linear, MultiheadAttention } from "shapewise/nn";
import { expectTypeOf, test } from "vitest";

test("a causal convolution", <T extends number>() => {
  const weight = zeros([4, 4, 3]);
  const padded = (x: Tensor<[4, T]>) => x.add(conv1d(x.pad([2, 0]), weight));
  const trimmed = (x: Tensor<[4, T]>) => x.add(conv1d(x, weight, { padding: 2 }).slice(":", ":-2"));
  const bounded = (x: Tensor<[4, T]>) => x.add(conv1d(x, weight, { padding: 2 }).slice(":", `:${x.size(1)}`));
  const results: ((x: Tensor<[4, T]>) => Tensor<[4, T]>)[] = [padded, trimmed, bounded];
  expectTypeOf(results).toBeArray();
});

test("shifts and other slices", () => {
  function shifts<T extends number>(x: Tensor<[T]>): Tensor<[T]>[] {
    mseLoss(x.slice("1:"), x.slice(":-1"));
    stack([x.slice(":-1:2"), x.slice("1::2")]);
    x.slice("1:-1").copy_(x.slice("2:").add(x.slice(":-2")));
    x.slice(":8").slice(":4").dot(x.slice(":4"));
    x.slice("::3").dot(x.flip(0).slice("::-3"));
    x.slice(":1").expand([x.size(0)]);
    // No law says that these make the whole, but no size is found for which they do not.
    x.dot(cat([x.slice("::3"), x.slice("1::3"), x.slice("2::3")]));
    return [
      x.add(cat([zeros([1]), x.slice(":-1")])),
      x.add(cat([x.slice("-1:"), x.slice(":-1")])),
      x.add(x.pad([1, 0]).slice(":-1")),
      x.add(cat([x.slice("1::2"), x.slice("::2")])),
      x.sub(x.slice(":1")),
      x.slice("-1:").mul(x),
    ];
  }
  expectTypeOf(shifts(zeros([5]))).toEqualTypeOf<Tensor<[5]>[]>();
});

test("a variable reassigned in a loop", () => {
  function loops<T extends number>(x: Tensor<[1, T]>, unknown: Tensor<[1, number]>) {
    let context: Tensor<[1, number]> = x.slice(":", "-8:");
    let rest = unknown.slice(":", "1:");
    let steps = x.slice(":", "1:");
    let parts = x.chunk(4, 1);
    for (const half of x.chunk(2, 1)) {
      context = cat([context, half.matmul(half.mT)], 1).slice(":", "-8:");
      rest = rest.slice(":", "1:");
      steps = steps.sub(x.slice(":", ":-1"));
      parts = parts.slice(1);
    }
    return { context, rest, steps, parts };
  }
  expectTypeOf(loops(zeros([1, 5]), zeros([1, 5])).steps).toEqualTypeOf<Tensor<[1, 4]>>();
});

test("one of several slices or strides, used twice in a call", <T extends number, Lead extends Shape>() => {
  function either(x: Tensor<[T, 4]>, isShort: boolean): Tensor<[4, 4]> {
    const y = isShort ? x.slice("1:") : x;
    stack([y, y.relu()]);
    y.reshape([y.size(0), 2, 2]);
    where(y.gt(0), y, y.mean(1, { keepdim: true })).add_(y);
    scaledDotProductAttention(x, y, y);
    // @ts-expect-error a size that the members share is still checked
    y.matmul(zeros([5, 4]));
    // @ts-expect-error and so is a member that is not cut
    y.mT.matmul(x.pad([0, 0, 0, 1]));
    return einsum("ta,tb->ab", y, y);
  }
  function lead(x: Tensor<[...Lead, T, 4]>): Tensor<[...Lead, 4, 4]>[] {
    return [x.slice("...", "::2", ":"), x.slice("...", "::3", ":")].map((y) => y.mT.matmul(y));
  }
  function kernels(x: Tensor<[3, T, T]>): Tensor<[8, 8]>[] {
    const features = [new Conv2d(3, 8, 3), new Conv2d(3, 8, 5)].map((conv) => conv.forward(x).flatten(1));
    return features.map((each) => each.matmul(each.mT));
  }
  expectTypeOf([either, lead, kernels]).toBeArray();
});

test("so with named sizes", () => {
  const x = zeros([dim("time", 5), 4]);
  const grams = [x.slice("1:"), x.slice("::2")].map((y) => y.mT.matmul(y));
  expectTypeOf(grams).toEqualTypeOf<Tensor<[4, 4]>[]>();
});

test("a union keeps its sums, and the formulas that its members share", <T extends number>() => {
  const shared = (x: Tensor<[Drop<T, 1>, 4]> | Tensor<[Drop<T, 1>, 8]>): Tensor<[Drop<T, 1>]> => x.sum(1);
  const sums = (x: Tensor<[T]> | Tensor<[Plus<T, 1>]>): typeof x => x.relu();
  expectTypeOf([shared, sums]).toBeArray();
});

test("an annotation that says number", () => {
  class Down<In extends number> {
    readonly conv: Conv2d<In, 8, 3, { stride: number; padding: 1 }>;
    constructor(channels: In, stride: number) {
      this.conv = new Conv2d(channels, 8, 3, { stride, padding: 1 });
    }
    forward<H extends number>(x: Tensor<[In, H, H]>): Tensor<[8, number, number]> {
      const cropped: Tensor<[In, number, number]> = x.slice(":", "1:", "::2");
      return this.conv.forward(cropped);
    }
  }
  expectTypeOf(new Down(3, 2).forward(zeros([3, 9, 9]))).toEqualTypeOf<Tensor<[8, number, number]>>();
});

test("DimProduct and DimSum", () => {
  const [batch, time] = [dim("batch", 2), dim("time", 5)];
  const rows: Tensor<[DimProduct<Dim<"batch">, Dim<"time">>]> = zeros([batch, time]).flatten();
  const longer: Tensor<[DimSum<Dim<"time">, 1>]> = cat([zeros([time]), zeros([1])]);
  const doubled: Tensor<[DimSum<Dim<"time">, Dim<"time">>]> = cat([zeros([time]), zeros([time])]);
  expectTypeOf(rows).toExtend<Tensor<[DimProduct<any, any>]>>();
  expectTypeOf(zeros([times(batch, time)])).toEqualTypeOf(rows);
  expectTypeOf(zeros([plus(time, 1)])).toEqualTypeOf(longer);
  expectTypeOf(doubled.reshape([2, -1])).toEqualTypeOf<Tensor<[2, Dim<"time">]>>();
});

test("a size is inferred from a product as it was written", <D extends number>() => {
  const perHead = <Width extends number>(x: Tensor<[Times<12, Width>]>): Tensor<[Width]> =>
    x.reshape([12, -1]).sum(0);
  expectTypeOf((x: Tensor<[12, D]>): Tensor<[D]> => perHead(x.flatten())).toBeFunction();
});

test("a bare annotation takes a layer with or without a bias, and a bias can be removed", () => {
  const layers: Linear<4, 8>[] = [
    new Linear(4, 8),
    new Linear(4, 8, { bias: false }),
    new Linear<4, 8>(4, 8),
  ];
  const norm: LayerNorm<4> = new LayerNorm(4, { bias: false });
  const attention: MultiheadAttention<4, 2> = new MultiheadAttention(4, 2, { bias: false });
  class Unbiased extends Linear<4, 8> {
    constructor() {
      super(4, 8, { bias: false });
    }
  }
  new Linear(4, 8).bias = undefined;
  expectTypeOf(new Unbiased().bias).toEqualTypeOf<Tensor<[8]> | undefined>();
  expectTypeOf([layers, norm, attention]).toBeArray();
});

test("the manual's steps, where TypeScript itself compares a formula with another size", () => {
  const norm = <N extends number>(y: Tensor<[N]>): Tensor<[]> => y.dot(y);
  function steps<T extends number>(x: Tensor<[T]>, isShort: boolean): Tensor<[8]> {
    let inferred = x.slice("1:");
    // @ts-expect-error its type would be false
    inferred = inferred.slice("1:");
    let annotated: Tensor<[number]> = x.slice("1:");
    annotated = annotated.slice("1:");
    norm<number>(isShort ? inferred : x);
    const length: number = x.slice("1:").size(0);
    return length === x.size(0) ? annotated.assertShape([8]) : x.slice(":8").assertShape([8]);
  }
  expectTypeOf(steps(zeros([9]), true)).toEqualTypeOf<Tensor<[8]>>();
});
