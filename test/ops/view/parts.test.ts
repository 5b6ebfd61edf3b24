import { cat, memoryUsage, scope, stack } from "shapewise";
import { describe, expect, test, vi } from "vitest";
import { kernels } from "../../../src/backends/dispatch.js";
import { counting, elements, expectRefusal, gradientOf } from "./helpers.js";

test("narrow and select count from either end", () => {
  const x = counting([2, 4]);
  expect(x.narrow(1, 1, 2).toArray()).toEqual([
    [1, 2],
    [5, 6],
  ]);
  expect(x.narrow(-1, -1, 1).toArray()).toEqual([[3], [7]]);
  expect(x.narrow(1, 4, 0).shape).toEqual([2, 0]);
  expect(x.flip([1]).select(1, -1).toArray()).toEqual([0, 4]);
  expect(elements(counting([3, 0]).select(0, 2))).toEqual([]);
});

test("narrow and select refuse to leave the axis", () => {
  const x = counting([2, 4]);
  expectRefusal(() => x.narrow(1, 3, 2), "narrow: length 2 from 3 does not fit size 4 in [2, 4]");
  expectRefusal(() => x.narrow(1, -5, 1), "narrow: length 1 from -5 does not fit size 4 in [2, 4]");
  expectRefusal(() => x.narrow(1, 1, Number(-1)), "narrow: a size must be a whole number, 0 or more; got -1");
  expectRefusal(() => x.narrow(1, NaN, 1), "narrow: the start must be a whole number; got NaN");
  expectRefusal(() => x.select(0, 2), "select: index 2 is out of range for size 2 in [2, 4]");
  expectRefusal(() => x.select(0, -3), "select: index -3 is out of range for size 2 in [2, 4]");
  expectRefusal(() => counting([]).select(0, 0), "select: needs at least 1 axis; got []");
});

describe("split, chunk and unbind", () => {
  const sizes = (parts: readonly { shape: readonly number[] }[]) => parts.map((part) => part.shape[0]);

  test("cover the axis in order", () => {
    expect(counting([5]).split(2).map(elements)).toEqual([[0, 1], [2, 3], [4]]);
    expect(counting([2, 3]).split([1, 0, 2], -1).map(elements)).toEqual([[0, 3], [], [1, 2, 4, 5]]);
    expect(counting([2, 3]).unbind(1).map(elements)).toEqual([
      [0, 3],
      [1, 4],
      [2, 5],
    ]);
  });

  test("chunk rounds sizes up, as PyTorch does, and so may give fewer parts", () => {
    expect(sizes(counting([11]).chunk(6))).toEqual([2, 2, 2, 2, 2, 1]);
    expect(sizes(counting([13]).chunk(6))).toEqual([3, 3, 3, 3, 1]);
    expect(sizes(counting([2]).chunk(1e12))).toEqual([1, 1]);
  });

  test("of an empty axis", () => {
    expect(sizes(counting([0]).chunk(3))).toEqual([0, 0, 0]);
    expect(sizes(counting([0]).split(3))).toEqual([0]);
    expect(counting([0, 2]).unbind()).toEqual([]);
  });

  test("give views", () => {
    const x = counting([4]);
    x.chunk(2)[1].fill_(9);
    x.unbind()[0].fill_(7);
    expect(elements(x)).toEqual([7, 1, 9, 9]);
  });

  test("refusals", () => {
    const x = counting([2, 4]);
    expectRefusal(
      () => x.split([1, 2], 1),
      "split: the parts do not add up to the axis (3 and 4): [1, 2] of [2, 4]",
    );
    expectRefusal(() => x.split(Array.of(-1, 3)), "split: a size must be a whole number, 0 or more; got -1");
    expectRefusal(() => x.split(0), "split: parts of size 0 cannot cover an axis of [2, 4]");
    expectRefusal(() => x.chunk(Number(0)), "chunk: the count must be a whole number, 1 or more; got 0");
    expectRefusal(() => counting([]).unbind(), "unbind: needs at least 1 axis; got []");
    expectRefusal(
      () => counting([1]).expand([2e9]).unbind(),
      "unbind: 2000000000 parts are beyond the limit of 1048576",
    );
  });
});

test("gradients", () => {
  expect(gradientOf([2, 3], (x) => x.narrow(1, 1, 2))).toEqual([0, 1, 2, 0, 3, 4]);
  expect(gradientOf([2, 3], (x) => x.T.select(0, -1))).toEqual([0, 0, 1, 0, 0, 2]);
  expect(gradientOf([2], (x) => x.expand([3, 2]).select(0, 1))).toEqual([1, 2]);
  expect(gradientOf([6], (x) => x.chunk(3)[0].mul(x.chunk(3)[2]))).toEqual([4, 10, 0, 0, 0, 2]);
});

describe("the gradient of many parts", () => {
  test("reaches each part's own elements, and is zero for parts left unused", () => {
    const reversed = (x) => stack(x.unbind(1).toReversed(), 1);
    expect(gradientOf([2, 9], reversed)).toEqual(gradientOf([2, 9], (x) => x.flip(1)));
    const picked = (x) => cat(x.split([1, 0, 2, 1, 3, 1, 2]).filter((_, index) => index % 2 === 0));
    expect(gradientOf([10], picked)).toEqual([1, 2, 3, 0, 4, 5, 6, 0, 7, 8]);
  });

  test("follows a write through one of them", () => {
    const written = (x) => {
      const copy = x.clone();
      copy.unbind()[5].mul_(10);
      return copy;
    };
    expect(gradientOf([7], written)).toEqual([1, 2, 3, 4, 5, 60, 7]);
  });

  test("touches far fewer elements than one whole tensor for each part, and leaves nothing behind", () => {
    const x = counting([256, 4]).clone().requiresGrad_();
    x.sum().backward();
    const before = memoryUsage().undisposed;
    const fill = vi.spyOn(kernels, "fill");
    scope(() => stack(x.unbind()).sum().backward());
    const filled = fill.mock.calls.reduce((total, [out]) => total + out.layout.numel, 0);
    fill.mockRestore();
    expect(filled).toBeLessThan(20 * x.numel);
    expect(new Set(elements(x.grad))).toEqual(new Set([2]));
    expect(memoryUsage().undisposed).toBe(before);
  });
});
