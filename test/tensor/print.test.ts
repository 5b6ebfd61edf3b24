import { format } from "node:util";
import { ones, tensor, zeros } from "shapewise";
import { expect, test } from "vitest";

test("names the shape and the dtype, wherever it is printed", () => {
  const x = tensor([
    [1, 2],
    [3, 4],
  ]).T;
  const text = "tensor([[1., 3.],\n        [2., 4.]], shape=[2, 2], dtype=float32)";
  expect([x.toString(), String(x), `${x}`, format(x)]).toEqual([text, text, text, text]);
  expect(format({ loss: tensor(1n) })).toBe("{ loss: tensor(1, shape=[], dtype=int64) }");
});

test("moves the shape to a line of its own when the last is full", () => {
  expect(ones([16]).toString().split("\n")[1]).toBe("       shape=[16], dtype=float32)");
});

test("says where a tensor stands in the gradient graph", () => {
  const leaf = ones([1], { requiresGrad: true });
  expect(format(leaf)).toBe("tensor([1.], shape=[1], dtype=float32, requiresGrad=true)");
  expect(format(leaf.mul(2))).toBe("tensor([2.], shape=[1], dtype=float32, gradFn=mul)");
});

test("prints a disposed tensor", () => {
  const x = zeros([2], { requiresGrad: true });
  x.dispose();
  expect(format(x)).toBe("tensor(<disposed>, shape=[2], dtype=float32)");
});

test("reads only what it shows, however large the tensor or its rank", () => {
  expect(ones([]).expand([40_000, 50_000]).toString().match(/1\./g)).toHaveLength(36);
  expect(ones([]).expand(Array<number>(11).fill(7)).toString().match(/1\./g)).toHaveLength(2 ** 11);
});
