import * as sw from "shapewise";
import { allclose, equal, lt, ShapeError, tensor, zeros } from "shapewise";
import { describe, expect, it } from "vitest";

const functions = { ...sw };

describe("comparisons", () => {
  it.each([
    ["notEqual", [true, false, true]],
    ["less", [true, false, false]],
    ["lessEqual", [true, true, false]],
    ["greater", [false, false, true]],
    ["greaterEqual", [false, true, true]],
  ])("%s is a method and a function, with errors in its own name", (op, expected) => {
    const x = tensor([1, 2, 3]);
    expect(x[op](2).toArray()).toEqual(expected);
    expect(functions[op](2, x).toArray()).toEqual(expected.toReversed());
    expect(() => x[op](zeros([2]))).toThrow(`${op}: cannot broadcast (3 and 2)`);
  });

  it("rounds a number to a float tensor's dtype", () => {
    expect(tensor([0.1]).eq(0.1).item()).toBe(true);
  });

  it("is exact between integers and numbers that they cannot hold", () => {
    const bytes = tensor([2, 3, 200], { dtype: "uint8" });
    expect(bytes.lt(2.5).toArray()).toEqual([true, false, false]);
    expect(bytes.gt(-1).toArray()).toEqual([true, true, true]);
    expect(bytes.eq(456).toArray()).toEqual([false, false, false]);
    expect(bytes.ge(NaN).toArray()).toEqual([false, false, false]);
    expect(tensor([16777217], { dtype: "int32" }).gt(16777216.5).item()).toBe(true);
  });

  it("is exact at the ends of int64", () => {
    const ends = tensor([-(2n ** 63n), 2n ** 63n - 1n]);
    expect(ends.eq(2n ** 63n - 2n).toArray()).toEqual([false, false]);
    expect(ends.eq(2n ** 63n - 1n).toArray()).toEqual([false, true]);
    expect(ends.lt(2 ** 63).toArray()).toEqual([true, true]);
    expect(lt(-(2n ** 63n) - 1n, ends).toArray()).toEqual([true, true]);
  });

  it("counts true as 1", () => {
    const mask = tensor([true, false]);
    expect(mask.eq(true).toArray()).toEqual([true, false]);
    expect(mask.eq(2).toArray()).toEqual([false, false]);
    expect(mask.gt(0.5).toArray()).toEqual([true, false]);
  });

  it("compares two numbers", () => {
    expect([lt(1, 1 + 1e-12).item(), lt(2, 1).item()]).toEqual([true, false]);
  });
});

describe("equal", () => {
  it("needs the same shape and values, in any dtypes", () => {
    const x = tensor([1, 2]);
    expect(x.equal(tensor([1n, 2n]))).toBe(true);
    expect(equal(x, tensor([1, 3]))).toBe(false);
    expect(x.equal(tensor([[1, 2]]))).toBe(false);
    expect(zeros([0, 2]).equal(zeros([0, 2]))).toBe(true);
    expect(tensor(1).equal(tensor(1))).toBe(true);
    expect(tensor([NaN]).equal(tensor([NaN]))).toBe(false);
  });
});

describe("allclose", () => {
  it("scales rtol by the second operand", () => {
    expect(allclose(tensor([1]), tensor([2]), { rtol: 0.5 })).toBe(true);
    expect(allclose(tensor([2]), tensor([1]), { rtol: 0.5 })).toBe(false);
    expect(allclose(tensor([2]), tensor([1]), { atol: 1 })).toBe(true);
  });

  it("broadcasts", () => {
    expect(tensor([1, 1.000001]).allclose(tensor(1))).toBe(true);
    expect(tensor([1, 1.001]).allclose(tensor(1))).toBe(false);
    expect(() => zeros([2]).allclose(zeros([3]))).toThrow(ShapeError);
  });

  it("keeps the shape of an expanded operand in isclose", () => {
    expect(tensor([1]).expand([3]).isclose(tensor(1)).toArray()).toEqual([true, true, true]);
  });

  it("matches NaN only when asked", () => {
    const x = tensor([NaN, Infinity]);
    expect([x.allclose(x), x.allclose(x, { equalNan: true })]).toEqual([false, true]);
  });

  it("does not wrap or round integers", () => {
    const byte = (value) => tensor([value], { dtype: "uint8" });
    expect(byte(0).allclose(byte(255), { atol: 1 })).toBe(false);
    expect(tensor([2n ** 60n]).allclose(tensor([2n ** 60n + 1n]), { rtol: 0, atol: 0 })).toBe(false);
  });

  it("refuses a senseless tolerance", () => {
    const x = zeros([1]);
    expect(() => x.allclose(x, { rtol: -1 })).toThrow("allclose: rtol must be a number, 0 or more; got -1");
    expect(() => x.allclose(x, { atol: NaN })).toThrow("allclose: atol must be");
    expect(() => x.allclose(x, { equalNan: 1 })).toThrow("allclose: equalNan is true or false");
  });
});

describe("nanToNum", () => {
  it("replaces each kind of value once", () => {
    const x = tensor([NaN, Infinity, -Infinity, 4]);
    expect(x.nanToNum({ nan: Infinity, posinf: 2, neginf: 3 }).toArray()).toEqual([Infinity, 2, 3, 4]);
    expect(() => x.nanToNum({ nan: "0" })).toThrow('nanToNum: nan must be a number; got "0"');
  });
});
