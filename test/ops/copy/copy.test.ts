import { DTypeError, tensor } from "shapewise";
import { describe, expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "../view/helpers.js";

test("clone always copies; contiguous and to copy only if they must", () => {
  const base = counting([2, 2]);
  const transposed = base.transpose(0, 1);
  const results = [
    base.clone(),
    base.contiguous(),
    transposed.contiguous(),
    base.to("float32"),
    base.to("int8"),
  ];
  base.fill_(9);
  expect(results.map(elements)).toEqual([
    [0, 1, 2, 3],
    [9, 9, 9, 9],
    [0, 2, 1, 3],
    [9, 9, 9, 9],
    [0, 1, 2, 3],
  ]);
  base.dispose();
  expect(elements(results[1])).toEqual([9, 9, 9, 9]);
});

test("to truncates, passes gradients between floats, and refuses an unknown dtype", () => {
  expect(elements(tensor([-1.9, 300.5]).to("uint8"))).toEqual([255, 44]);
  expect(gradientOf([2], (input) => input.to("float64").to("float32"))).toEqual([1, 2]);
  // @ts-expect-error
  expect(() => tensor(1).to("float16")).toThrow(DTypeError);
});

test("repeat tiles, and adds leading axes", () => {
  expect(counting([2]).repeat([2, 2]).toArray()).toEqual([
    [0, 1, 0, 1],
    [0, 1, 0, 1],
  ]);
  expect(gradientOf([2], (input) => input.repeat([2, 2]))).toEqual([16, 20]);
  expect(gradientOf([2], (input) => input.repeat([0]))).toEqual([0, 0]);
  expect(gradientOf(Array(16).fill(1), (input) => input.repeat([2, ...Array(15).fill(1)]))).toEqual([3]);
  expectRefusal(() => counting([2, 3]).repeat([2]), "repeat: needs a count for every axis: [2, 3] by [2]");
  expect(() => counting([2 ** 16]).repeat([2 ** 16])).toThrow(/beyond the limit/);
});

test("roll wraps around along axes, or over all elements", () => {
  expect(elements(counting([2, 3]).roll(1))).toEqual([5, 0, 1, 2, 3, 4]);
  expect(elements(counting([2, 3]).roll([1, -7], [0, 1]))).toEqual([4, 5, 3, 1, 2, 0]);
  expect(counting([0, 2]).roll(1, 0).shape).toEqual([0, 2]);
  expect(gradientOf([3], (input) => input.roll(1, 0))).toEqual([2, 3, 1]);
  expectRefusal(
    () => counting([2, 3]).roll([1, 1].slice(), [0]),
    "roll: needs one shift for each axis: [1, 1] along [0]",
  );
});

test("tril and triu zero the other side, whatever it held", () => {
  const matrix = counting([2, 3]).add(1);
  expect(elements(matrix.tril())).toEqual([1, 0, 0, 4, 5, 0]);
  expect(elements(matrix.triu(1))).toEqual([0, 2, 3, 0, 0, 6]);
  expect([matrix.tril(-9), matrix.triu(-9)].map(elements)).toEqual([[0, 0, 0, 0, 0, 0], elements(matrix)]);
  expect(elements(tensor([[1, NaN]]).tril_())).toEqual([1, 0]);
  expect(gradientOf([2, 2], (input) => input.triu())).toEqual([1, 2, 0, 4]);
  expectRefusal(() => counting([3]).tril(), "tril: needs at least 2 axes; got [3]");
});

describe("pad", () => {
  test("starts with the last axis, and crops by a negative amount", () => {
    expect(counting([2, 2]).pad([1, -1, 0, 1], { value: 9 }).toArray()).toEqual([
      [9, 0],
      [9, 2],
      [9, 9],
    ]);
    expect(gradientOf([3], (input) => input.pad([-1, 2]))).toEqual([0, 1, 2]);
  });

  test.each([
    ["reflect", [2, 1, 0, 1, 2, 1], [3, 12, 6]],
    ["replicate", [0, 0, 0, 1, 2, 2], [6, 4, 11]],
    ["circular", [1, 2, 0, 1, 2, 0], [9, 5, 7]],
  ] as const)("in %s mode", (mode, values, gradient) => {
    expect(elements(counting([3]).pad([2, 1], { mode }))).toEqual(values);
    expect(gradientOf([3], (input) => input.pad([2, 1], { mode }))).toEqual(gradient);
  });

  test("refusals", () => {
    const line = counting([3]);
    expectRefusal(
      () => line.pad([1].slice()),
      "pad: amounts come in pairs, starting with the last axis: [3] by [1]",
    );
    expectRefusal(() => line.pad([1, 1, 1, 1]), "pad: there are more pairs than axes: [3] by [1, 1, 1, 1]");
    expectRefusal(() => line.pad([-4, 2]), "pad: cannot crop more than an axis holds: [3] by [-4, 2]");
    expectRefusal(
      () => line.pad([3, 0], { mode: "reflect" }),
      "pad: reflect mode can add at most 2 at each end of size 3; got 3",
    );
    expect(() => counting([0]).pad([1, 0], { mode: "replicate" })).toThrow(/at most 0/);
    expect(() => line.pad([2 ** 31, 0])).toThrow(/beyond the limit/);
    // @ts-expect-error
    expect(() => line.pad([1, 1], { mode: "edge" })).toThrow(/the mode is constant, reflect/);
  });
});
