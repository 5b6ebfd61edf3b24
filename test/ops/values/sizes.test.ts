import { ceilDiv, dims, drop, exactDiv, floorDiv, minSize, minus, plus, ShapeError } from "shapewise";
import { expect, test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";

test("the functions on sizes and mapAlong agree with their types", async () => {
  await expectAgreement({
    "zeros([minus(7, 2), drop(7, 2), drop(2, 7), minSize(7, 2)])": 'Tensor<[5, 5, 0, 2], "float32">',
    "zeros([exactDiv(8, 2), floorDiv(7, 2), exactDiv(0, 3)])": 'Tensor<[4, 3, 0], "float32">',
    "zeros([ceilDiv(7, 2), ceilDiv(8, 2), ceilDiv(0, 3), ceilDiv(5, 1)])": 'Tensor<[4, 4, 0, 5], "float32">',
    "zeros([ceilDiv(2, 0)])": "ceilDiv: cannot divide by 0",
    "zeros([minus(2, 7)])": "minus: cannot take 7 from 2. Use drop to stop at 0",
    "zeros([exactDiv(2, 0)])": "exactDiv: cannot divide by 0",
    "zeros([floorDiv(2, 0)])": "floorDiv: cannot divide by 0",
    "zeros([2, 5, 3]).mapAlong(1, (entry) => entry.argmax(1))": 'Tensor<[2, 5], "int64">',
    "zeros([2, 5, 3]).mapAlong(-1, (entry) => entry.sum(0))": 'Tensor<[5, 3], "float32">',
    "zeros([2, 0]).mapAlong(1, (entry) => entry)": "mapAlong: cannot map an axis of size 0 in [2, 0]",
    "zeros([2]).mapAlong(1, (entry) => entry)": "mapAlong: axis 1 is out of range (-1 to 0) for [2]",
  });
});

test("exactDiv refuses a remainder", () => {
  expect(() => exactDiv(Number(770), 12)).toThrow(new ShapeError("exactDiv: 770 is not a multiple of 12"));
});

test.each([minus, drop, minSize, exactDiv, floorDiv, ceilDiv])("%o takes two sizes", (operation: any) => {
  expect(() => operation(2.5, 1)).toThrow(`${operation.name}: a size must be a whole number`);
  expect(() => operation(4, -1)).toThrow(`${operation.name}: a size must be a whole number`);
  expect(() => operation(4, 1, 1.5)).toThrow("would be ignored");
});

test("an operator can reduce an array", () => {
  expect([1, 2, 3].reduce(plus)).toBe(6);
});

test("dims gives a frozen copy, and names the entry that is not a size", () => {
  const given = { width: 768, heads: 12 };
  const config = dims(given);
  given.width = 1;
  expect(config).toEqual({ width: 768, heads: 12 });
  expect(Object.isFrozen(config)).toBe(true);
  expect(() => dims({ width: 8, eps: 1e-5 })).toThrow("dims: eps: a size must be a whole number");
  for (const wrong of [[768], 768, null, new Map([["width", 768]])]) {
    expect(() => dims(wrong as any)).toThrow("dims: expected an object of sizes");
  }
});
