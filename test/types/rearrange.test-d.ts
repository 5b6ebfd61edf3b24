import { expectTypeOf, test } from "vitest";
import { rearrange, reduce, repeat } from "shapewise";
import type { Dim, Div, FloatDType, Shape, Tensor, Times } from "shapewise";

declare function make<S extends Shape>(): Tensor<S>;
declare const count: number;

test("heads split and merge when every size is a type parameter", () => {
  function heads<
    B extends number,
    T extends number,
    H extends number,
    W extends number,
    D extends FloatDType,
  >(x: Tensor<[B, T, Times<H, W>], D>, h: H) {
    const split: Tensor<[B, H, T, W], D> = rearrange(x, "b t (h w) -> b h t w", { h });
    const merged: Tensor<[B, T, Times<H, W>], D> = rearrange(split, "b h t w -> b t (h w)");
    const pooled: Tensor<[B, W], D> = reduce(merged, "b t (h w) -> b w", "mean", { h });
    const tiled: Tensor<[Times<B, H>, W], D> = repeat(pooled, "b w -> (b h) w", { h });
    const _halves: Tensor<[B, 2, T, Div<Times<H, W>, 2>], D> = rearrange(x, "b t (h w) -> b h t w", { h: 2 });
    // @ts-expect-error B is not H
    rearrange(x, "b t c -> t b c", { b: h });
    return tiled;
  }
  expectTypeOf(heads<2, 5, 12, 64, "float32">(make(), 12)).toEqualTypeOf<Tensor<[24, 64]>>();
});

test("named sizes", () => {
  const flat = rearrange(make<[Dim<"batch">, 6]>(), "b (h w) -> (b h) w", { h: 2 });
  expectTypeOf(flat).toEqualTypeOf<Tensor<[Times<Dim<"batch">, 2>, 3]>>();
  expectTypeOf(rearrange(flat, "(b 1 h) w -> b h w", { h: 2 })).toEqualTypeOf<Tensor<[Dim<"batch">, 2, 3]>>();
});

test("unknown sizes keep what is known", () => {
  const sizes = { h: 2 };
  const table: Record<string, number> = sizes;
  const x = make<[3, 8]>();
  expectTypeOf(rearrange(make<[number, number]>(), "t (h d) -> h t d", { h: 2 })).toEqualTypeOf<
    Tensor<[2, number, number]>
  >();
  expectTypeOf(rearrange(x, "t (h d) -> h t d", sizes)).toEqualTypeOf<Tensor<[number, 3, number]>>();
  expectTypeOf(rearrange(x, "t (h d) -> h t d", table)).toEqualTypeOf<Tensor<[number, 3, number]>>();
  expectTypeOf(rearrange(x, "t d -> d t", { t: count })).toEqualTypeOf<Tensor<[8, 3]>>();
  expectTypeOf(rearrange(x, `t d -> ${count} d t`)).toEqualTypeOf<Tensor>();
});

test("a pattern gives a tensor of unknown rank its rank", () => {
  expectTypeOf(rearrange(make<Shape>(), "h w -> w h 1")).toEqualTypeOf<Tensor<[number, number, 1]>>();
  expectTypeOf(rearrange(make<Shape>(), "b ... -> b (...)")).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(repeat(make<Shape>(), "b ... -> b ... 2")).toEqualTypeOf<Tensor<[...number[], 2]>>();
});

test("'...' carries a generic lead", () => {
  function trailing<Lead extends Shape>(x: Tensor<[...Lead, 768]>) {
    const heads: Tensor<[...Lead, 12, 64]> = rearrange(x, "... (h d) -> ... h d", { h: 12 });
    const pooled: Tensor<[768]> = reduce(x, "... c -> c", "max");
    return [heads, pooled, rearrange(x, "... c -> (...) c")] as const;
  }
  expectTypeOf(trailing(make<[2, 768]>())[2]).toEqualTypeOf<Tensor<[number, 768]>>();
});

test("a pattern or sizes that are type parameters compile", () => {
  function apply<Text extends string, Sizes extends { h: number }>(pattern: Text, sizes: Sizes) {
    return [rearrange(make<[6]>(), pattern), rearrange(make<[6]>(), "(h w) -> h w", sizes)] as const;
  }
  expectTypeOf(apply("a -> a", { h: 2 })).toEqualTypeOf<readonly [Tensor, Tensor<[number, number]>]>();
});

test("unions", () => {
  const h = count > 0 ? 2 : 3;
  expectTypeOf(rearrange(make<[6]>(), "(h w) -> h w", { h })).toEqualTypeOf<
    Tensor<[2, 3]> | Tensor<[3, 2]>
  >();
  // @ts-expect-error 8 is not a multiple of 3
  rearrange(make<[8]>(), "(h w) -> h w", { h });
});

test("patches at real sizes", () => {
  expectTypeOf(
    rearrange(
      make<[32, 3, 224, 224]>(),
      "batch channel (rows p1) (columns p2) -> batch (rows columns) (p1 p2 channel)",
      { p1: 16, p2: 16 },
    ),
  ).toEqualTypeOf<Tensor<[32, 196, 768]>>();
});
