import { expectTypeOf, test } from "vitest";
import type { Dim, DType, Plus, Shape, Tensor, Times } from "shapewise";

declare function given<S extends Shape, D extends DType = "float32">(): Tensor<S, D>;

test("type parameters", () => {
  function copies<B extends number, T extends number, D extends DType, To extends DType>(
    x: Tensor<[B, T], D>,
    batch: B,
    dtype: To,
  ) {
    const same: Tensor<[B, T], D> = x
      .clone()
      .contiguous()
      .tril()
      .triu_(batch)
      .roll(batch, 0)
      .roll([1, 2], [0, 1]);
    const converted: Tensor<[B, T], To> = x.to(dtype);
    const tiled: Tensor<[B, Times<B, 2>, T], D> = x.repeat([batch, 2, 1]);
    const padded: Tensor<[Plus<B, B>, Plus<T, 3>], D> = x.pad([1, 2, 0, batch]);
    const shifted: Tensor<[B, T], D> = x.pad([1, -1]);
    // @ts-expect-error: T - 1 is not T.
    const cropped: Tensor<[B, T], D> = x.pad([0, -1]);
    // @ts-expect-error
    x.repeat([2]);
    return [same, converted, tiled, padded, shifted, cropped];
  }
  expectTypeOf(copies).toBeFunction();
});

test("a generic lead", () => {
  function widen<Lead extends Shape>(x: Tensor<[...Lead, 8]>) {
    const padded: Tensor<[...Lead, 10], "int32"> = x.pad([1, 1]).roll(1, -1).to("int32");
    // @ts-expect-error: the second pair pads part of the lead.
    const taller: Tensor<[...Lead, 10]> = x.pad([1, 1, 1, 1]);
    return [padded, taller];
  }
  expectTypeOf(widen).toBeFunction();
});

test("named and unknown sizes", () => {
  const list: number[] = [];
  const amount: number = 1;
  const x = given<[Dim<"rows">, 3]>();
  expectTypeOf(x.pad([amount, 0, 1, 1]).shape).toEqualTypeOf<readonly [Plus<Dim<"rows">, 2>, number]>();
  expectTypeOf(x.pad(list).shape).toEqualTypeOf<readonly [number, number]>();
  expectTypeOf(x.repeat([amount, 2]).shape).toEqualTypeOf<readonly [number, 6]>();
  expectTypeOf(x.repeat(list).shape).toEqualTypeOf<Shape>();
  expectTypeOf(x.roll(list, list)).toEqualTypeOf(x);
  expectTypeOf(given<Shape>().tril().repeat([2, 2]).shape).toEqualTypeOf<readonly [number, number]>();
});
