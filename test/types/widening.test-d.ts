// Unknown sizes, unknown ranks, unions, `any`, and users' own signatures.
import { type AnyTensor, cat, type Dim, type DType, type Shape, type Tensor, zeros } from "shapewise";
import { expectTypeOf, test } from "vitest";

declare const count: number;
declare const rows: Tensor<[number, 3]>;
declare const unranked: Tensor;

test("an unknown size is accepted where some value fits, and the rest stays known", () => {
  expectTypeOf(rows.add(zeros([5, 1]))).toEqualTypeOf<Tensor<[5, 3]>>();
  expectTypeOf(rows.T.matmul(zeros([7, 2]))).toEqualTypeOf<Tensor<[3, 2]>>();
  expectTypeOf(rows.reshape([2, -1])).toEqualTypeOf<Tensor<[2, number]>>();
  expectTypeOf(rows.reshape([6])).toEqualTypeOf<Tensor<[6]>>();
  expectTypeOf(zeros([2, 3]).transpose(count, 0)).toEqualTypeOf<Tensor<[number, number]>>();
  // @ts-expect-error no number of rows of 3 makes 4
  rows.reshape([4]);
  // @ts-expect-error the known size still differs
  rows.add(zeros([4]));
});

test("an unknown rank is accepted likewise", () => {
  const sizes = [2, 3];
  expectTypeOf(zeros(sizes)).toEqualTypeOf<Tensor<Shape>>();
  expectTypeOf(unranked.reshape([2, -1])).toEqualTypeOf<Tensor<[2, number]>>();
  expectTypeOf(unranked.matmul(zeros([3, 4]))).toEqualTypeOf<Tensor<[...number[], 4]>>();
  expectTypeOf(unranked.permute([1, 0])).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(unranked.flatten()).toEqualTypeOf<Tensor<[number]>>();
});

test("a union passes only if every member does", () => {
  for (const parameter of [zeros([2, 3]), zeros([3])]) {
    expectTypeOf(parameter.add(zeros([3]))).toEqualTypeOf<Tensor<[2, 3]> | Tensor<[3]>>();
    // @ts-expect-error [3] has no axis 1
    parameter.transpose(0, 1);
  }
  for (const parameter of [zeros([2]), zeros([3])]) parameter.sub_(parameter.mul(parameter));
  const either = zeros([count > 1 ? 2 : 3, 4]);
  expectTypeOf(either.flatten()).toEqualTypeOf<Tensor<[8]> | Tensor<[12]>>();
  // @ts-expect-error 12 is not 8
  either.reshape([8]);
});

test("any causes no error", () => {
  const anything: any = 1;
  const result: Tensor<[7]> = zeros([2, 3])
    .matmul(anything)
    .add(zeros([3]))
    .transpose(0, 1);
  expectTypeOf(result.shape).toEqualTypeOf<readonly [7]>();
  expectTypeOf(cat(anything).dtype).toBeAny();
  expectTypeOf(zeros([anything, 3])).toEqualTypeOf<Tensor<[number, 3]>>();
});

test("a size widens to number, never to a union", () => {
  const mm = <M extends number, K extends number, N extends number>(
    a: Tensor<[M, K]>,
    b: Tensor<[K, N]>,
  ): Tensor<[M, N]> => a.matmul(b);
  const square = <N extends number>(x: Tensor<[N, N]>) => x;
  expectTypeOf(mm(zeros([2, 3]), zeros([3, 5]))).toEqualTypeOf<Tensor<[2, 5]>>();
  // @ts-expect-error K cannot be both 3 and 4
  mm(zeros([2, 3]), zeros([4, 5]));
  // @ts-expect-error N cannot be both 2 and 3
  square(zeros([2, 3]));
  expectTypeOf(zeros([3])).toExtend<Tensor<[number]>>();
  expectTypeOf(zeros([], { dtype: "bool" })).toExtend<AnyTensor>();
  expectTypeOf<Tensor<readonly [2, 3]>>().toExtend<Tensor<[number, 3]>>();
  expectTypeOf(rows).not.toExtend<Tensor<[2, 3]>>();
});

test("below rank 2, mT is its error message", () => {
  expectTypeOf(zeros([3]).mT).toEqualTypeOf<"mT: needs at least 2 axes">();
});

test("patterns turn outside data into typed tensors", () => {
  const check = <B extends number>(loaded: AnyTensor, b: B): Tensor<[B, Dim<"time">, number], "int64"> =>
    loaded.assertShape([b, "time", null], "int64");
  expectTypeOf(check(unranked, 4)).toEqualTypeOf<Tensor<[4, Dim<"time">, number], "int64">>();

  const guard = (loaded: AnyTensor) => (loaded.hasShape([null, 3]) ? { passed: loaded } : undefined);
  expectTypeOf(guard).returns.toEqualTypeOf<{ passed: Tensor<[number, 3], DType> } | undefined>();
});

test("a failed guard does not narrow to never", () => {
  if (!rows.hasShape([count, 3])) expectTypeOf(rows).toEqualTypeOf<Tensor<[number, 3]>>();
  const known = zeros([2, 3]);
  if (known.hasShape([null, 3])) expectTypeOf(known.flatten()).toEqualTypeOf<Tensor<[6]>>();
  else expectTypeOf(known).toEqualTypeOf<Tensor<[2, 3]>>();
});

test("a user's type that holds a tensor widens as the tensor does", () => {
  interface Holder<N extends number> {
    points: Tensor<[N, 3]>;
  }
  const widen = (five: Holder<5>): Holder<number> => five;
  // @ts-expect-error an unknown size need not be 5
  const _narrow = (unknown: Holder<number>): Holder<5> => unknown;
  expectTypeOf(widen({ points: zeros([5, 3]) }).points).toEqualTypeOf<Tensor<[number, 3]>>();
});
