import { arange, DTypeError, oneHot, tensor, zeros } from "shapewise";
import { describe, expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "../view/helpers.js";

const indices = (values: number[], shape = [values.length]) =>
  tensor(values, { dtype: "int64" }).reshape(shape);

describe("indexSelect", () => {
  test("takes slices along any axis, with repeats", () => {
    expect(
      counting([3, 2])
        .indexSelect(0, indices([2, 0, 2]))
        .toArray(),
    ).toEqual([
      [4, 5],
      [0, 1],
      [4, 5],
    ]);
    expect(elements(counting([2, 3]).indexSelect(-1, indices([2, 0])))).toEqual([2, 0, 5, 3]);
    expect(counting([2, 3]).indexSelect(1, indices([1], [])).shape).toEqual([2, 1]);
    expect(counting([0, 3]).indexSelect(0, indices([])).shape).toEqual([0, 3]);
  });

  test("reads any view as it would read a copy, for short rows and long", () => {
    const base = counting([3, 4, 70]);
    const index = tensor([2, 9, 0, 9, 2], { dtype: "int32" }).slice("::2");
    for (const view of [base, base.permute([2, 0, 1]), base.flip([0, 2]), base.slice(":", "1:", "3:")]) {
      for (const axis of [0, 1, 2].slice()) {
        const picked = view.indexSelect(axis, index);
        expect(picked.unbind(axis).map(elements)).toEqual(
          [2, 0, 2].map((at) => elements(view.select(axis, at))),
        );
      }
    }
  });

  test("keeps int64 values exact", () => {
    expect(
      tensor([1n, 2n ** 62n + 1n])
        .indexSelect(0, indices([1]))
        .toTypedArray()[0],
    ).toBe(2n ** 62n + 1n);
  });

  test("adds up the gradients of a repeated row, as the index stood at the time", () => {
    const index = indices([2, 0, 2]);
    const gradient = gradientOf([3, 2], (table) => {
      const rows = table.indexSelect(0, index);
      index.fill_(1000);
      return rows;
    });
    expect(gradient).toEqual([3, 4, 0, 0, 6, 8]);
  });
});

describe("gather and scatter", () => {
  test("an index may be smaller than the tensor, and a source larger than the index", () => {
    expect(elements(counting([3, 3]).gather(1, indices([2, 1], [2, 1])))).toEqual([2, 4]);
    const place = (source: ReturnType<typeof counting>) =>
      counting([2, 2]).scatter(1, indices([1, 0], [2, 1]), source);
    expect(elements(place(counting([3, 2]).add(10)))).toEqual([0, 10, 12, 3]);
    expect(gradientOf([3, 2], place)).toEqual([2, 0, 3, 0, 0, 0]);
  });

  test("the last write to an element wins, and an overwritten element has no gradient", () => {
    expect(elements(zeros([2]).scatter(0, indices([1, 1]), tensor([5, 6])))).toEqual([0, 6]);
    expect(gradientOf([3], (input) => input.scatter(0, indices([1]), 9))).toEqual([1, 0, 3]);
  });

  test("scatterAdd counts in int64, and is 'or' on bool", () => {
    const index = zeros([256], { dtype: "int64" });
    expect(elements(zeros([2], { dtype: "int64" }).scatterAdd(0, index, 1))).toEqual([256, 0]);
    expect(zeros([2], { dtype: "bool" }).scatterAdd(0, index, true).toArray()).toEqual([true, false]);
  });

  test("the in-place forms write through a view, and may read their own target", () => {
    const base = counting([2, 2]);
    const view = base.transpose(0, 1);
    expect(view.scatter_(0, indices([1], [1, 1]), 9)).toBe(view);
    expect(elements(base)).toEqual([0, 9, 2, 3]);
    const line = arange(4);
    expect(elements(line.scatter_(0, indices([3, 2, 1, 0]), line))).toEqual([3, 2, 1, 0]);
    expect(elements(line.scatterAdd_(0, indices([3, 2, 1, 0]), line))).toEqual([3, 3, 3, 3]);
    const order = indices([2, 0, 1]);
    expect(elements(order.scatter_(0, order, indices([7, 8, 9])))).toEqual([8, 9, 7]);
  });

  test("the in-place forms refuse an expanded view", () => {
    expect(() =>
      zeros([1])
        .expand([3])
        .scatter_(0, indices([0]), 1),
    ).toThrow(/expanded view/);
  });
});

test("oneHot adds an axis of classes, and can count them", () => {
  expect(oneHot(indices([2, 0]), 4).toArray()).toEqual([
    [0, 0, 1, 0],
    [1, 0, 0, 0],
  ]);
  expect(oneHot(indices([1], [])).toArray()).toEqual([0, 1]);
  expect(oneHot(indices([]), 3).shape).toEqual([0, 3]);
  expectRefusal(
    () => oneHot(indices([])),
    "oneHot: cannot tell the number of classes from an empty index. Give it",
  );
  expect(() => oneHot(indices([0, 2 ** 31 - 2]))).toThrow(/beyond the limit/);
});

describe("refusals", () => {
  const matrix = counting([2, 3]);

  test("an index out of range is named exactly", () => {
    expectRefusal(
      () => matrix.indexSelect(1, indices([0, 3])),
      "indexSelect: index 3 is out of range for size 3 in [2, 3]",
    );
    expectRefusal(
      () => matrix.gather(0, indices([-1], [1, 1])),
      "gather: index -1 is out of range for size 2 in [2, 3]. An index in a tensor cannot be negative",
    );
    // Its low 32 bits would be in range.
    expectRefusal(
      () => oneHot(tensor([2n ** 62n + 1n]), 4),
      "oneHot: index 4611686018427387905 is out of range for 4 classes",
    );
    expect(() => counting([0]).indexSelect(0, indices([0]))).toThrow(/index 0 is out of range for size 0/);
  });

  test("nothing is written before a bad index is found", () => {
    const target = counting([3]);
    expect(() => target.scatter_(0, indices([0, 1, 3]), 9)).toThrow(/index 3/);
    expect(elements(target)).toEqual([0, 1, 2]);
  });

  test("shapes that do not fit", () => {
    expectRefusal(
      () => matrix.indexSelect(0, indices([0], [1, 1])),
      "indexSelect: the index must have 1 axis; got [1, 1]. Use gather, or flatten it",
    );
    expectRefusal(
      () => matrix.gather(0, indices([0])),
      "gather: the index must have as many axes as the tensor: [1] into [2, 3]",
    );
    expectRefusal(
      () => matrix.gather(1, indices([0, 0, 0], [3, 1])),
      "gather: the index is larger than the tensor (3 and 2): [3, 1] into [2, 3]",
    );
    expectRefusal(
      () => matrix.scatter(1, indices([0, 1], [1, 2]), counting([2, 1])),
      "scatter: the index is larger than the source (2 and 1): [1, 2] into [2, 1]",
    );
  });

  test("dtypes that do not fit", () => {
    const index = indices([0], [1, 1]);
    // @ts-expect-error
    expect(() => matrix.gather(0, zeros([1, 1]))).toThrow(
      new DTypeError(
        "gather: the index must have an integer dtype; got float32. Convert it with to('int64')",
      ),
    );
    // @ts-expect-error
    expect(() => matrix.scatter(0, index, index)).toThrow(
      new DTypeError("scatter: the source must have the tensor's dtype, float32; got int64"),
    );
    expect(() => index.scatter(0, index, Number("0.5"))).toThrow(DTypeError);
    // @ts-expect-error
    expect(() => matrix.indexSelect(0, [0])).toThrow(/Wrap data in tensor/);
  });
});
