// The formulas that operations give for symbols. test/types/chains.test.ts holds them against the run time.
import {
  arange,
  avgPool2d,
  cat,
  conv1d,
  conv2d,
  type Div,
  type Drop,
  exactDiv,
  floorDiv,
  type FloorDiv,
  maxPool2d,
  type Min,
  minus,
  type Minus,
  mseLoss,
  plus,
  type Plus,
  rearrange,
  type Tensor,
  type Times,
  zeros,
} from "shapewise";
import { expectTypeOf, test } from "vitest";

type HalfUp<Size> = FloorDiv<Plus<Size, 1>, 2>;
declare const filters: Tensor<[3, 3, 3, 3]>;

test("-1 is an exact quotient", () => {
  function regroup<T extends number, C extends number, H extends number>(
    x: Tensor<[T, C]>,
    pairs: Tensor<[T, 2]>,
    h: H,
  ) {
    type Heads = Tensor<[T, H, Div<C, H>]>;
    const t = x.size(0);
    const split: Heads[] = [x.reshape([t, h, -1]), x.view([t, h, -1]), x.unflatten(1, [h, -1])];
    const named: Heads = rearrange(x, "t (h d) -> t h d", { h });
    const merged: Tensor<[T, C]> = named.flatten(1);
    const longer: Tensor<[Plus<T, 1>, 2]> = cat([pairs.flatten(), zeros([2])]).reshape([-1, 2]);
    // @ts-expect-error 2T + 1 is never even
    cat([pairs.flatten(), zeros([1])]).reshape([-1, 2]);
    return { split, named, merged, longer };
  }
  expectTypeOf(regroup(zeros([5, 768]), zeros([5, 2]), 12).named).toEqualTypeOf<Tensor<[5, 12, 64]>>();
});

test("a factor of a product cancels, and heads merge again", <C extends number, H extends number>() => {
  function fused(x: Tensor<[Times<3, C>]>, h: H, c: C) {
    const parts: Tensor<[3, H, Div<C, H>]> = x.unflatten(0, [3, h, -1]);
    const merged: Tensor<[3, C]> = parts.flatten(1);
    // @ts-expect-error the heads are not the three parts
    const swapped: Tensor<[C, Div<C, H>]> = parts.flatten(0, 1);
    // @ts-expect-error three parts are not two
    x.reshape([2, c]);
    return [merged, swapped, x.reshape([c, -1])] as const;
  }
  expectTypeOf<ReturnType<typeof fused>[2]["shape"][1]>().toEqualTypeOf<3>();
});

test("a slice clamps, and narrow and pad are exact", () => {
  function cut<T extends number, P extends number>(
    x: Tensor<[T]>,
    even: Tensor<[Times<2, T>]>,
    past: Tensor<[P]>,
  ) {
    const [t, p] = [x.size(0), past.size(0)];
    const last: Tensor<[Min<T, 1>]> = x.slice("-1:");
    const shifted: Tensor<[Drop<T, 1>]>[] = [x.slice("1:"), x.slice(":-1"), x.slice("-2::-1")];
    const halves: Tensor<[T]>[] = [even.slice("::2"), even.slice("1::2"), even.slice(`${t}:`)];
    const fresh: Tensor<[T]> = cat([past, x]).slice(`${p}:${plus(p, t)}`);
    const table: Tensor<[Min<1024, T>]> = zeros([1024]).slice(`:${t}`);
    const exact: Tensor<[Minus<T, 1>]>[] = [x.narrow(0, 1, minus(t, 1)), x.pad([-1, 0]), arange(1, t)];
    const ends: [Tensor<[1]>, Tensor<[Minus<T, 1>]>] = x.split([1, minus(t, 1)]);
    const places: Tensor<[T]> = arange(p, plus(p, t));
    // @ts-expect-error T may be more than 1024
    x.add(table);
    // @ts-expect-error off by one
    x.slice("2:").add(x.slice(":-1"));
    // @ts-expect-error this never fits
    x.narrow(0, 1, t);
    return {
      last,
      shifted,
      halves,
      fresh,
      exact,
      ends,
      places,
      fromEnd: x.slice(`-${p}:`),
      from: x.slice(`${p}:`),
    };
  }
  type Cut<T extends number, P extends number> = ReturnType<typeof cut<T, P>>;
  expectTypeOf<Cut<0, 3>["last"]>().toEqualTypeOf<Tensor<[0]>>();
  // "-0:" is the whole axis, and a negative bound is no size.
  expectTypeOf<Cut<5, 0>["fromEnd"]>().toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf<Cut<5, -2>["from"]>().toEqualTypeOf<Tensor<[number]>>();
});

