// The operators on sizes. In generic code an annotation is the assertion, since `expectTypeOf` waits there.
import {
  arange,
  cat,
  ceilDiv,
  type CeilDiv,
  type Dim,
  type DimProduct,
  dims,
  type Dims,
  type Div,
  drop,
  type Drop,
  exactDiv,
  eye,
  floorDiv,
  type FloorDiv,
  full,
  linspace,
  type Min,
  minSize,
  minus,
  type Minus,
  type MultipleOf,
  oneHot,
  plus,
  type Plus,
  randperm,
  type Tensor,
  times,
  type Times,
  zeros,
} from "shapewise";
import { Conv1d, MultiheadAttention } from "shapewise/nn";
import { expectTypeOf, test } from "vitest";

/** Compiles only if each size is assignable to the other. */
declare function same<Left extends number, Right extends number>(
  both: (left: Tensor<[Left]>, right: Tensor<[Right]>) => [Tensor<[NoInfer<Right>]>, Tensor<[NoInfer<Left>]>],
): void;

test("literals give literals", () => {
  expectTypeOf<[Plus<7, 2>, Minus<7, 2>, Times<7, 2>, Div<8, 2>]>().toEqualTypeOf<[9, 5, 14, 4]>();
  expectTypeOf<[FloorDiv<7, 2>, Min<7, 2>, Drop<7, 2>, Drop<2, 7>]>().toEqualTypeOf<[3, 2, 5, 0]>();
  expectTypeOf([
    minus(7, 2),
    exactDiv(8, 2),
    floorDiv(7, 2),
    minSize(7, 2),
    drop(2, 7),
  ] as const).toEqualTypeOf<readonly [5, 4, 3, 2, 0]>();
  expectTypeOf<Times<2 | 3, 4>>().toEqualTypeOf<8 | 12>();
  expectTypeOf<[Plus<number, 1>, Plus<2.5, 1>, FloorDiv<4, 0>, Drop<5, -2>]>().toEqualTypeOf<
    [number, number, number, number]
  >();
});

test("a formula that no size has accepts none", () => {
  expectTypeOf<3>().not.toExtend<Div<7, 2>>();
  expectTypeOf<0>().not.toExtend<Minus<2, 3>>();
  expectTypeOf<Times<Div<7, 2>, 2>>().toEqualTypeOf<7>();
});

test("equal formulas of type parameters are one size", <B extends number, T extends number, H extends
  number>() => {
  same<Times<B, T>, Times<T, B>>((a, b) => [a, b]);
  same<Plus<H, H>, Times<2, H>>((a, b) => [a, b]);
  same<Times<B, Plus<T, 1>>, Plus<B, Times<T, B>>>((a, b) => [a, b]);
  same<Plus<T, -1>, Minus<T, 1>>((a, b) => [a, b]);
  same<Times<H, Div<T, H>>, T>((a, b) => [a, b]);
  same<Div<Plus<Times<B, T>, B>, Plus<1, T>>, B>((a, b) => [a, b]);
  same<Plus<FloorDiv<Minus<H, 1>, 2>, 1>, FloorDiv<Plus<H, 1>, 2>>((a, b) => [a, b]);
  same<Plus<FloorDiv<Minus<H, 1>, B>, 1>, FloorDiv<Plus<H, Minus<B, 1>>, B>>((a, b) => [a, b]);
  same<FloorDiv<FloorDiv<H, 2>, 2>, FloorDiv<H, 4>>((a, b) => [a, b]);
  same<Plus<FloorDiv<H, 2>, FloorDiv<Plus<H, 1>, 2>>, H>((a, b) => [a, b]);
  same<Plus<Min<T, 1>, Drop<T, 1>>, T>((a, b) => [a, b]);
  same<Drop<Drop<T, 1>, B>, Drop<T, Plus<B, 1>>>((a, b) => [a, b]);
  same<Min<Min<T, 16>, 8>, Min<8, T>>((a, b) => [a, b]);
});

test("unequal ones are not", <B extends number, T extends number>() => {
  // @ts-expect-error the sign counts
  same<Times<Plus<T, -1>, 2>, Plus<Times<T, 2>, 2>>((a, b) => [a, b]);
  // @ts-expect-error a sum is not a product
  same<Plus<B, T>, Times<B, T>>((a, b) => [a, b]);
  // @ts-expect-error they differ where T is odd
  same<FloorDiv<T, 2>, FloorDiv<Plus<T, 1>, 2>>((a, b) => [a, b]);
  // @ts-expect-error so do these
  same<Times<FloorDiv<T, 2>, 2>, T>((a, b) => [a, b]);
  // @ts-expect-error they differ where T is 0
  same<Plus<Drop<T, 1>, 1>, T>((a, b) => [a, b]);
  // @ts-expect-error an operation sees the sign too
  const _sum = (a: Tensor<[Times<Plus<T, -1>, 2>]>, b: Tensor<[Plus<Times<T, 2>, 2>]>) => a.add(b);
});

