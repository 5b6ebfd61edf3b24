import { DTypeError, tensor, where, zeros } from "shapewise";
import { expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "../view/helpers.js";

const mask = tensor([true, false, true]);

test("where broadcasts all three operands, and a number takes its partner's dtype", () => {
  expect(where(mask, counting([2, 1]), tensor(9)).toArray()).toEqual([
    [0, 9, 0],
    [1, 9, 1],
  ]);
  expect(where(mask, 1, 0).toTypedArray()).toEqual(new Float32Array([1, 0, 1]));
  expect(where(mask, tensor(2n ** 62n + 1n), 0).toTypedArray()[0]).toBe(2n ** 62n + 1n);
  expect(where(mask, tensor(-1, { dtype: "int8" }), tensor(200, { dtype: "uint8" })).toTypedArray()).toEqual(
    new Int16Array([-1, 200, -1]),
  );
});

test("where sends the gradient only to the side that it chose, even an infinite one", () => {
  expect(gradientOf([3], (input) => where(mask, input, 0).mul(Infinity))).toEqual([Infinity, 0, Infinity]);
  expect(gradientOf([1], (input) => where(mask, 0, input))).toEqual([2]);
});

test("maskedFill copies, and maskedFill_ writes through a view", () => {
  const base = counting([3, 2]);
  expect(elements(base.transpose(0, 1).maskedFill(mask, -Infinity))).toEqual([
    -Infinity,
    2,
    -Infinity,
    -Infinity,
    3,
    -Infinity,
  ]);
  base.select(1, 0).maskedFill_(mask, 9);
  expect(elements(base)).toEqual([9, 1, 2, 3, 9, 5]);
  expect(gradientOf([3], (input) => input.clone().maskedFill_(mask, 0))).toEqual([0, 2, 0]);
});

test("maskedFill_ may be masked by a view of its own target", () => {
  const flags = tensor([false, true, false]);
  flags.slice("1:").maskedFill_(flags.slice(":2"), true);
  expect(flags.toArray()).toEqual([false, true, true]);
});

test("maskedSelect and nonzero go in row-major order", () => {
  expect(elements(counting([3, 2]).transpose(0, 1).maskedSelect(mask))).toEqual([0, 4, 1, 5]);
  expect(gradientOf([2, 1], (input) => input.maskedSelect(mask))).toEqual([3, 7]);
  expect(
    tensor([
      [0, NaN],
      [0.5, -0],
    ])
      .nonzero()
      .toArray(),
  ).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect([tensor(1).nonzero().shape, zeros([2, 2]).nonzero().shape]).toEqual([
    [1, 0],
    [0, 2],
  ]);
});

test("refusals", () => {
  // @ts-expect-error
  expect(() => where(zeros([3]), 1, 0)).toThrow(
    new DTypeError("where: the mask must be bool; got float32. Make one with a comparison, such as ne(0)"),
  );
  expect(() => zeros([3], { dtype: "int32" }).maskedFill(mask, -Infinity)).toThrow(DTypeError);
  expect(() => counting([2]).maskedSelect(mask)).toThrow(/^maskedSelect: cannot broadcast \(2 and 3\)/);
  expectRefusal(
    () => counting([1]).maskedFill_(mask, 0),
    "maskedFill_: cannot broadcast [3] to [1], whose shape is fixed",
  );
  expectRefusal(
    () => counting([3]).maskedFill(mask, counting([3])),
    "maskedFill: the value must have rank 0, not [3]. Use where for several values",
  );
});
