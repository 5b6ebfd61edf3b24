import { expectTypeOf, test } from "vitest";
import {
  cat,
  type Dim,
  type DType,
  type FloatDType,
  type Plus,
  type Shape,
  stack,
  type Tensor,
} from "shapewise";

declare function given<S extends Shape, D extends DType = "float32">(): Tensor<S, D>;

test("cat along a symbol gives a sum, which becomes a literal at the call", () => {
  function append<B extends number, T extends number>(
    ids: Tensor<[B, T], "int64">,
    next: Tensor<[B, 1], "int64">,
  ) {
    const twice: Tensor<[B, Plus<T, 2>], "int64"> = cat([cat([ids, next], 1), next], -1);
    // @ts-expect-error
    cat([ids, next], 0);
    // @ts-expect-error
    stack([ids, next]);
    return twice;
  }
  expectTypeOf(append(given<[4, 9], "int64">(), given<[4, 1], "int64">()).shape).toEqualTypeOf<
    readonly [4, 11]
  >();
});

test("named sizes", () => {
  type Rows = Dim<"rows">;
  expectTypeOf(cat([given<[Rows, 3]>(), given<[1, 3]>()]).shape).toEqualTypeOf<readonly [Plus<Rows, 1>, 3]>();
  // @ts-expect-error
  cat([given<[Rows, 3]>(), given<[Dim<"test">, 3]>()], 1);
});

test("unknown sizes, axes and ranks keep what is still known", () => {
  const [partial, known] = [given<[number, number]>(), given<[2, 3]>()];
  const axis: number = 0;
  expectTypeOf(cat([partial, known]).shape).toEqualTypeOf<readonly [number, 3]>();
  expectTypeOf(stack([partial, known]).shape).toEqualTypeOf<readonly [2, 2, 3]>();
  expectTypeOf(cat([known, given<[2, 4]>()], axis).shape).toEqualTypeOf<readonly [number, number]>();
  expectTypeOf(cat([given<Shape>(), known], 1).shape).toEqualTypeOf<readonly [2, number]>();
  expectTypeOf(cat([given<Shape>(), given<Shape>()]).shape).toEqualTypeOf<Shape>();
  // @ts-expect-error
  cat([known, given<[3]>()], axis);
});

test("arrays of unknown length", () => {
  const rows: Tensor<[2, 3]>[] = [];
  const mixed: (Tensor<[3], "uint8"> | Tensor<[3], "int8">)[] = [];
  expectTypeOf(cat(rows, 1).shape).toEqualTypeOf<readonly [2, number]>();
  expectTypeOf(stack(rows.map((row) => row.T)).shape).toEqualTypeOf<readonly [number, 3, 2]>();
  expectTypeOf(cat([given<[5, 3]>(), ...rows]).shape).toEqualTypeOf<readonly [number, 3]>();
  expectTypeOf(cat(mixed).dtype).toEqualTypeOf<"uint8" | "int8" | "int16">();
  // @ts-expect-error
  cat(rows, 2);
});

test("unions", () => {
  const axis = Math.random() < 0.5 ? 0 : 1;
  expectTypeOf(cat([given<[2, 3]>(), given<[2, 3]>()], axis).shape).toEqualTypeOf<
    readonly [4, 3] | readonly [2, 6]
  >();
  // @ts-expect-error
  cat([given<[2, 3]>(), given<[2, 3] | [2, 4]>()]);
});

test("a generic lead, shape and dtype", () => {
  function join<Lead extends Shape, D extends FloatDType>(
    x: Tensor<[...Lead, 64], D>,
    y: Tensor<Lead, D>,
    heads: Tensor<[...Lead, 8], D>[],
  ) {
    const wide: Tensor<[...Lead, 128], D> = cat([x, x], -1);
    const merged: Tensor<[...Lead, number], D> = cat(heads, -1);
    const paired: Tensor<[...Lead, 2], D> = stack([y, y], -1);
    // @ts-expect-error: the joined axis is part of the lead.
    const longer: Tensor<[...Lead, 64], D> = cat([x, x], 0);
    return [wide, merged, paired, longer];
  }
  expectTypeOf(join).toBeFunction();
});

test("a mistake causes no second error", () => {
  // @ts-expect-error
  const wrong = cat([given<[2, 3]>(), given<[2, 4]>()]);
  expectTypeOf(cat([wrong, given<[2, 3]>()])).toExtend<Tensor<[7]>>();
});
