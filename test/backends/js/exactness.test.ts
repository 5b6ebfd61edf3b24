// The values at which JavaScript's own arithmetic would give another answer than PyTorch does.
import { expect, test } from "vitest";
import type { BinaryOp, UnaryOp } from "../../../src/backends/kernels.js";
import { referenceKernels as kernels } from "../chains.js";
import { Layout } from "../../../src/core/layout.js";
import type { DType } from "../../../types/index.js";
import { type Element, operand, written } from "./operands.js";

const BIG = 2n ** 62n + 1n;

test.each<[UnaryOp, DType, Element[], Element[]]>([
  ["round", "float64", [0.5, 1.5, 2.5, -0.5, -1.5, 0.49999999999999994, NaN], [0, 2, 2, -0, -2, 0, NaN]],
  ["sign", "float32", [NaN, -0, -3], [0, 0, -1]],
  ["relu", "float32", [NaN, -Infinity, 2], [NaN, 0, 2]],
  ["sigmoid", "float64", [-Infinity, 0, 1000], [0, 0.5, 1]],
  ["erf", "float64", [-0, NaN, -Infinity, 7], [-0, NaN, -1, 1]],
  ["square", "int32", [2 ** 31 - 1], [1]],
  ["abs", "int8", [-128, -5], [-128, 5]],
  ["neg", "uint8", [1], [255]],
  ["neg", "int64", [BIG], [-BIG]],
  ["round", "int64", [BIG], [BIG]],
])("%s of %s", (op, dtype, values, expected) => {
  expect(written(dtype, [values.length], (out) => kernels.unary(op, out, operand(dtype, values)))).toEqual(
    expected,
  );
});

test.each<[BinaryOp, DType, Element[], Element[], Element[]]>([
  ["pow", "float64", [1, -1, NaN, -8], [NaN, Infinity, 0, 0.5], [1, 1, 1, NaN]],
  ["pow", "int32", [3, 2, 1, -1, -1], [40, -1, -5, -3, -2], [689956897, 0, 1, -1, 1]],
  ["pow", "int64", [3, -1], [39, BIG], [3n ** 39n, -1n]],
  ["mul", "int32", [2 ** 31 - 1], [2 ** 31 - 3], [3]],
  ["add", "int64", [BIG, BIG], [2, BIG], [BIG + 2n, -(2n ** 63n) + 2n]],
  ["add", "bool", [0, 1, 1], [0, 0, 1], [0, 1, 1]],
  ["remainder", "float64", [-1, 1, 1, -1], [3, -3, 0, Infinity], [2, -2, NaN, Infinity]],
  ["remainder", "int64", [-BIG, 7, 7], [4, -2, 0], [3n, -1n, 0n]],
  ["floorDivide", "float64", [1, -1, -1, -1, 0], [0.1, 0, -5, Infinity, -5], [9, -Infinity, 0, -1, -0]],
  ["floorDivide", "int32", [-7, 7, 7], [2, -2, 0], [-4, -4, 0]],
  ["floorDivide", "int64", [-BIG, 7], [2, 0], [-(2n ** 61n) - 1n, 0n]],
  ["maximum", "float32", [NaN, 1], [1, NaN], [NaN, NaN]],
  ["minimum", "int64", [BIG], [BIG - 1n], [BIG - 1n]],
])("%s of %s", (op, dtype, left, right, expected) => {
  const result = written(dtype, [left.length], (out) =>
    kernels.binary(op, out, operand(dtype, left), operand(dtype, right)),
  );
  expect(result).toEqual(expected);
});

