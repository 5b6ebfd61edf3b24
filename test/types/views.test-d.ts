import { expectTypeOf, test } from "vitest";
import type { Dim, FloatDType, Plus, Shape, Tensor, Times } from "shapewise";

declare function make<S extends Shape>(): Tensor<S>;
declare const unknownNumber: number;

test("symbols pass through every view", () => {
  function views<B extends number, T extends number, D extends FloatDType>(x: Tensor<[B, T, 768], D>, t: T) {
    const heads: Tensor<[B, T, 12, 64], D> = x.unflatten(-1, [12, -1]);
    const merged: Tensor<[Times<B, T>, 768], D> = x.flatten(0, 1);
    const back: Tensor<[B, T, 768], D> = merged.unflatten(0, [-1, t]);
    const moved: Tensor<[T, 768, B], D> = x.movedim(0, -1);
    const rotated: Tensor<[768, B, T], D> = x.movedim([0, 1], [1, 2]);
    const flipped: Tensor<[B, T, 768], D> = x.flip([1]).flip(-1);
    const last: Tensor<[B, 768], D> = x.select(1, -1);
    const cut: Tensor<[B, T, T], D> = x.narrow(2, 0, t);
    const wide: Tensor<[2, B, T, 768], D> = x.expandDims(0).broadcastTo([2, -1, t, -1]);
    // @ts-expect-error 768 is not a multiple of 7
    x.unflatten(-1, [7, -1]);
    // @ts-expect-error there are three axes
    x.movedim(0, 3);
    // @ts-expect-error the last axis is too short, whatever the others are
    x.narrow(2, 700, 100);
    return [heads, back, moved, rotated, flipped, last, cut, wide] as const;
  }
  expectTypeOf(views(make<[2, 5, 768]>(), 5)[6]).toEqualTypeOf<Tensor<[2, 5, 5]>>();
});

test("a diagonal of symbols is as long as the shorter side", () => {
  function diagonals<N extends number, M extends number>(square: Tensor<[8, N, N]>, oblong: Tensor<[N, M]>) {
    return [square.diagonal(0, 1, 2), square.diagonal(1, 1, 2), oblong.diagonal()] as const;
  }
  expectTypeOf(diagonals(make<[8, 3, 3]>(), make<[3, 4]>())).toEqualTypeOf<
    readonly [Tensor<[8, 3]>, Tensor<[8, 2]>, Tensor<[3]>]
  >();
});

test("parts are a tuple when their number is known and small", () => {
  expectTypeOf(make<[5, 2]>().split(2)).toEqualTypeOf<[Tensor<[2, 2]>, Tensor<[2, 2]>, Tensor<[1, 2]>]>();
  expectTypeOf(make<[2]>().chunk(3)).toEqualTypeOf<[Tensor<[1]>, Tensor<[1]>]>();
  expectTypeOf(make<[0, 2]>().unbind()).toEqualTypeOf<[]>();
  expectTypeOf(make<[number, 2]>().unbind(1)).toEqualTypeOf<[Tensor<[number]>, Tensor<[number]>]>();
  expectTypeOf(make<[number]>().split([3, unknownNumber])).toEqualTypeOf<[Tensor<[3]>, Tensor<[number]>]>();
  expectTypeOf(make<[32]>().unbind().length).toEqualTypeOf<32>();
});

test("parts are an array otherwise", () => {
  expectTypeOf(make<[33, 2]>().unbind()).toEqualTypeOf<Tensor<[2]>[]>();
  expectTypeOf(make<[60000, 2]>().split(100)).toEqualTypeOf<Tensor<[100, 2]>[]>();
  expectTypeOf(make<[60000, 2]>().split(64)).toEqualTypeOf<Tensor<[number, 2]>[]>();
  expectTypeOf(make<[Dim<"rows">, 2]>().chunk(4)).toEqualTypeOf<Tensor<[number, 2]>[]>();
  expectTypeOf(make<[6, 2]>().split([1, 5].slice())).toEqualTypeOf<Tensor<[number, 2]>[]>();
  expectTypeOf(make<[6, 2]>().chunk(2, unknownNumber)).toEqualTypeOf<Tensor<[number, number]>[]>();
});

test("symbolic products and sums come apart again", () => {
  function parts<T extends number, C extends number>(
    fused: Tensor<[T, Times<3, C>]>,
    grown: Tensor<[Plus<T, 1>]>,
    t: T,
    c: C,
  ) {
    const chunks: [Tensor<[T, C]>, Tensor<[T, C]>, Tensor<[T, C]>] = fused.chunk(3, -1);
    const splits: Tensor<[T, C]>[] = fused.split(c, -1);
    const ends: [Tensor<[T]>, Tensor<[1]>] = grown.split([t, 1]);
    // @ts-expect-error T + 2 is not T + 1
    grown.split([t, 2]);
    return [chunks, splits, ends] as const;
  }
  expectTypeOf(parts<5, 8>(make(), make(), 5, 8)[1]).toEqualTypeOf<Tensor<[5, 8]>[]>();
});

test("a generic lead survives work on the trailing axes", () => {
  function trailing<Lead extends Shape>(x: Tensor<[...Lead, 4, 6]>) {
    const split: Tensor<[...Lead, 4, 2, 3]> = x.unflatten(-1, [2, 3]);
    const moved: Tensor<[...Lead, 6, 4]> = x.movedim(-1, -2);
    const diagonal: Tensor<[...Lead, 4]> = x.diagonal(0, -2, -1);
    const half: Tensor<[...Lead, 4, 3]> = x.chunk(2, -1)[1];
    const row: Tensor<[...Lead, 6]> = x.select(-2, 0);
    return [split, moved, diagonal, half, row, x.select(0, 0)] as const;
  }
  expectTypeOf(trailing<[7]>(make())[5]).toEqualTypeOf<Tensor>();
});

test("an unknown axis keeps the rank", () => {
  const x = make<[2, 3, 4]>();
  expectTypeOf(x.select(unknownNumber, 0)).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(x.movedim(unknownNumber, 0)).toEqualTypeOf<Tensor<[number, number, number]>>();
  expectTypeOf(x.diagonal(0, unknownNumber)).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(x.narrow(1, unknownNumber, 2)).toEqualTypeOf<Tensor<[2, 2, 4]>>();
});

test("a union passes only if every member does", () => {
  const either = unknownNumber > 0 ? make<[2, 3]>() : make<[4]>();
  expectTypeOf(either.select(0, 1)).toEqualTypeOf<Tensor<[3]> | Tensor<[]>>();
  expectTypeOf(either.split(4)).toEqualTypeOf<[Tensor<[2, 3]>] | [Tensor<[4]>]>();
  // @ts-expect-error only one of them has an index 3
  either.select(0, 3);
});

test("squeeze refuses an axis that may be missing, since the rank depends on it", () => {
  expectTypeOf(make<[1, 1]>().squeeze(unknownNumber)).toEqualTypeOf<Tensor<[number]>>();
  // @ts-expect-error with no axis, both would go
  make<[1, 1]>().squeeze(unknownNumber > 0 ? 0 : undefined);
});
