import { einsum, ones, ShapeError, tensor } from "shapewise";
import { expect, test } from "vitest";

const matrix = ones([2, 3]);

test("the result has the operands' promoted dtype", () => {
  const small = tensor([100, 27], { dtype: "int8" });
  expect(einsum("i->", small).toTypedArray()).toEqual(Int8Array.of(127));
  expect(einsum("i,i", small, tensor([0.5, 1])).toTypedArray()).toEqual(Float32Array.of(77));
});

test("moving axes or taking a diagonal gives a view", () => {
  const square = ones([2, 2]);
  einsum("ii->i", square).fill_(5);
  expect(square.toArray()).toEqual([
    [5, 1],
    [1, 5],
  ]);
});

test("refuses no operands, and too many", () => {
  expect(() => einsum("")).toThrow(ShapeError);
  expect(() => einsum(",".repeat(32), ...Array(33).fill(ones([])))).toThrow("at most 32 operands; got 33");
});

test("refuses arguments of the wrong kind", () => {
  expect(() => einsum(matrix, matrix)).toThrow("einsum: the first argument is a string");
  expect(() => einsum("ij", [matrix])).toThrow("einsum: expected a tensor; got an array");
});

test("gives a product that any view fits", () => {
  expect(
    einsum("ij,jk->ki", tensor([[1], [2]]), tensor([[1, 10]]))
      .view([-1])
      .toArray(),
  ).toEqual([1, 2, 10, 20]);
});