test("chunks of a symbol are uneven, and make the whole again", () => {
  function swap<D extends number>(x: Tensor<[D]>): Tensor<[D]> {
    const [left, right] = x.chunk(2);
    const sizes: [HalfUp<D>, FloorDiv<D, 2>] = [left.size(0), right.size(0)];
    // @ts-expect-error they differ where D is odd
    left.add(right);
    const [first, second, third] = x.chunk(3);
    return cat([right, left])
      .add(cat([third, second, first]))
      .mul(sizes.length);
  }
  expectTypeOf(swap(zeros([5]))).toEqualTypeOf<Tensor<[5]>>();
});

test("a rounded quotient meets an exact one that it must equal", <D extends number>() => {
  const rotary = (x: Tensor<[Div<D, 2>]>, d: D): Tensor<[Div<D, 2>]> => x.mul(arange(0, d, 2));
  const patches = (d: D): Tensor<[Times<Div<D, 4>, Div<D, 4>>]> =>
    zeros([exactDiv(d, 4), exactDiv(d, 4)])
      .flatten()
      .add(zeros([floorDiv(d, 4), floorDiv(d, 4)]).flatten());
  expectTypeOf([rotary, patches]).toBeArray();
});

test("an empty axis is left to run time", () => {
  function shift<B extends number, T extends number>(x: Tensor<[B, T]>, start: Tensor<[B, 1]>): Tensor<[B]> {
    return x
      .slice(":", "-1:")
      .squeeze(1)
      .add(mseLoss(cat([start, x.slice(":", ":-1")], 1), x));
  }
  expectTypeOf(shift(zeros([2, 5]), zeros([2, 1]))).toEqualTypeOf<Tensor<[2]>>();
});

test("convolution and pooling", () => {
  function windows<H extends number, K extends number, S extends number>(
    x: Tensor<[1, 3, H, H]>,
    kernel: Tensor<[3, 3, K]>,
    stride: S,
  ) {
    type Square<Side extends number> = Tensor<[1, 3, Side, Side]>;
    const down = conv2d(x, filters, { stride: 2, padding: 1 });
    const twice: Square<FloorDiv<Plus<H, 3>, 4>> = maxPool2d(down, 3, { stride: 2, padding: 1 });
    const ceiled: Square<HalfUp<H>> = avgPool2d(x, 2, { ceilMode: true });
    const valid: Square<Minus<H, 4>> = conv2d(x, filters, { dilation: 2 });
    const padded: Square<H> = conv2d(x.pad([1, 1, 1, 1]), filters);
    const causal: Tensor<[1, 3, H]> = conv1d(x.select(2, 0).pad([minus(kernel.size(2), 1), 0]), kernel);
    const strided: Square<Plus<FloorDiv<Minus<H, 1>, S>, 1>> = conv2d(x, filters, { stride, padding: 1 });
    const tiled: Square<FloorDiv<H, S>> = maxPool2d(x, stride);
    // @ts-expect-error the shortcut lacks its stride
    down.add(x);
    // @ts-expect-error pooling rounds down, and the convolution up
    down.add(maxPool2d(x, 2));
    return { down, twice, ceiled, valid, padded, causal, strided, tiled };
  }
  const { down, strided } = windows(zeros([1, 3, 16, 16]), zeros([3, 3, 4]), 3);
  expectTypeOf(down).toEqualTypeOf<Tensor<[1, 3, 8, 8]>>();
  expectTypeOf(strided).toEqualTypeOf<Tensor<[1, 3, 6, 6]>>();
});

test("mapAlong keeps the length that a loop over unbind loses", () => {
  function bidirectional<B extends number, T extends number, H extends number>(
    x: Tensor<[B, T, H]>,
  ): Tensor<[B, T, Times<2, H>]> {
    let state = zeros([x.size(0), x.size(2)]);
    const step = (input: Tensor<[B, H]>) => (state = state.add(input).tanh());
    return cat([x.mapAlong(1, step), x.flip(1).mapAlong(1, step).flip(1)], 2);
  }
  expectTypeOf(bidirectional(zeros([2, 5, 8]))).toEqualTypeOf<Tensor<[2, 5, 16]>>();
});
