import { dim, plus, ShapeError, times, zeros } from "shapewise";
import { expect, test } from "vitest";

test("hasShape tests sizes, names and the dtype", () => {
  const points = zeros([3, 3, 2]);
  expect(points.hasShape([null, 3, 2])).toBe(true);
  expect(points.hasShape(["n", "n", "m"], "float32")).toBe(true);
  expect(points.hasShape(["n", null, "n"])).toBe(false);
  expect(points.hasShape([3, 3])).toBe(false);
  expect(points.hasShape([3, 3, 2], "int32")).toBe(false);
});

test("assertShape returns the same tensor", () => {
  const points = zeros([5, 3]);
  expect(points.assertShape(["batch", 3])).toBe(points);
});

test.each([[3], [[-1]], [[1.5]], [[undefined]], [[Number.NaN]]])(
  "the pattern %j is refused, not failed",
  (pattern) => {
    expect(() => zeros([3]).hasShape(pattern)).toThrow(ShapeError);
  },
);

test("named sizes, products and sums are plain numbers", () => {
  expect([dim("batch", 4), times(dim("batch", 4), 3), plus(4, 1)]).toEqual([4, 12, 5]);
  expect(() => dim("batch", -1)).toThrow("dim: a size must be a whole number, 0 or more; got -1");
  expect(() => dim(4, "batch")).toThrow("dim: a name is a string; got 4");
  expect(() => times(2, 0.5)).toThrow(ShapeError);
});
