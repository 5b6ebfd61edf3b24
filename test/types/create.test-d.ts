import {
  type AnyTensor,
  arange,
  type Dim,
  type DType,
  empty,
  eye,
  type FloatDType,
  full,
  fullLike,
  isTensor,
  linspace,
  type Minus,
  type NestedArray,
  ones,
  type Shape,
  tensor,
  type Tensor,
  type TensorData,
  zeros,
  zerosLike,
} from "shapewise";
import { expectTypeOf, test } from "vitest";

declare const count: number;
declare const batch: Dim<"batch">;
declare const anyTensor: AnyTensor;

test("data whose sizes are not known", () => {
  const row = [1, 2];
  const rows = [row, row];
  expectTypeOf(tensor(row)).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(tensor(rows)).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(tensor([row, row])).toEqualTypeOf<Tensor<[2, number]>>();
  expectTypeOf(tensor([row, [1, 2, 3]])).toEqualTypeOf<Tensor<[2, 3]>>();
  expectTypeOf(tensor([...row, 1])).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(tensor([count, count], { dtype: "int8" })).toEqualTypeOf<Tensor<[2], "int8">>();
  expectTypeOf(tensor(row.map((value): [number, number] => [value, value]))).toEqualTypeOf<
    Tensor<[number, 2]>
  >();
  expectTypeOf(tensor(row.map(Boolean))).toEqualTypeOf<Tensor<[number], "bool">>();
  expectTypeOf(tensor(row, { shape: [-1, 2] })).toEqualTypeOf<Tensor<[number, 2]>>();
  expectTypeOf(tensor(row, { shape: [batch, 2] })).toEqualTypeOf<Tensor<[Dim<"batch">, 2]>>();
  expectTypeOf(zeros(row)).toEqualTypeOf<Tensor<Shape>>();
});

test("typed arrays", () => {
  expectTypeOf(tensor(new Float64Array(2))).toEqualTypeOf<Tensor<[number], "float64">>();
  expectTypeOf(tensor(new Uint16Array(2))).toEqualTypeOf<Tensor<[number], "int32">>();
  expectTypeOf(tensor(new Uint32Array(2))).toEqualTypeOf<Tensor<[number], "int64">>();
  expectTypeOf(tensor([new Uint8ClampedArray(2)])).toEqualTypeOf<Tensor<[1, number], "uint8">>();
  expectTypeOf(tensor(Buffer.alloc(2))).toEqualTypeOf<Tensor<[number], "uint8">>();
});

test("data of unknown depth or kind claims no more than is known", () => {
  const from = (data: TensorData, numbers: NestedArray<number>, mixed: (number | bigint)[]) => {
    expectTypeOf(tensor(data)).toEqualTypeOf<AnyTensor>();
    expectTypeOf(tensor(numbers)).toEqualTypeOf<Tensor<Shape>>();
    expectTypeOf(tensor(mixed)).toEqualTypeOf<Tensor<[number], "float32" | "int64">>();
  };
  from(1, 1, []);
  expectTypeOf(tensor(JSON.parse("1"), { dtype: "int8" })).toEqualTypeOf<Tensor<Shape, "int8">>();
  expectTypeOf(tensor([[[[[[[[[[1]]]]]]]]]])).toEqualTypeOf<AnyTensor>();
  // @ts-expect-error strings are not data
  tensor(["1"]);
});

test("an annotation does not choose the dtype or the shape", () => {
  // @ts-expect-error it is float32
  const _dtype: Tensor<[2], "int32"> = zeros([2]);
  // @ts-expect-error it is float32
  const _data: Tensor<[2], "int32"> = tensor([1, 2]);
  // @ts-expect-error it is [4]
  const _shape: Tensor<[2, 2]> = tensor([1, 2, 3, 4]);
  // @ts-expect-error it is square
  const _eye: Tensor<[2, 3]> = eye(2);
  // @ts-expect-error it is float32
  const _like: Tensor<[2], "int32"> = zerosLike(zeros([2]));
});

test("ranges", () => {
  expectTypeOf(arange(count)).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(arange(batch)).toEqualTypeOf<Tensor<[Dim<"batch">]>>();
  expectTypeOf(arange(1, batch)).toEqualTypeOf<Tensor<[Minus<Dim<"batch">, 1>]>>();
  expectTypeOf(arange(0, 1, 0.25)).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(arange(2.5)).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(arange(1n, 3n)).toEqualTypeOf<Tensor<[number], "int64">>();
  expectTypeOf(arange(1n, 3)).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(eye(count > 1 ? 2 : 3)).toEqualTypeOf<Tensor<[2, 2]> | Tensor<[3, 3]>>();
});

test("a size that may be undefined gives an unknown size, or is refused", () => {
  const maybe = count > 1 ? 1 : undefined;
  expectTypeOf(eye(2, maybe)).toEqualTypeOf<Tensor<[2, number]>>();
  expectTypeOf(arange(0, maybe)).toEqualTypeOf<Tensor<[number]>>();
  // @ts-expect-error a size or the shape
  zeros([2, 3]).size(maybe);
});