test.each<[DType, DType, Element[], Element[]]>([
  [
    "float64",
    "int64",
    [-1.9, 2 ** 62, -(2 ** 40) - 0.5, NaN, Infinity],
    [-1n, 2n ** 62n, -(2n ** 40n), 0n, 0n],
  ],
  ["float32", "bool", [0.25, NaN, -0, 256], [1, 1, 0, 1]],
  ["int64", "bool", [2n ** 32n, 0], [1, 0]],
  ["int64", "int32", [BIG, -3], [1, -3]],
  ["int64", "float64", [2n ** 53n - 1n, -(2n ** 32n) - 1n], [2 ** 53 - 1, -(2 ** 32) - 1]],
  // Just above a tie, which rounding to float64 first would lose.
  ["int64", "float32", [2n ** 60n + 2n ** 36n + 1n], [2 ** 60 + 2 ** 37]],
])("%s to %s", (from, to, values, expected) => {
  expect(written(to, [values.length], (out) => kernels.copy(out, operand(from, values)))).toEqual(expected);
});

test("int64 comparisons see every bit", () => {
  const [left, right] = [operand("int64", [BIG, -1, 2 ** 31, BIG]), operand("int64", [BIG - 1n, 0, 1, BIG])];
  expect(written("bool", [4], (out) => kernels.compare("gt", out, left, right))).toEqual([1, 0, 1, 0]);
  expect(written("bool", [4], (out) => kernels.compare("eq", out, left, right))).toEqual([0, 0, 0, 1]);
});

test.each([
  [1e-300, 1.1283791670955126e-300],
  [0.03, 0.033841222341735436],
  [0.5, 0.5204998778130465],
  [1, 0.8427007929497149],
  [-2.3, -0.9988568234026434],
  [4.5, 0.9999999998033839],
])("erf(%d) is right to double precision", (value, expected) => {
  const [result] = written("float64", [1], (out) => kernels.unary("erf", out, operand("float64", [value])));
  expect(Math.abs(Number(result) / expected - 1)).toBeLessThan(5e-16);
});

test("a long sum does not drift", () => {
  const tenths = { storage: operand("float64", [0.1]).storage, layout: new Layout([1e7], [0], 0) };
  const [total] = written("float64", [], (out) => kernels.reduce("sum", out, tenths, [0]));
  expect(Math.abs(Number(total) / 1e6 - 1)).toBeLessThan(1e-14);
});

test.each<["sum" | "prod" | "max", DType, DType, Element[], Element]>([
  ["sum", "float32", "float32", [Infinity, 1], Infinity],
  ["sum", "int32", "int64", [2 ** 31 - 1, 2 ** 31 - 1], 2n ** 32n - 2n],
  ["sum", "int64", "int64", [BIG, 2], BIG + 2n],
  ["prod", "int32", "int64", [2 ** 31 - 1, -(2 ** 31) + 1], -((2n ** 31n - 1n) ** 2n)],
  ["prod", "float64", "float64", [], 1],
  ["max", "float32", "float32", [1, NaN, 2], NaN],
])("%s of %s as %s", (op, from, to, values, expected) => {
  expect(written(to, [], (out) => kernels.reduce(op, out, operand(from, values), [0]))).toEqual([expected]);
});

test("NaN is the extreme of an argReduce, and sorts as the largest", () => {
  const input = operand("float32", [1, NaN, Infinity, NaN, 0]);
  const order = (descending: boolean) =>
    written("int64", [5], (out) =>
      kernels.sort(operand("float32", [0, 0, 0, 0, 0]), out, input, 0, descending),
    );
  expect(written("int64", [], (out) => kernels.argReduce("min", out, input, 0))).toEqual([1n]);
  expect(order(false)).toEqual([4n, 0n, 2n, 1n, 3n]);
  expect(order(true)).toEqual([1n, 3n, 2n, 0n, 4n]);
});

test("integer matrix products wrap around exactly", () => {
  const square = (dtype: DType, value: Element) => {
    const matrix = operand(dtype, [value], [1, 1]);
    return written(dtype, [1, 1], (out) => kernels.matmul(out, matrix, matrix));
  };
  expect(square("int32", 2 ** 31 - 1)).toEqual([1]);
  expect(square("int64", BIG)).toEqual([-(2n ** 63n) + 1n]);
});
