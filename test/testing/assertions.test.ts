import { DTypeError, ones, ShapeError, tensor, zeros } from "shapewise";
import { assertClose, AssertionError, expectShape, tensorMatchers } from "shapewise/testing";
import { describe, expect, it } from "vitest";

expect.extend(tensorMatchers);

describe("expectShape", () => {
  it("checks the shape, and the dtype if one is given", () => {
    expectShape(zeros([2, 3]), [2, 3], "float32");
    expect(() => expectShape(zeros([2, 3]), [3, 2])).toThrow(
      new ShapeError("expectShape: expected [3, 2]; got [2, 3]"),
    );
    expect(() => expectShape(zeros([]), [1])).toThrow(ShapeError);
    expect(() => expectShape(zeros([]), [], "int8")).toThrow(
      new DTypeError("expectShape: expected int8; got float32"),
    );
    expect(() => expectShape({ shape: [2] }, [2])).toThrow("expected a tensor");
  });
});

describe("assertClose", () => {
  it("names the worst element, not the first, and both its values", () => {
    const actual = tensor([
      [1.1, 2, 3],
      [4, 5, 6.7],
    ]);
    expect(() =>
      assertClose(actual.T, [
        [1, 4],
        [2, 5],
        [3, 6],
      ]),
    ).toThrow(
      new AssertionError(
        "assertClose: 2 of 6 elements differ. The worst is at [2, 1]: got 6.7, expected 6 (off by 0.7; 0.0000178 allowed)",
      ),
    );
  });

  it("has tolerances that suit the dtype, unless they are given", () => {
    const float64 = (value) => tensor(value, { dtype: "float64" });
    assertClose(tensor(1.000005), 1);
    expect(() => assertClose(float64(1.000005), 1)).toThrow(AssertionError);
    assertClose(float64(101), 100, { rtol: 0.02, atol: 0 });
    expect(() => assertClose(float64(1.5), 1, { rtol: 0.02, atol: 0.4 })).toThrow(AssertionError);
    expect(() => assertClose(ones([]), 2, { atol: NaN })).toThrow(RangeError);
  });

  it("compares int64 exactly beyond 2^53, and prints booleans as booleans", () => {
    expect(() => assertClose(tensor([2n ** 60n + 1n]), [2n ** 60n])).toThrow("off by 1;");
    expect(() => assertClose(tensor([true]), [false])).toThrow("got true, expected false");
  });

  it("matches infinities only with themselves, and NaN only on request", () => {
    assertClose(tensor([Infinity, NaN]), [Infinity, NaN], { equalNan: true });
    expect(() => assertClose(tensor([9, NaN]), [0, NaN])).toThrow("at [1]: got NaN, expected NaN");
    expect(() => assertClose(tensor(1e30), Infinity)).toThrow(AssertionError);
    expect(() => assertClose(tensor(-Infinity), Infinity)).toThrow(AssertionError);
    expect(() => assertClose(tensor(1), NaN, { equalNan: true })).toThrow(AssertionError);
  });

  it("never broadcasts, and crosses dtypes only on request", () => {
    expect(() => assertClose(ones([2, 1]), ones([2]))).toThrow("expected shape [2]; got [2, 1]");
    const integers = ones([2], { dtype: "int64" });
    expect(() => assertClose(ones([2]), integers)).toThrow(DTypeError);
    assertClose(ones([2]), integers, { checkDType: false });
  });
});

describe("tensorMatchers", () => {
  const x = tensor([1, 2]);

  it("pass and fail, with and without not", () => {
    expect(x).toHaveShape([2]);
    expect(x).not.toHaveShape([2, 1]);
    expect(x).toHaveDType("float32");
    expect(x).not.toHaveDType("float64");
    expect(x).toBeCloseToTensor([1, 2.01], { atol: 0.1 });
    expect(x).not.toBeCloseToTensor([1, 2.01]);
    expect(() => expect(x).toHaveShape([3])).toThrow("toHaveShape: expected [3]; got [2]");
    expect(() => expect(x).not.toHaveDType("float32")).toThrow("any dtype but float32");
    expect(() => expect(x).toBeCloseToTensor([1, 3])).toThrow("at [1]: got 2, expected 3");
  });

  it("refuse what is not a tensor, even under not", () => {
    expect(() => expect(undefined).not.toHaveShape([2])).toThrow("expected a tensor; got undefined");
    expect(() => expect([1, 2]).not.toBeCloseToTensor(x)).toThrow("expected a tensor");
  });
});
