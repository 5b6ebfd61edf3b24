import { arange, rearrange, reduce, repeat, tensor } from "shapewise";
import { describe, expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "../view/helpers.js";

describe("rearrange", () => {
  test("splits, orders and merges", () => {
    const patches = rearrange(counting([4, 4]), "(h p) (w q) -> (h w) (p q)", { p: 2, q: 2 });
    expect(patches.shape).toEqual([4, 4]);
    expect(elements(patches)).toEqual([0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15]);
  });

  test.each([
    ["... c -> (...) c", [2, 3, 4], [6, 4]],
    ["... c -> (...) c", [4], [1, 4]],
    ["b ... c -> c ... b", [2, 3, 4, 5], [5, 3, 4, 2]],
    ["h w -> 1 h () w 1", [2, 3], [1, 2, 1, 3, 1]],
    ["1 (h 1) ()->h", [1, 2, 1], [2]],
    ["höhe w_2 -> (w_2)(höhe)", [2, 0], [0, 2]],
    ["constructor toString -> toString constructor", [2, 3], [3, 2]],
    ["->", [], []],
  ])("%s on %j", (pattern, shape, expected) => {
    expect(rearrange(counting(shape), pattern).shape).toEqual(expected);
  });

  test("gives a view where it can", () => {
    const x = counting([2, 4]);
    rearrange(x, "t (h d) -> h t d", { h: 2 }).slice(1).fill_(9);
    expect(elements(x)).toEqual([0, 1, 9, 9, 4, 5, 9, 9]);
  });
});

describe("reduce", () => {
  test.each([
    ["sum", [10, 18]],
    ["mean", [2.5, 4.5]],
    ["prod", [0, 252]],
    ["max", [5, 7]],
    ["min", [0, 2]],
    ["any", [1, 1]],
    ["all", [0, 1]],
  ] as const)("%s", (reduction, expected) => {
    expect(elements(reduce(counting([2, 4]), "h (w 2) -> w", reduction))).toEqual(expected);
  });

  test("drops '...', and keeps an axis as 1", () => {
    expect(reduce(counting([2, 2, 2]), "... c -> c ()", "sum").toArray()).toEqual([[12], [16]]);
  });

  test("the dtype follows the reduction even when no axis is dropped", () => {
    const sums = reduce(tensor([1, 2], { dtype: "int8" }), "... c -> c", "sum");
    expect([sums.dtype, elements(sums)]).toEqual(["int64", [1, 2]]);
  });
});

test("repeat adds axes, alone or inside a group", () => {
  expect(elements(repeat(arange(2), "w -> (w 2)"))).toEqual([0, 0, 1, 1]);
  expect(elements(repeat(arange(2), "w -> (n w)", { n: 2 }))).toEqual([0, 1, 0, 1]);
  expect(repeat(counting([2, 3]), "h w -> w 2 h 2").strides).toEqual([1, 0, 3, 0]);
});

describe("refusals", () => {
  test.each([
    ["a b", {}, "expected one '->' in 'a b'"],
    ["a ((b)) -> a b", {}, "brackets are nested or unpaired in 'a ((b)) -> a b'"],
    ["a b -> (a b", {}, "brackets are nested or unpaired in 'a b -> (a b'"],
    ["a, b -> b a", {}, "cannot read 'a,' as a name, a size or '...' in 'a, b -> b a'"],
    ["a a -> a", {}, "label 'a' appears twice on one side of 'a a -> a'"],
    ["a b -> a", {}, "label 'b' is only on the left of 'a b -> a'. Use reduce to drop an axis"],
    ["a b -> a b c", {}, "label 'c' is only on the right of 'a b -> a b c'. Use repeat to add an axis"],
    ["a b -> a b ...", {}, "label '...' is only on the right of 'a b -> a b ...'"],
    ["(...) -> ...", {}, "label '...' cannot be in brackets on the left of '(...) -> ...'"],
    ["a -> a", {}, "the left side and the tensor differ in rank: 'a -> a' on [2, 6]"],
    ["a b -> a b", { c: 1 }, "a size is given for 'c', which is not a name in 'a b -> a b'"],
    ["a b -> a b", { b: 5 }, "group (b) does not match its axis (5 and 6): 'a b -> a b' on [2, 6]"],
    ["a b -> a b", { b: -6 }, "a size must be a whole number, 0 or more; got -6"],
    ["a (b c) -> a b c", {}, "label 'b' or 'c' needs a size: 'a (b c) -> a b c' on [2, 6]"],
    [
      "a (b c) -> a b c",
      { b: 4 },
      "no size fits 'c' (6 is not a multiple of 4): 'a (b c) -> a b c' on [2, 6]",
    ],
    ["a (b c) -> a b c", { b: 0 }, "a size of 0 makes 'c' ambiguous: 'a (b c) -> a b c' on [2, 6]"],
  ])("%s with %j", (pattern, sizes: Record<string, number>, problem) => {
    expectRefusal(() => rearrange(counting([2, 6]), pattern, sizes), `rearrange: ${problem}`);
  });

  test("of repeat and reduce", () => {
    const x = counting([2]);
    expectRefusal(() => repeat(x, String("a -> a n")), "repeat: label 'n' needs a size: 'a -> a n' on [2]");
    expectRefusal(
      () => repeat(x, "a -> a n", { n: 2e9 }),
      "repeat: [2, 2000000000] is beyond the limit of 2147483647 elements",
    );
    // @ts-expect-error a JavaScript caller's mistake
    expect(() => reduce(x, "a ->", "median")).toThrow(
      'reduce: unknown reduction "median"; use one of sum, mean',
    );
    // @ts-expect-error a JavaScript caller's mistake
    expect(() => rearrange(x, "a -> a", [2])).toThrow(
      "rearrange: sizes are an object, such as { h: 12 }; got an array",
    );
    // @ts-expect-error a JavaScript caller's mistake
    expect(() => rearrange([1, 2], "a -> a")).toThrow("rearrange: expected a tensor");
  });
});

test("gradients", () => {
  expect(gradientOf([2, 3], (x) => rearrange(x, "h w -> (w h)"))).toEqual([1, 3, 5, 2, 4, 6]);
  expect(gradientOf([4], (x) => reduce(x, "(w 2) -> w", "max"))).toEqual([0, 1, 0, 2]);
  expect(gradientOf([2], (x) => repeat(x, "w -> (2 w)"))).toEqual([1 + 3, 2 + 4]);
});
