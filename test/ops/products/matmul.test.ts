import { arange, bmm, cosineSimilarity, einsum, matmul, ones, randn, ShapeError, tensor } from "shapewise";
import { afterEach, describe, expect, test, vi } from "vitest";
import { kernels } from "../../../src/backends/dispatch.js";

afterEach(() => vi.restoreAllMocks());

/** The operand shapes of each product that the kernel is asked for, and the sizes of all copies. */
function watch(run) {
  const [products, copies] = [vi.spyOn(kernels, "matmul"), vi.spyOn(kernels, "copy")];
  run();
  return {
    products: products.mock.calls.map(([, left, right]) =>
      [left.layout.shape, right.layout.shape].join(" @ "),
    ),
    copies: copies.mock.calls.map(([out]) => out.layout.numel).filter((count) => count > 1),
  };
}

describe("batches", () => {
  test("broadcast from the right", () => {
    const product = arange(1, 17)
      .reshape([2, 2, 2, 2])
      .matmul(arange(1, 5).reshape([2, 2, 1]));
    expect(product.shape).toEqual([2, 2, 2, 1]);
    expect([...product.toTypedArray()]).toEqual([5, 11, 39, 53, 29, 35, 95, 109]);
  });

  test("a batch of 1 stays", () => {
    expect(matmul(ones([1, 2, 3]), ones([3, 4])).shape).toEqual([1, 2, 4]);
    expect(matmul(ones([2, 3]), ones([1, 1, 3, 4])).shape).toEqual([1, 1, 2, 4]);
    expect(bmm(ones([1, 2, 3]), ones([1, 3, 4])).shape).toEqual([1, 2, 4]);
  });
});

describe("work done", () => {
  test("transposed operands are not copied", () => {
    const [left, right] = [ones([2, 5, 3]).mT, ones([2, 4, 5]).mT];
    expect(watch(() => left.matmul(right))).toEqual({ products: ["2,3,5 @ 2,5,4"], copies: [] });
  });

  test("a batch times one matrix is one product, even with gaps between its rows", () => {
    const [batch, weight] = [ones([2, 3, 4, 10]).narrow(-1, 0, 5), ones([6, 5]).T];
    expect(watch(() => batch.matmul(weight))).toEqual({ products: ["24,5 @ 5,6"], copies: [] });
  });

  test("unevenly spaced rows stay a batch rather than being copied", () => {
    const batch = ones([3, 2, 5]).transpose(0, 1);
    expect(watch(() => batch.matmul(ones([5, 6])))).toEqual({ products: ["2,3,5 @ 5,6"], copies: [] });
  });

  test("a shared matrix gets its gradient from one product, on either side", () => {
    const weight = ones([5, 6]).requiresGrad_();
    const [after, before] = [ones([7, 3, 5]).matmul(weight).sum(), weight.matmul(ones([7, 6, 2])).sum()];
    expect(watch(() => after.add(before).backward()).products.sort()).toEqual(["5,14 @ 14,6", "5,21 @ 21,6"]);
    expect(weight.grad.toArray()[0][0]).toBe(35);
  });

  test("einsum multiplies attention heads without copying them", () => {
    const heads = ones([2, 5, 3, 4]);
    expect(watch(() => einsum("bqhd,bkhd->bhqk", heads, heads))).toEqual({
      products: ["2,3,5,4 @ 2,3,4,5"],
      copies: [],
    });
  });

  test("einsum starts a chain from its cheap end", () => {
    const [square, vector] = [ones([50, 50]), ones([50])];
    expect(watch(() => einsum("ij,jk,k->i", square, square, vector)).products).toEqual([
      "50,50 @ 50,1",
      "50,50 @ 50,1",
    ]);
  });

  test("einsum avoids matrix-by-matrix products in a chain too long to search", () => {
    const squares = Array.from({ length: 8 }, () => ones([9, 9]));
    const { products } = watch(() => einsum("ab,bc,cd,de,ef,fg,gh,hi,i->a", ...squares, ones([9])));
    expect(products).toHaveLength(8);
    expect(products).not.toContain("9,9 @ 9,9");
  });
});

test("mixed dtypes promote, and each gradient has its operand's dtype", () => {
  const weight = tensor([0.5, 1.5]).requiresGrad_();
  expect(
    tensor([[2, 4]], { dtype: "int32" })
      .matmul(weight)
      .toTypedArray(),
  ).toEqual(Float32Array.of(7));
  const wide = weight.dot(tensor([2, 4], { dtype: "float64" }));
  wide.backward();
  expect([wide.dtype, weight.grad.toTypedArray()]).toEqual(["float64", Float32Array.of(2, 4)]);
});

test("cosineSimilarity compares along axis 1 by default, and gives 0 for a zero vector", () => {
  const rows = tensor([
    [0, 2],
    [0, 0],
    [-3, 0],
  ]);
  expect(cosineSimilarity(rows, tensor([1, 0])).toArray()).toEqual([0, 0, -1]);
});

test.each([
  [
    () => ones([2, 3]).matmul(ones([2, 3])),
    ShapeError,
    "matmul: inner sizes differ (3 and 2): [2, 3] @ [2, 3]",
  ],
  [() => ones([2, 3]).mm(ones([3])), ShapeError, "mm: operands must have 2 and 2 axes"],
  [() => ones([2, 3]).outer(ones([3])), ShapeError, "outer: operands must be vectors: [2, 3] with [3]"],
  [() => ones([100_000]).outer(ones([100_000])), ShapeError, "outer: [100000, 100000] is beyond the limit"],
  [() => ones([3]).trace(), ShapeError, "trace: needs 2 axes; got [3]"],
  [() => ones([2]).matmul([1, 2]), TypeError, "matmul: expected a tensor; got an array"],
  [() => matmul(2, ones([2])), TypeError, "matmul: expected a tensor; got 2"],
  [() => ones([2]).cosineSimilarity(ones([2]), 0, { eps: -1 }), RangeError, "eps must be 0 or more; got -1"],
])("refuses %s", (run, kind, message) => {
  expect(run).toThrow(kind);
  expect(run).toThrow(message);
});

test.each(["float32", "float64"])(
  "a tiny %s product of strided views equals the same one in a batch",
  (dtype) => {
    const left = randn([5, 4], { dtype }).slice("::-2", "1:");
    const right = randn([4, 3], { dtype }).T.slice(":", "2:");
    const batched = left.expand([2, 3, 3]).matmul(right.expand([2, 3, 2]));
    expect(left.matmul(right).toArray()).toEqual(batched.slice(1).toArray());
    expect(left.slice(":", ":0").matmul(right.slice(":0")).toArray()).toEqual(
      Array.from({ length: 3 }, () => [0, 0]),
    );
  },
);
