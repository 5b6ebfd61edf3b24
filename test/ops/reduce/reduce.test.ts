import { DTypeError, einsum, full, ones, ShapeError, tensor, zeros } from "shapewise";
import { describe, expect, test } from "vitest";

const grid = tensor([
  [1, 2, 3],
  [4, 5, 6],
]);

function gradientOf(values, compute) {
  const x = tensor(values).requiresGrad_();
  compute(x).backward();
  return x.grad.toArray();
}

describe("arguments", () => {
  test("options may stand in the axis's place, or after undefined", () => {
    expect(grid.sum({ keepdim: true }).toArray()).toEqual([[21]]);
    expect(grid.sum(undefined, { keepdim: true }).toArray()).toEqual([[21]]);
    expect(grid.argmax({ keepdim: true }).toArray()).toEqual([[5]]);
    expect(grid.var({ correction: 0 }).item()).toBeCloseTo(35 / 12);
  });

  test("a list of axes is left as it was", () => {
    expect(grid.sum(Object.freeze([1, 0])).item()).toBe(21);
  });

  test.each([
    [() => grid.sum(2), ShapeError, "sum: axis 2 is out of range (-2 to 1) for [2, 3]"],
    [() => grid.sum([0, -2]), ShapeError, "sum: axis 0 appears twice in [0, -2]"],
    [() => grid.sum("0"), ShapeError, 'sum: an axis is a whole number; got "0"'],
    [() => grid.sum(grid), ShapeError, "sum: an axis is a whole number; got an object"],
    [() => grid.sum({ keepdim: true }, 0), TypeError, "sum: the options go last, after the axis"],
    [() => grid.sum(0, 1), TypeError, "sum: options are an object with keepdim; got 1"],
    [() => grid.sum(0, { keepdims: true }), TypeError, 'sum: unknown option "keepdims"'],
    [() => grid.sum({ dim: 0 }), TypeError, 'sum: unknown option "dim"'],
    [() => grid.sum(0, { keepdim: 1 }), TypeError, "sum: keepdim is true or false; got 1"],
    [() => grid.std({ correction: NaN }), TypeError, "std: correction is a number; got NaN"],
    [() => grid.norm({ p: "fro" }), TypeError, 'norm: p is a number; got "fro"'],
    [() => grid.softmax(), ShapeError, "softmax: an axis is a whole number; got undefined"],
    [() => zeros([0, 3]).amax(0), ShapeError, "amax: cannot reduce an axis of size 0 in [0, 3]"],
    [() => grid.to("int32").mean(), DTypeError, "mean: needs a float dtype; got int32"],
  ])("refuses %s", (run, kind, message) => {
    expect(run).toThrow(kind);
    expect(run).toThrow(message);
  });
});

describe("integer results never pass through a float", () => {
  test("beyond the whole numbers of float32", () => {
    const x = tensor([16777216, 1, 1, 1], { dtype: "int32" });
    expect(x.sum().toTypedArray()).toEqual(BigInt64Array.of(16777219n));
    expect(x.cumsum(0).toArray()).toEqual([16777216, 16777217, 16777218, 16777219]);
    expect(x.dot(ones([4], { dtype: "int32" })).item()).toBe(16777219);
    expect(x.reshape([2, 2]).trace().item()).toBe(16777217);
  });

  test("beyond the whole numbers of float64", () => {
    const big = 2n ** 60n;
    const x = tensor([big, big + 1n, 1n]);
    expect(x.sum().toTypedArray()[0]).toBe(2n * big + 2n);
    expect(x.amax().toTypedArray()[0]).toBe(big + 1n);
    expect(x.argmax().item()).toBe(1);
    expect(x.argsort({ descending: true }).toArray()).toEqual([1, 0, 2]);
    expect(full([3], 2_000_001, { dtype: "int32" }).prod().toTypedArray()[0]).toBe(2_000_001n ** 3n);
  });

  test("beyond the input's own dtype", () => {
    expect(full([300], 255, { dtype: "uint8" }).sum().item()).toBe(76500);
    expect(ones([300], { dtype: "bool" }).sum().item()).toBe(300);
  });
});

describe("accuracy", () => {
  const tenth = Math.fround(0.1);

  test("a float32 sum of 10^8 values", () => {
    using x = full([100_000_000], tenth);
    expect(x.sum().item() / 1e8 / tenth).toBeCloseTo(1, 5);
    for (const column of x.view([-1, 4]).mean(0).toArray()) expect(column / tenth).toBeCloseTo(1, 5);
  });

  test.each(["float32", "float64"])("constant %s data has no spread at all", (dtype) => {
    for (const count of [3, 7, 1001]) expect(full([count], 0.1, { dtype }).std().item()).toBe(0);
  });

  test("spread is unaffected by a large mean, and by squares that overflow float32", () => {
    expect(tensor([1, 2, 3]).add(16_000_000).var().item()).toBe(1);
    expect(tensor([1e30, -1e30]).std().item() / 1e30).toBeCloseTo(Math.SQRT2, 6);
  });

  test("exponentials do not overflow", () => {
    const x = tensor([1000, 1000, -Infinity]);
    expect(x.softmax(0).toArray()).toEqual([0.5, 0.5, 0]);
    expect(x.logSoftmax(0).toArray()[0]).toBeCloseTo(-Math.LN2, 6);
    expect(x.logsumexp().item()).toBeCloseTo(1000 + Math.LN2, 3);
  });
});

describe("gradients where there is no single derivative", () => {
  test("ties share, unless an index names the winner", () => {
    expect(gradientOf([1, 3, 3], (x) => x.amax())).toEqual([0, 0.5, 0.5]);
    expect(gradientOf([1, 3, 3], (x) => x.max())).toEqual([0, 0.5, 0.5]);
    expect(gradientOf([1, 3, 3], (x) => x.max(0).values)).toEqual([0, 1, 0]);
  });

  test("prod with zeros", () => {
    expect(gradientOf([2, 0, 3], (x) => x.prod())).toEqual([0, 6, 0]);
    expect(gradientOf([2, 0, 0], (x) => x.prod())).toEqual([0, 0, 0]);
  });

  test("norm and std at 0", () => {
    expect(gradientOf([0, 0], (x) => x.norm())).toEqual([0, 0]);
    expect(gradientOf([0, 5], (x) => x.norm({ p: 0 }))).toEqual([0, 0]);
    expect(gradientOf([2, 2], (x) => x.std())).toEqual([0, 0]);
  });

  test("nanmean sends nothing to missing values, even when all are missing", () => {
    expect(gradientOf([NaN, NaN], (x) => x.nanmean())).toEqual([0, 0]);
  });
});

test("results that are views of freed temporaries can be changed in place, and still have gradients", () => {
  expect(gradientOf([[1, 3]], (x) => x.max(1).values.mul_(2).sum())).toEqual([[0, 2]]);
  expect(gradientOf([1, 3], (x) => einsum("i,i", x, x).mul_(2))).toEqual([4, 12]);
});

test("a gradient that needs a value refuses one that has since been changed", () => {
  expect(() => gradientOf([1, 3], (x) => x.softmax(0).mul_(2).sum())).toThrow(/in place/);
});
