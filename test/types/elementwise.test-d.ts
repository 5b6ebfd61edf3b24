import { expectTypeOf, it } from "vitest";
import { add, div, lt, mul, sub } from "shapewise";
import type { AnyTensor, Dim, DType, FloatDType, IntDType, Shape, Tensor } from "shapewise";

declare const matrix: Tensor<[2, 3]>;
declare const counts: Tensor<[3], "int32">;

it("keeps symbols, and never takes one for 1", () => {
  function masked<Batch extends number, Time extends number>(
    x: Tensor<[Batch, Time]>,
    rows: Tensor<[Batch, 1]>,
    time: Time,
  ) {
    // @ts-expect-error Batch is not Time
    x.add(x.T);
    // @ts-expect-error the result would outgrow its tensor
    rows.add_(x);
    // @ts-expect-error out is transposed
    x.mul(rows, { out: x.T });
    const scaled: Tensor<[Batch, Time]> = div(time, x.div(time)).mul(rows, { out: x });
    const bounded: Tensor<[Batch, Time]> = rows.clamp(x, time).clamp_(null, time).fill_(time).copy_(rows);
    return lt(time, scaled.sub_(rows).maximum(bounded)).logicalOr(rows.isnan());
  }
  const rows = {} as Tensor<[2, 1]>;
  expectTypeOf(masked(matrix, rows, 3)).toEqualTypeOf<Tensor<[2, 3], "bool">>();
});

it("keeps named sizes apart", () => {
  const train = {} as Tensor<[Dim<"train">, 3]>;
  const test = {} as Tensor<[Dim<"test">, 3]>;
  expectTypeOf(train.sub(counts).gt(0)).toEqualTypeOf<Tensor<[Dim<"train">, 3], "bool">>();
  // @ts-expect-error the rows differ
  train.eq(test);
  // @ts-expect-error the rows differ
  train.copy_(test);
  // @ts-expect-error the rows differ
  train.exp({ out: test });
});

it("leaves unknown sizes, ranks, dtypes and numbers to the run time", () => {
  const rows = {} as Tensor<[number, 3]>;
  const anything = {} as AnyTensor;
  const amount = 0.5 as number;
  expectTypeOf(rows.add(matrix, { out: rows })).toEqualTypeOf<Tensor<[2, 3]>>();
  expectTypeOf(rows.add_(matrix)).toEqualTypeOf<Tensor<[number, 3]>>();
  expectTypeOf(counts.mul(amount).pow(amount)).toEqualTypeOf<Tensor<[3], "int32">>();
  expectTypeOf(anything.exp().dtype).toEqualTypeOf<FloatDType>();
  expectTypeOf(anything.mul(0.5).dtype).toEqualTypeOf<Exclude<DType, "bool">>();
  anything.neg().sub(anything).exp_().div_(2).fill_(0.5).fill_(anything).add(matrix, { out: anything });
  matrix.add(1, { out: anything }).copy_(anything);
  // @ts-expect-error the sizes that are known differ
  rows.neg({ out: matrix.T });
});

it("works on a generic shape and on a generic leading part", () => {
  function softsign<Sizes extends Shape>(x: Tensor<Sizes>): Tensor<Sizes> {
    const isSmall: Tensor<Sizes, "bool"> = x.abs().lt(1).logicalAnd(x.ne(x.sign()));
    return div(x, add(1, x.abs()), { out: x }).mul_(isSmall).clamp(-1, 1).copy_(x);
  }
  function shift<Lead extends Shape>(x: Tensor<[...Lead, 3]>): Tensor<[...Lead, 3]> {
    // @ts-expect-error 2 is not 3
    x.add_(matrix.T);
    return sub(x, counts).add_(counts).sigmoid({ out: x });
  }
  expectTypeOf(softsign(matrix)).toEqualTypeOf<Tensor<[2, 3]>>();
  expectTypeOf(shift(matrix)).toEqualTypeOf<Tensor<[2, 3]>>();
});

it("keeps a generic float dtype", () => {
  function swish<Sizes extends Shape, Element extends FloatDType>(
    x: Tensor<Sizes, Element>,
  ): Tensor<Sizes, Element> {
    const half: Tensor<Sizes, Element> = mul(0.5, x).div(x.neg().exp().add(1), { out: x });
    return half.square().pow(-1).clamp(0.1, x).sub(x).mul(x.gt(0)).div_(x).sqrt_().fill_(0.5);
  }
  expectTypeOf(swish({} as Tensor<[3], "float64">)).toEqualTypeOf<Tensor<[3], "float64">>();
});

it("holds a generic integer dtype to whole numbers", () => {
  function halve<Element extends IntDType>(x: Tensor<[3], Element>): Tensor<[3], Element> {
    // @ts-expect-error a fraction
    x.mul(0.5);
    // @ts-expect-error the result is a float
    x.exp_();
    // @ts-expect-error the result is a float
    x.div_(2);
    const exact: Tensor<[3]> = x.div(2).add(x.exp());
    exact.zero_();
    return x.floorDivide(2).add(x).abs().square();
  }
  expectTypeOf(halve(counts)).toEqualTypeOf<Tensor<[3], "int32">>();
});

it("applies functions of one tensor to a generic tensor type", () => {
  function activate<Input extends Tensor>(x: Input): Input {
    return x.relu().tanh().square().neg_();
  }
  expectTypeOf(activate(matrix)).toEqualTypeOf<Tensor<[2, 3]>>();
});

it("works on a union of tensors", () => {
  for (const parameter of [matrix, {} as Tensor<[3]>]) {
    parameter.sub_(parameter.mul(0.1)).add_(counts).relu({ out: parameter }).clamp_(0, 1);
    expectTypeOf(parameter.gt(0)).toEqualTypeOf<Tensor<[2, 3], "bool"> | Tensor<[3], "bool">>();
    // @ts-expect-error the vector cannot hold a matrix
    parameter.copy_(matrix);
  }
  const operand = 2 as number | Tensor<[2, 1]>;
  expectTypeOf(counts.eq(operand)).toEqualTypeOf<Tensor<[3], "bool"> | Tensor<[2, 3], "bool">>();
});

it("takes an optional bound", () => {
  expectTypeOf(matrix.clamp(0, 1 as number | undefined)).toEqualTypeOf<Tensor<[2, 3]>>();
  const ceiling = matrix as Tensor<[2, 3]> | undefined;
  expectTypeOf(counts.clamp(0, ceiling)).toEqualTypeOf<Tensor<[2, 3]> | Tensor<[3], "int32">>();
});
