// pytorch.test.ts compares the random ones with PyTorch's values.
import { eye, zeros } from "shapewise";
import { init, Linear } from "shapewise/nn";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";

test("a parameter is filled in place, and stays a leaf", () => {
  const { weight, bias } = new Linear(3, 2);
  expect(init.eye_(weight)).toBe(weight);
  expect(weight.flatten().toArray()).toEqual([1, 0, 0, 0, 1, 0]);
  expect(init.constant_(bias, 4).toArray()).toEqual([4, 4]);
  expect(init.ones_(bias).toArray()).toEqual([1, 1]);
  expect(init.normal_(bias, 7, 0).toArray()).toEqual([7, 7]);
  expect(init.uniform_(bias, 5, 5).toArray()).toEqual([5, 5]);
  init.zeros_(bias).sum().backward();
  expect([bias.toArray(), bias.grad.toArray()]).toEqual([
    [0, 0],
    [1, 1],
  ]);
});

test("a tall orthogonal weight has orthonormal columns", () => {
  const weight = init.orthogonal_(zeros([7, 3]));
  assertClose(weight.T.matmul(weight), eye(3), { atol: 1e-6 });
});

test.each(["kaimingUniform_", "xavierNormal_", "orthogonal_", "truncNormal_"])(
  "%s takes an empty weight",
  (name) => {
    expect(init[name](zeros([3, 0])).shape).toEqual([3, 0]);
  },
);

test.each([
  ["kaimingNormal_", { mode: "fanIn" }, 'mode is "fan_in" or "fan_out"'],
  ["kaimingUniform_", { nonlinearity: "gelu" }, 'got "gelu"'],
  ["xavierUniform_", { gain: -1 }, "gain"],
  ["truncNormal_", { a: 3 }, "a is above b (3 and 2)"],
  ["truncNormal_", { std: 0 }, "std must be above 0"],
])("%s refuses %j, and changes nothing", (name, options, message) => {
  const weight = zeros([1, 1]);
  expect(() => init[name](weight, options)).toThrow(message);
  expect(weight.item()).toBe(0);
});
