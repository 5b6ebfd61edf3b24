import * as sw from "shapewise";
import {
  add,
  DisposedError,
  div,
  DTypeError,
  memoryUsage,
  ones,
  pow,
  ShapeError,
  sub,
  tensor,
  zeros,
} from "shapewise";
import { describe, expect, it, vi } from "vitest";
import { kernels } from "../../../src/backends/dispatch.js";

const functions = { ...sw };
const int32 = (values) => tensor(values, { dtype: "int32" });

describe("broadcasting", () => {
  it("adds a row to each row", () => {
    const sum = tensor([
      [1, 2, 3],
      [4, 5, 6],
    ]).add(tensor([[10, 20, 30]]));
    expect(sum.toArray()).toEqual([
      [11, 22, 33],
      [14, 25, 36],
    ]);
  });

  it("stretches both operands without copying either", () => {
    const [column, row] = [tensor([[1], [2], [3]]), tensor([[10, 20, 30, 40]])];
    const copy = vi.spyOn(kernels, "copy");
    const sum = column.add(row);
    expect(copy).not.toHaveBeenCalled();
    copy.mockRestore();
    expect(sum.toArray()).toEqual([
      [11, 21, 31, 41],
      [12, 22, 32, 42],
      [13, 23, 33, 43],
    ]);
  });

  it("converts only the distinct elements of an expanded operand", () => {
    const [wide, floats] = [int32([1, 2]).expand([1000, 2]), ones([1000, 2])];
    const copy = vi.spyOn(kernels, "copy");
    const sum = floats.add(wide);
    expect(copy.mock.calls.map(([out]) => out.layout.numel)).toEqual([2]);
    copy.mockRestore();
    expect(sum.slice(999).toArray()).toEqual([2, 3]);
  });

  it("gives a fresh row-major result for any view", () => {
    const base = tensor([
      [1, 2],
      [3, 4],
    ]);
    expect(base.T.add(1).toArray()).toEqual([
      [2, 4],
      [3, 5],
    ]);
    expect(base.slice(1).mul(2).toArray()).toEqual([6, 8]);
    expect(base.slice(0).expand([2, 2]).neg().add_(base).toArray()).toEqual([
      [0, 0],
      [2, 2],
    ]);
  });

  it("keeps empty axes", () => {
    expect(zeros([0, 3]).add(ones([1, 3])).shape).toEqual([0, 3]);
    expect(ones([1]).add(zeros([0])).shape).toEqual([0]);
  });

  it("names the sizes that clash", () => {
    expect(() => zeros([2, 3]).mul(zeros([4]))).toThrow(
      new ShapeError(
        "mul: cannot broadcast (3 and 4): [2, 3] with [4]. Aligned from the right, sizes must be equal or 1",
      ),
    );
  });

  it("sums the gradient over stretched axes", () => {
    const [column, row] = [tensor([[1], [2]]).requiresGrad_(), tensor([10, 20, 30]).requiresGrad_()];
    column.mul(row).backward(ones([2, 3]));
    expect([column.grad.toArray(), row.grad.toArray()]).toEqual([
      [[60], [60]],
      [3, 3, 3],
    ]);
  });
});

describe("a number as an operand", () => {
  it.each(["add", "sub", "mul", "div", "pow", "remainder", "floorDivide", "maximum", "minimum"])(
    "stands on either side of %s like a rank-0 tensor",
    (op) => {
      const x = tensor([0.5, 4, -3]);
      expect(functions[op](x, 2).toArray()).toEqual(x[op](tensor(2)).toArray());
      expect(functions[op](2, x).toArray()).toEqual(tensor(2)[op](x).toArray());
      expect(functions[op](7, 2).toArray()).toEqual(tensor(7)[op](tensor(2)).toArray());
    },
  );

  it("is remembered for the backward pass, whatever numbers come later", () => {
    const x = tensor([2]).requiresGrad_();
    const y = div(8, x.mul(2));
    ones([1]).mul(100);
    y.backward(ones([1]));
    expect(x.grad.toArray()).toEqual([-1]);
  });

  it("keeps an integer dtype, except in div", () => {
    const x = int32([2, 4, 6, 8]);
    expect([x.add(2).dtype, x.div(2).dtype]).toEqual(["int32", "float32"]);
    expect(x.div(2).toArray()).toEqual([1, 2, 3, 4]);
    expect(x.div(0.5).toArray()).toEqual([4, 8, 12, 16]);
  });

  it("makes bool float32", () => {
    const inverse = sub(1, tensor([true, false]));
    expect([inverse.dtype, inverse.toArray()]).toEqual(["float32", [0, 1]]);
  });

  it("must fit an integer dtype", () => {
    expect(() => int32([1]).mul(0.5)).toThrow(
      new DTypeError("mul: int32 cannot hold 0.5. Use a float dtype"),
    );
    expect(() => sub(NaN, int32([1]))).toThrow(DTypeError);
    expect(() => tensor([1], { dtype: "uint8" }).add(300)).toThrow("add: uint8 cannot hold 300 (0 to 255)");
  });

  it("is not rounded to float32 for a float64 tensor", () => {
    expect(tensor([0.1], { dtype: "float64" }).add(0.2).item()).toBe(0.1 + 0.2);
  });
});

