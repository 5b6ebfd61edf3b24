import { arange, tensor, zeros } from "shapewise";
import { describe, expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "./helpers.js";

describe("reshape and view", () => {
  test("eight values take either shape, and no other count", () => {
    expect(arange(8).reshape([2, 4]).toArray()).toEqual([
      [0, 1, 2, 3],
      [4, 5, 6, 7],
    ]);
    expect(arange(8).view([4, -1]).shape).toEqual([4, 2]);
    expectRefusal(
      () => counting([8]).reshape([3, 3]),
      "reshape: element counts differ (8 and 9): [8] to [3, 3]",
    );
  });

  test("a slice keeps its place in the storage when it is reshaped", () => {
    expect(arange(16).reshape([4, 2, 2]).slice("2:3").reshape([2, 2]).toArray()).toEqual([
      [8, 9],
      [10, 11],
    ]);
  });

  test("strided, reversed and expanded tensors reshape without a copy where strides allow", () => {
    const base = zeros([2, 3, 4]);
    const views = [
      base.slice("...", "::2").reshape([12]),
      base.permute([2, 0, 1]).reshape([2, 2, 6]),
      base.flip([0, 1, 2]).view([24]),
      base.unsqueeze(0).expand([6, 2, 3, 4]).view([2, 3, 24]),
    ];
    base.fill_(7);
    for (const view of views) expect(new Set(elements(view))).toEqual(new Set([7]));
  });

  test("reshape copies where it must, and view refuses", () => {
    const base = counting([2, 3]);
    const copy = base.T.reshape([6]);
    base.fill_(0);
    expect(elements(copy)).toEqual([0, 3, 1, 4, 2, 5]);
    expectRefusal(
      () => base.T.view([6]),
      "view: strides [1, 3] need a copy: [3, 2] to [6]. Use reshape, which copies when it must",
    );
  });

  test("the result is a new handle, and does not follow the caller's array", () => {
    const shape = [2, 3];
    const base = counting([2, 3]);
    const same = base.reshape(shape);
    shape[0] = 9;
    base.dispose();
    expect(same.toArray()).toEqual([
      [0, 1, 2],
      [3, 4, 5],
    ]);
  });

  test("empty and rank-0 tensors", () => {
    expect(zeros([0, 3]).T.view([7, 0]).shape).toEqual([7, 0]);
    expect(tensor(5).flatten().toArray()).toEqual([5]);
    expect(arange(6).slice("4:5").reshape([]).item()).toBe(4);
  });
});

describe("unflatten", () => {
  test("splits one axis of any layout without a copy", () => {
    const heads = counting([6, 2]).T.unflatten(-1, [2, -1]);
    expect([heads.shape, heads.strides]).toEqual([
      [2, 2, 3],
      [1, 6, 2],
    ]);
  });

  test("-1 is worked out from the axis alone", () => {
    expect(zeros([0, 6]).unflatten(1, [-1, 2]).shape).toEqual([0, 3, 2]);
  });

  test("refusals", () => {
    expectRefusal(
      () => counting([2, 6]).unflatten(1, [4, 2]),
      "unflatten: element counts differ (6 and 8): [6] to [4, 2]",
    );
    expectRefusal(() => counting([]).unflatten(0, [1]), "unflatten: needs at least 1 axis; got []");
    expectRefusal(() => counting([1]).unflatten(0, Array<number>()), "unflatten: needs at least one size");
    expectRefusal(
      () => counting([1, 1]).unflatten(0, Array<number>(16).fill(1)),
      "unflatten: a tensor has at most 16 axes",
    );
  });
});

test("axes of size 1 come and go", () => {
  expect(zeros([2, 1, 3]).squeeze().shape).toEqual([2, 3]);
  expect(counting([2, 3]).T.expandDims(-2).toArray()).toEqual([[[0, 3]], [[1, 4]], [[2, 5]]]);
  expectRefusal(() => counting([2]).expandDims(2), "expandDims: axis 2 is out of range (-2 to 1) for [2]");
});

test("expand and broadcastTo repeat with a stride of 0", () => {
  const wide = counting([2, 1]).expand([2, -1, 3]);
  expect(wide.strides).toEqual([0, 1, 0]);
  expect(elements(wide)).toEqual([0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1]);
  expectRefusal(
    () => counting([2]).broadcastTo([3]),
    "broadcastTo: only a size of 1 can grow (2 and 3): [2] to [3]",
  );
});

test("gradients", () => {
  expect(gradientOf([2, 3], (x) => x.view([3, 2]))).toEqual([1, 2, 3, 4, 5, 6]);
  expect(gradientOf([2, 3], (x) => x.T.flatten())).toEqual([1, 3, 5, 2, 4, 6]);
  expect(gradientOf([2, 1], (x) => x.expand([2, 2, 2]))).toEqual([1 + 2 + 5 + 6, 3 + 4 + 7 + 8]);
  expect(gradientOf([2, 1], (x) => x.expand([2, 0]))).toEqual([0, 0]);
});