test("generic sizes, shapes and dtypes", () => {
  function sized<T extends number, D extends FloatDType>(length: T, dtype: D) {
    const positions: Tensor<[T], "int64"> = arange(length, { dtype: "int64" });
    const range: Tensor<[T], D> = arange(0, length, { dtype });
    const identity: Tensor<[T, T], D> = eye(length, { dtype });
    const wide: Tensor<[2, T]> = eye(2, length);
    const ramp: Tensor<[T], D> = linspace(0, 1, length, { dtype });
    const filled: Tensor<[T, 2]> = full([length, 2], length);
    const literal: Tensor<[2, 2], D> = tensor(
      [
        [length, 1],
        [2, length],
      ],
      { dtype },
    );
    const scalar: Tensor<[]> = tensor(length);
    const whole: Tensor<[1], "int32"> = tensor([length], { dtype: "int32" });
    const shaped: Tensor<[T, 3]> = tensor(new Float32Array(3), { shape: [length, 3] });
    return { positions, range, identity, wide, ramp, filled, literal, scalar, whole, shaped };
  }
  expectTypeOf(sized(5, "float64").identity).toEqualTypeOf<Tensor<[5, 5], "float64">>();

  function like<S extends Shape, D extends DType>(
    x: Tensor<S, D>,
  ): [Tensor<S, D>, Tensor<S, D>, Tensor<S, D>, Tensor<S, "bool">] {
    return [
      zerosLike(x),
      fullLike(x, 2),
      empty(x.shape, { dtype: x.dtype }),
      zerosLike(x, { dtype: "bool" }),
    ];
  }
  expectTypeOf(like(ones([2]))[3]).toEqualTypeOf<Tensor<[2], "bool">>();

  const blank = <X extends AnyTensor>(x: X): X => zerosLike(x);
  expectTypeOf(blank(ones([2]))).toEqualTypeOf<Tensor<[2]>>();
  const vector = <Values extends number[]>(values: Values) => tensor(values);
  expectTypeOf(vector([1])).toEqualTypeOf<Tensor<[number]>>();
});

test("values are typed by rank and dtype", () => {
  expectTypeOf(zeros([2, 2]).toArray()).toEqualTypeOf<number[][]>();
  expectTypeOf(zeros([]).toArray()).toEqualTypeOf<number>();
  expectTypeOf(tensor([true]).toArray()).toEqualTypeOf<boolean[]>();
  expectTypeOf(anyTensor.toArray()).toEqualTypeOf<NestedArray<number | boolean>>();
  expectTypeOf(tensor([1n]).item()).toEqualTypeOf<number>();
  expectTypeOf(tensor(true).item()).toEqualTypeOf<boolean>();
  expectTypeOf(zeros([count, batch, 1]).item()).toEqualTypeOf<number>();
  expectTypeOf(anyTensor.item()).toEqualTypeOf<number | boolean>();
  expectTypeOf(tensor([1n]).toTypedArray()).toEqualTypeOf<BigInt64Array>();
  // @ts-expect-error there are at least 3 elements, or none
  zeros([count, 3]).item();

  const rows = <N extends number, D extends FloatDType>(x: Tensor<[N, 3], D>): number[][] => x.toArray();
  const value = <S extends Shape, D extends FloatDType>(x: Tensor<S, D>): number => x.item();
  expectTypeOf([...rows(ones([2, 3])).flat(), value(ones([]))]).toEqualTypeOf<number[]>();
});

test("size and iteration", () => {
  const x = zeros([batch, 3]);
  expectTypeOf(x.size(0)).toEqualTypeOf<Dim<"batch">>();
  expectTypeOf(x.size(-1)).toEqualTypeOf<3>();
  expectTypeOf(x.size(count)).toEqualTypeOf<number>();
  expectTypeOf(x.size()).toEqualTypeOf<readonly [Dim<"batch">, 3]>();
  expectTypeOf([...x]).toEqualTypeOf<Tensor<[3]>[]>();
  expectTypeOf([...anyTensor]).toEqualTypeOf<AnyTensor[]>();

  function first<B extends number, T extends number, D extends DType>(
    rows: Tensor<[B, T], D>,
  ): [T, Tensor<[T], D>[]] {
    return [rows.size(1), [...rows]];
  }
  expectTypeOf(first(x)).toEqualTypeOf<[3, Tensor<[3]>[]]>();
});

test("isTensor narrows", () => {
  const value: unknown = anyTensor;
  if (isTensor(value)) expectTypeOf(value).toEqualTypeOf<AnyTensor>();
  const either = count > 1 ? zeros([2]) : 1;
  if (isTensor(either)) expectTypeOf(either).toEqualTypeOf<Tensor<[2]>>();
  else expectTypeOf(either).toBeNumber();
});
