import { expectTypeOf, test } from "vitest";
import type { Dim, Drop, DType, Min, Shape, SliceIndex, Tensor } from "shapewise";

declare const x: Tensor<[4, 5, 6]>;
declare const position: number;
declare const text: string;

test("run-time integers and template strings", () => {
  const two = 2;
  expectTypeOf(x.slice(position, ":", position)).toEqualTypeOf<Tensor<[5]>>();
  expectTypeOf(x.slice(`${position}:${position + 1}`, "1:")).toEqualTypeOf<Tensor<[number, 4, 6]>>();
  expectTypeOf(x.slice("...", `::${position}`)).toEqualTypeOf<Tensor<[4, 5, number]>>();
  expectTypeOf(x.slice(`:${two}`)).toEqualTypeOf<Tensor<[2, 5, 6]>>();
});

test("a string may be a range or '...', which settles the rank but not where later arguments fall", () => {
  expectTypeOf(x.slice(0, text)).toEqualTypeOf<Tensor<[number, 6]>>();
  expectTypeOf(x.slice("1:", text, 5)).toEqualTypeOf<Tensor<[3, number]>>();
  expectTypeOf(x.slice(0, 0, 0, text)).toEqualTypeOf<Tensor<[]>>();
  expectTypeOf(x.slice("...", text)).toEqualTypeOf<Tensor<[4, 5, number]>>();
});

test("a list of unknown length gives an unknown rank", () => {
  const indices: SliceIndex[] = [0, ":"];
  expectTypeOf(x.slice(...indices)).toEqualTypeOf<Tensor>();
});

test("a range of a symbol is a formula", () => {
  function slices<B extends number, T extends number, D extends DType>(tokens: Tensor<[B, T, 8], D>, t: T) {
    const last: Tensor<[B, 8], D> = tokens.slice(":", -1);
    const whole: Tensor<[B, 1, T, 4], D> = tokens.slice("0:", null, "::-1", "::2");
    const picked: Tensor<[B, T], D> = tokens.slice("...", t);
    // @ts-expect-error the last axis has 8 entries
    tokens.slice("...", 8);
    return { last, whole, picked, bounded: tokens.slice(":", ":3"), upTo: tokens.slice("...", `:${t}`) };
  }
  const { bounded, upTo } = slices(null! as Tensor<[2, 5, 8]>, 5);
  expectTypeOf(bounded).toEqualTypeOf<Tensor<[2, 3, 8]>>();
  expectTypeOf(upTo).toEqualTypeOf<Tensor<[2, 5, 5]>>();
});

test("named sizes", () => {
  const rows = null! as Tensor<[Dim<"rows">, 9]>;
  expectTypeOf(rows.slice(":", `:${rows.shape[0]}`)).toEqualTypeOf<
    Tensor<[Dim<"rows">, Min<9, Dim<"rows">>]>
  >();
  expectTypeOf(rows.slice("1:", rows.shape[0])).toEqualTypeOf<Tensor<[Drop<Dim<"rows">, 1>]>>();
});

test("a generic lead survives behind '...', and nowhere else", () => {
  function trailing<Lead extends Shape>(features: Tensor<[...Lead, 768]>) {
    const head: Tensor<[...Lead, 1, 64]> = features.slice("...", null, ":64");
    // @ts-expect-error a range is still read
    features.slice("1;2");
    return [head, features.slice(0), features.slice("...", 0, ":")] as const;
  }
  expectTypeOf(trailing(null! as Tensor<[2, 768]>)).toEqualTypeOf<
    readonly [Tensor<[2, 1, 64]>, Tensor, Tensor]
  >();
});

test("unions", () => {
  expectTypeOf(x.slice(position > 0 ? 0 : "1:")).toEqualTypeOf<Tensor<[5, 6]> | Tensor<[3, 5, 6]>>();
  // @ts-expect-error 4 is out of range
  x.slice(position > 0 ? 0 : 4);
});

test("real sizes, and rank 8", () => {
  expectTypeOf((null! as Tensor<[8, 1024, 50257]>).slice(":", "-1000:-1", "7::13")).toEqualTypeOf<
    Tensor<[8, 999, 3866]>
  >();
  expectTypeOf(
    (null! as Tensor<[2, 3, 4, 5, 6, 7, 8, 9]>).slice("1:", "1:", "1:", "1:", "1:", "1:", "1:", "::-2"),
  ).toEqualTypeOf<Tensor<[1, 2, 3, 4, 5, 6, 7, 5]>>();
});
