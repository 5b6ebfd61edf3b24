import { arange, cat, tensor } from "shapewise";
import { describe, expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "./helpers.js";

describe("indexing a 3×3 tensor", () => {
  const square = () =>
    tensor([
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ]);

  test("rows and columns", () => {
    expect(square().slice(0).toArray()).toEqual([1, 2, 3]);
    expect(elements(square().slice(":2"))).toEqual([1, 2, 3, 4, 5, 6]);
    expect(square().slice(":", 0).toArray()).toEqual([1, 4, 7]);
    expect(elements(square().slice(":", ":2"))).toEqual([1, 2, 4, 5, 7, 8]);
  });

  test("a write goes through the view", () => {
    const x = square();
    x.slice(":", 0).fill_(4);
    expect(elements(x)).toEqual([4, 2, 3, 4, 5, 6, 4, 8, 9]);
  });

  test("two and three of them join along each axis", () => {
    const x = square();
    expect(elements(cat([x, x], 0).slice(":", 0))).toEqual([1, 4, 7, 1, 4, 7]);
    expect(elements(cat([x, x], 1).slice(0))).toEqual([1, 2, 3, 1, 2, 3]);
    expect(elements(cat([x, x, x], 0).slice(":", -1))).toEqual([3, 6, 9, 3, 6, 9, 3, 6, 9]);
    expect(elements(cat([x, x, x], 1).slice(-1))).toEqual([7, 8, 9, 7, 8, 9, 7, 8, 9]);
  });
});

// Each answer is Python's for [0, 1, 2, 3].
test.each([
  ["-3:-5:-1", [1, 0]],
  ["1:99", [1, 2, 3]],
  ["-99:2", [0, 1]],
  ["::-1", [3, 2, 1, 0]],
  ["::-3", [3, 0]],
  ["99:0:-2", [3, 1]],
  ["-99::-1", []],
  [":-1:-1", []],
  ["3:1", []],
  ["4:", []],
  ["-0:2", [0, 1]],
  ["1::", [1, 2, 3]],
  [" 1 : 3 ", [1, 2]],
  ["1::99999999999999999999999", [1]],
])("%j of four elements", (range, expected) => {
  expect(elements(arange(4).slice(range))).toEqual(expected);
});

test("'...' stands for the axes that are not mentioned, and null adds one", () => {
  const x = counting([2, 3, 4]);
  expect(x.slice().shape).toEqual([2, 3, 4]);
  expect(x.slice("...", null, "::-1").shape).toEqual([2, 3, 1, 4]);
  expect(x.slice(null, 1, "...", -1, null).toArray()).toEqual([[[15], [19], [23]]]);
  expect(x.slice(1, "...", 2, 3).item()).toBe(23);
  expect(counting([]).slice(null, "...").shape).toEqual([1]);
});

test("slices of slices compose", () => {
  const x = counting([4, 5]);
  x.slice("::-1", "1:").slice("1::2", "::-3").fill_(-1);
  expect(elements(x).flatMap((value, place) => (value < 0 ? [place] : []))).toEqual([1, 4, 11, 14]);
});

test("refusals", () => {
  const x = counting([4]);
  const unreadable = (shown: string) =>
    `slice: cannot read ${shown}. Each argument is a number, 'start:stop:step', '...' or null`;
  expectRefusal(() => x.slice(4), "slice: index 4 is out of range for size 4 in [4]");
  expectRefusal(() => x.slice(-5), "slice: index -5 is out of range for size 4 in [4]");
  expectRefusal(() => x.slice(Number(0.5)), "slice: an index must be a whole number; got 0.5");
  expectRefusal(() => x.slice(0, ":"), "slice: more indices than axes in [4]");
  expectRefusal(() => x.slice(String("..."), "..."), "slice: only one argument can be '...'");
  expectRefusal(() => x.slice(String("::0")), "slice: the step cannot be 0 in '::0'");
  expectRefusal(() => x.slice(...Array<null>(16).fill(null)), "slice: a tensor has at most 16 axes");
  for (const text of ["", "1", "a:b", "1:2,3", "0:1.5", "0:NaN", ":::"]) {
    expectRefusal(() => x.slice(text), unreadable(`'${text}'`));
  }
  // @ts-expect-error a JavaScript caller's mistake
  expectRefusal(() => x.slice(undefined), unreadable("undefined"));
  // @ts-expect-error a JavaScript caller's mistake
  expectRefusal(() => x.slice([0, 1]), unreadable("an array"));
});

test("gradients", () => {
  expect(gradientOf([2, 3], (x) => x.slice(null, "::-1", "::-2"))).toEqual([4, 0, 3, 2, 0, 1]);
  expect(gradientOf([2, 2], (x) => x.slice(1, 0))).toEqual([0, 0, 1, 0]);
  expect(gradientOf([2], (x) => x.slice("2:"))).toEqual([0, 0]);
});

test("a tensor as an index is pointed to the operations that take one", () => {
  const x = arange(3);
  expectRefusal(
    () => x.slice(x.gt(0)),
    "slice: a tensor cannot be an index here. Use index([…]), indexSelect, gather or maskedSelect",
  );
});