test("named sizes obey the same laws", () => {
  const config = dims({ width: 768, heads: 12 });
  type Width = Dim<"width">;
  type Heads = Dim<"heads">;
  expectTypeOf(config).toEqualTypeOf<Dims<"width" | "heads">>();
  expectTypeOf(times(config.heads, exactDiv(config.width, config.heads))).toEqualTypeOf<Width>();
  same<Times<Width, Heads>, DimProduct<Heads, Width>>((a, b) => [a, b]);
  same<Plus<Width, Width>, Times<2, Width>>((a, b) => [a, b]);
  // @ts-expect-error the quotient is upside down
  same<Div<Width, Heads>, Div<Heads, Width>>((a, b) => [a, b]);
  // @ts-expect-error one name is not another
  zeros([config.width]).add(zeros([config.heads]));
});

test("sizes from a configuration type are never merged", () => {
  function join<Config extends { a: number; b: number }>(a: Tensor<[Config["a"]]>, b: Tensor<[Config["b"]]>) {
    return cat([a, b, b]);
  }
  expectTypeOf(join<{ a: 2; b: 5 }>).returns.toEqualTypeOf<Tensor<[12]>>();
});

test("NoInfer lets an argument match a formula that is written another way", <P extends number, T extends
  number>() => {
  function older<A extends number, B extends number>(
    all: Tensor<[NoInfer<Plus<A, B>>]>,
    a: A,
    b: B,
  ): Tensor<[A]> {
    return all.slice(`${b}:`).add(zeros([a]));
  }
  expectTypeOf((all: Tensor<[Plus<T, P>]>, p: P, t: T): Tensor<[P]> => older(all, p, t)).toBeFunction();
});

test("any size is accepted wherever a size is", () => {
  function sized<P extends number, T extends number>(x: Tensor<[4, 99]>, p: P, t: T) {
    type Total = Plus<P, T>;
    const total = plus(p, t);
    const vectors: Tensor<[Total]>[] = [
      arange(total),
      linspace(0, 1, total),
      full([total], total),
      eye(total).sum(0),
    ];
    const rows: Tensor<[4, Total]>[] = [x.narrow(1, times(2, p), plus(p, t)), x.topk(plus(t, p)).values];
    const order: Tensor<[Total], "int64"> = randperm(plus(p, t));
    const hot: Tensor<[4, Total], "int64"> = oneHot(x.argmax(1), plus(p, t));
    const column: Tensor<[4]> = x.select(1, minus(t, 1)).div(times(p, t));
    const filter: Tensor<[1, 1, Total]> = new Conv1d(1, 1, plus(p, t)).weight;
    const attention: MultiheadAttention<Times<Total, 8>, Total> = new MultiheadAttention(
      times(total, 8),
      plus(p, t),
    );
    return { vectors, rows, order, hot, column, filter, attention };
  }
  expectTypeOf(sized(zeros([4, 99]), 3, 2).order).toEqualTypeOf<Tensor<[5], "int64">>();
});

test("a quotient that rounds up is what a stride leaves", () => {
  const stride = <T extends number, S extends number>(x: Tensor<[3, T]>, stride: S) => {
    const strided: Tensor<[3, CeilDiv<T, S>]> = new Conv1d(3, 3, 3, { stride, padding: 1 }).forward(x);
    const evens: Tensor<[3, CeilDiv<T, 2>]> = x.slice(":", "::2");
    const whole: Tensor<[3, CeilDiv<T, 1>]> = x;
    // @ts-expect-error it differs for an odd T
    const down: Tensor<[3, FloorDiv<T, 2>]> = evens;
    return [strided.add(zeros([ceilDiv(x.size(1), stride)])), whole, down] as const;
  };
  expectTypeOf(stride(zeros([3, 7]), 3)[0]).toEqualTypeOf<Tensor<[3, 3]>>();
  expectTypeOf(ceilDiv(Number(7), 2)).toEqualTypeOf<number>();
});

test("a function can require a multiple", () => {
  function split<C extends number, H extends number>(
    x: Tensor<[5, MultipleOf<C, H>]>,
    heads: H,
  ): Tensor<[5, H, Div<C, H>]> {
    const plain: Tensor<[5, C]> = x;
    return x.add(plain).reshape([5, heads, -1]);
  }
  expectTypeOf(split(zeros([5, 768]), 12)).toEqualTypeOf<Tensor<[5, 12, 64]>>();
  // @ts-expect-error 770 is not a multiple of 12
  split(zeros([5, 770]), 12);

  // What the compiler cannot divide is left to run time.
  const { width, heads } = dims({ width: 768, heads: 12 });
  expectTypeOf(split(zeros([5, width]), heads).size(2)).toEqualTypeOf<Div<Dim<"width">, Dim<"heads">>>();
  expectTypeOf(split(zeros([5, Number(width)]), 12)).toEqualTypeOf<Tensor<[5, 12, number]>>();
  const doubled = <C extends number>(c: C): Tensor<[5, 2, C]> => split(zeros([5, plus(c, c)]), 2);
  expectTypeOf(doubled(4)).toEqualTypeOf<Tensor<[5, 2, 4]>>();
});

test("a generic class that holds a formula widens with its size", () => {
  class Doubler<out Width extends number> {
    declare readonly weight: Tensor<[Times<2, Width>]>;
  }
  expectTypeOf<Doubler<4>>().toExtend<Doubler<number>>();
  expectTypeOf<Doubler<4>>().not.toExtend<Doubler<5>>();
});
