import { DTypeError, ShapeError, tensor, zeros } from "shapewise";
import { expect, test } from "vitest";

const scores = tensor([
  [1, NaN, 3, 3],
  [4, 2, -Infinity, 2],
]);

test("sorting defaults to the last axis, is stable, and ranks NaN highest", () => {
  expect(scores.sort().indices.toArray()).toEqual([
    [0, 2, 3, 1],
    [2, 1, 3, 0],
  ]);
  expect(scores.argsort({ descending: true, stable: false }).toArray()).toEqual([
    [1, 2, 3, 0],
    [0, 1, 3, 2],
  ]);
});

test("topk ranks NaN highest and prefers the earlier of a tie", () => {
  const { values, indices } = scores.topk(2);
  expect(values.toArray()).toEqual([
    [NaN, 3],
    [4, 2],
  ]);
  expect(indices.toArray()).toEqual([
    [1, 2],
    [0, 1],
  ]);
  expect(scores.topk(1, { largest: false }).values.toArray()).toEqual([[1], [-Infinity]]);
});

test("argmax with no axis counts in row-major order, whatever the layout", () => {
  expect(scores.T.argmax().item()).toBe(2);
});

test("results are not views of the input", () => {
  const x = tensor(5);
  for (const { values } of [x.max(0), x.sort(), x.topk(1)]) values.fill_(0);
  expect(x.item()).toBe(5);
});

test.each([
  [() => scores.topk(5), ShapeError, "topk: k is larger than the axis (5 and 4) in [2, 4]"],
  [() => scores.topk(-1), ShapeError, "topk: a size must be a whole number, 0 or more; got -1"],
  [() => scores.argmax([0]), ShapeError, "argmax: an axis is a whole number; got an array"],
  [
    () => scores.max(scores),
    TypeError,
    "max: takes an axis, not a tensor. Use maximum to compare two tensors",
  ],
  [() => zeros([2, 0]).min(), ShapeError, "min: cannot reduce an axis of size 0 in [2, 0]"],
  [() => scores.sort(0, true), TypeError, "sort: options are an object with descending, stable; got true"],
  [() => scores.gt(0).argmax(), DTypeError, "argmax: needs a numeric dtype; got bool"],
])("refuses %s", (run, kind, message) => {
  expect(run).toThrow(kind);
  expect(run).toThrow(message);
});
