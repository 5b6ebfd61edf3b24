import { describe, expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "./helpers.js";

test("permute, transpose, T and mT reorder the strides", () => {
  const x = counting([2, 3, 4]);
  expect(x.permute([2, 0, -2]).strides).toEqual([1, 12, 4]);
  expect(x.transpose(0, -2).strides).toEqual([4, 12, 1]);
  expect(x.T.strides).toEqual([1, 4, 12]);
  expect(x.mT.strides).toEqual([12, 1, 4]);
  expect(counting([]).transpose(0, -1).T.shape).toEqual([]);
  expectRefusal(() => counting([3]).mT, "mT: needs at least 2 axes");
});

test("movedim moves one axis or several, and keeps the rest in order", () => {
  const x = counting([2, 3, 4, 5]);
  expect(x.movedim(1, -1).shape).toEqual([2, 4, 5, 3]);
  expect(x.movedim(-1, 0).shape).toEqual([5, 2, 3, 4]);
  expect(x.movedim([0, 3], [2, 0]).shape).toEqual([5, 3, 2, 4]);
  expect(counting([]).movedim(0, -1).shape).toEqual([]);
  expectRefusal(
    () => x.movedim([0, 1], Array.of(2)),
    "movedim: each axis needs one destination: [0, 1] to [2]",
  );
  expectRefusal(() => x.movedim([0, 1], [2, -2]), "movedim: axis 2 appears twice in [2, -2]");
});

describe("flip", () => {
  test("is a view with negative strides", () => {
    const x = counting([2, 3]);
    expect(x.flip([0, -1]).strides).toEqual([-3, -1]);
    expect(elements(x.flip(1))).toEqual([2, 1, 0, 5, 4, 3]);
    x.flip([0]).slice(0).fill_(9);
    expect(elements(x)).toEqual([0, 1, 2, 9, 9, 9]);
  });

  test("of expanded, empty and rank-0 tensors", () => {
    expect(counting([2]).expand([2, 2]).flip([0, 1]).strides).toEqual([0, -1]);
    expect(elements(counting([0, 3]).flip([0, 1]))).toEqual([]);
    expect(elements(counting([]).flip([0]))).toEqual([0]);
    expectRefusal(() => counting([2, 3]).flip([1, -1]), "flip: axis 1 appears twice in [1, -1]");
  });
});

describe("diagonal", () => {
  test.each([
    [0, [0, 5, 10]],
    [2, [2, 7]],
    [-1, [4, 9]],
    [4, []],
    [-1e15, []],
  ])("at offset %d", (offset, expected) => {
    expect(elements(counting([3, 4]).diagonal(offset))).toEqual(expected);
  });

  test("goes last, whichever axes it crosses", () => {
    expect(counting([2, 2, 3]).diagonal(-1, -1, 0).toArray()).toEqual([
      [1, 8],
      [4, 11],
    ]);
  });

  test("refusals", () => {
    expectRefusal(() => counting([3]).diagonal(), "diagonal: needs at least 2 axes; got [3]");
    expectRefusal(() => counting([3, 3]).diagonal(0, 1, -1), "diagonal: axis 1 appears twice in [1, -1]");
    expectRefusal(
      () => counting([3, 3]).diagonal(NaN),
      "diagonal: the offset must be a whole number; got NaN",
    );
  });
});

test("gradients", () => {
  expect(gradientOf([2, 2, 2], (x) => x.permute([1, 2, 0]))).toEqual([1, 3, 5, 7, 2, 4, 6, 8]);
  expect(gradientOf([2, 3], (x) => x.flip([1]))).toEqual([3, 2, 1, 6, 5, 4]);
  expect(gradientOf([2, 3], (x) => x.T.diagonal(-1))).toEqual([0, 1, 0, 0, 0, 2]);
});
