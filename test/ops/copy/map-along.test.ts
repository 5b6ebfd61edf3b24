import { arange, zeros } from "shapewise";
import { expect, test } from "vitest";

test("mapAlong visits the entries in order, and gradients flow through it", () => {
  const x = arange(6).reshape([2, 3]).requiresGrad_();
  let total = zeros([2]);
  const running = x.mapAlong(1, (column, index) => (total = total.add(column.mul(index))));
  expect(running.toArray()).toEqual([
    [0, 1, 5],
    [0, 4, 14],
  ]);
  running.sum().backward();
  expect(x.grad?.select(0, 0).toArray()).toEqual([0, 2, 2]);
});

test("mapAlong needs a function that gives tensors", () => {
  const x: any = zeros([2]);
  expect(() => x.mapAlong(0, 1)).toThrow("mapAlong: expected a function; got 1");
  expect(() => x.mapAlong(0, () => 1)).toThrow("mapAlong: expected a tensor");
});