describe("integers", () => {
  it("stay exact beyond the reach of floats", () => {
    expect(int32([16777216]).add(1).item()).toBe(16777217);
    expect(
      tensor([2n ** 62n])
        .add(2n ** 53n + 1n)
        .toTypedArray()[0],
    ).toBe(2n ** 62n + 2n ** 53n + 1n);
    expect(tensor([3n]).pow(39).toTypedArray()[0]).toBe(3n ** 39n);
  });

  it.each(["remainder", "floorDivide"])("refuse %s by zero", (op) => {
    const refusal = new RangeError(`${op}: integer division by zero`);
    expect(() => int32([1, 2])[op](0)).toThrow(refusal);
    expect(() => int32([1, 2])[op](int32([1, 0]))).toThrow(refusal);
    expect(() => functions[op](1, tensor([0n]))).toThrow(refusal);
    expect(zeros([0], { dtype: "int32" })[op](0).shape).toEqual([0]);
  });

  it("refuse a negative number as exponent", () => {
    expect(() => int32([2]).pow(-1)).toThrow(
      new DTypeError("pow: int32 cannot be raised to a negative power (-1). Use a float dtype"),
    );
    expect(pow(2, int32([-1, 3])).toArray()).toEqual([0, 8]);
  });
});

describe("floorDivide", () => {
  it("has a gradient of zero", () => {
    const x = tensor([5, -5]).requiresGrad_();
    x.floorDivide(3).backward(ones([2]));
    expect(x.grad.toArray()).toEqual([0, 0]);
  });
});

describe("clamp", () => {
  it("broadcasts tensor bounds, and promotes with them", () => {
    const clamped = int32([0, 5]).clamp(tensor([[1.5], [2.5]]), 4);
    expect([clamped.dtype, clamped.toArray()]).toEqual([
      "float32",
      [
        [1.5, 4],
        [2.5, 4],
      ],
    ]);
  });

  it("needs a bound, and one that the dtype can hold", () => {
    expect(() => ones([1]).clamp()).toThrow(new TypeError("clamp: give a minimum, a maximum or both"));
    expect(() => int32([1]).clamp(0, 0.5)).toThrow("clamp: int32 cannot hold 0.5");
    expect(() => tensor([true]).clamp(tensor([true]))).toThrow("clamp: not defined for bool");
  });
});

describe("bad arguments", () => {
  it.each([
    ["2", 'add: expected a tensor or a number; got "2"'],
    [undefined, "add: expected a tensor or a number; got undefined"],
    [null, "add: expected a tensor or a number; got null"],
    [[1], "add: expected a tensor; got an array. Wrap data in tensor(…)"],
  ])("refuses the operand %j", (operand, message) => {
    expect(() => ones([1]).add(operand)).toThrow(new TypeError(message));
    expect(() => add(operand, ones([1]))).toThrow(new TypeError(message));
  });

  it("refuses options that it would ignore", () => {
    expect(() => ones([1]).add(1, { alpha: 2 })).toThrow('add: unknown option "alpha"');
    expect(() => ones([1]).round(2)).toThrow("round: options are an object with out; got 2");
  });

  it("refuses a disposed operand", () => {
    const gone = ones([1]);
    gone.dispose();
    for (const use of [() => gone.add(1), () => ones([1]).add(gone), () => gone.exp(), () => gone.fill_(0)]) {
      expect(use).toThrow(DisposedError);
    }
  });
});

describe("temporaries", () => {
  it.each([
    (x, ints) => x.add(ints),
    (_, ints) => ints.div(ints),
    (_, ints) => ints.remainder(ints),
    (_, ints) => ints.exp(),
    (_, ints) => ints.lt(0.5),
    (x, ints) => x.logicalAnd(ints),
    (x, ints) => x.clamp(ints, 5),
    (x, ints) => x.isclose(ints, { equalNan: true }),
    (x) => x.pow(3),
    (x) => x.isinf(),
    (x) => x.nanToNum(),
    () => add(1, 2),
  ])("are freed by %s", (run) => {
    const [x, ints] = [ones([2, 2]), int32([1, 2])];
    const before = memoryUsage().undisposed;
    run(x, ints).dispose();
    expect(memoryUsage().undisposed).toBe(before);
  });

  it("are freed by writes and by tests that return a boolean", () => {
    const [x, doubles] = [ones([2, 2]), ones([2], { dtype: "float64" })];
    const before = memoryUsage().undisposed;
    x.add_(x.T).mul_(doubles).clamp_(0, doubles).nanToNum_().fill_(1);
    expect([x.allclose(doubles), x.equal(x)]).toEqual([true, true]);
    expect(memoryUsage().undisposed).toBe(before);
  });
});

it("leaves its operands usable, also after an await", async () => {
  const x = tensor([2, 3]);
  const squares = x.mul(x);
  await new Promise((resolve) => setTimeout(resolve));
  expect(squares.add(x).toArray()).toEqual([6, 12]);
});
