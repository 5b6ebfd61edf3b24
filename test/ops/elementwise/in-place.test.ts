import fc from "fast-check";
import { add, arange, DTypeError, noGrad, ones, ShapeError, sub, tensor, zeros } from "shapewise";
import { describe, expect, it, vi } from "vitest";
import { kernels } from "../../../src/backends/dispatch.js";

const square = () =>
  tensor([
    [1, 2],
    [3, 4],
  ]);
const int32 = (values) => tensor(values, { dtype: "int32" });

function countCopies(run) {
  const copy = vi.spyOn(kernels, "copy");
  run();
  const count = copy.mock.calls.length;
  copy.mockRestore();
  return count;
}

describe("fill_, zero_ and copy_", () => {
  it("write through a view, and return it", () => {
    const x = square();
    const column = x.slice(":", 0);
    expect(column.fill_(9)).toBe(column);
    expect(x.toArray()).toEqual([
      [9, 2],
      [9, 4],
    ]);
    x.slice(1).zero_();
    expect(x.toArray()).toEqual([
      [9, 2],
      [0, 0],
    ]);
  });

  it("broadcast and convert their source", () => {
    expect(
      int32([
        [0, 0],
        [0, 0],
      ])
        .copy_(tensor([1.9, -1.9]))
        .toArray(),
    ).toEqual([
      [1, -1],
      [1, -1],
    ]);
    expect(zeros([2]).fill_(tensor(7n)).toArray()).toEqual([7, 7]);
    expect(tensor([false]).fill_(true).toArray()).toEqual([true]);
    expect(tensor([1n]).zero_().toArray()).toEqual([0]);
  });
});

describe("in-place arithmetic", () => {
  it("computes in the wider dtype and then narrows, as PyTorch does", () => {
    expect(
      tensor([200], { dtype: "uint8" })
        .floorDivide_(int32([300]))
        .toArray(),
    ).toEqual([0]);
    expect(
      tensor([1])
        .sub_(tensor([1 + 2 ** -30], { dtype: "float64" }))
        .item(),
    ).toBe(-(2 ** -30));
  });
});

describe("overlap", () => {
  it("adds a matrix to its own transpose", () => {
    const a = square();
    expect(a.add_(a.T).toArray()).toEqual([
      [2, 5],
      [5, 8],
    ]);
  });

  it("is right for a stretched row, a shifted window, a reversal and a bound", () => {
    const [a, b, c, d] = [square(), arange(4), arange(4), tensor([1, 5])];
    expect(a.sub_(a.slice(0)).toArray()).toEqual([
      [0, 0],
      [2, 2],
    ]);
    b.slice("1:").copy_(b.slice(":-1"));
    expect(b.toArray()).toEqual([0, 0, 1, 2]);
    expect(c.neg({ out: c.flip([0]) }).toArray()).toEqual([-0, -1, -2, -3]);
    expect(d.clamp_(3, d).toArray()).toEqual([1, 5]);
  });

  it("gives what separate copies would, for random views of one tensor", () => {
    const cut = fc.record({ start: fc.nat(3), step: fc.constantFrom(1, 2), reversed: fc.boolean() });
    const view = fc.record({ rows: cut, columns: cut, transposed: fc.boolean() });
    const take = (base, { rows, columns, transposed }) => {
      const range = ({ start, step }) => `${start}:${start + 2 * step + 1}:${step}`;
      const direction = ({ reversed }) => (reversed ? "::-1" : ":");
      const block = base.slice(range(rows), range(columns)).slice(direction(rows), direction(columns));
      return transposed ? block.T : block;
    };
    const property = fc.property(view, view, view, (target, left, right) => {
      const [base, expected] = [arange(64).reshape([8, 8]), arange(64).reshape([8, 8])];
      take(expected, target).copy_(sub(take(base, left), take(base, right)));
      sub(take(base, left), take(base, right), { out: take(base, target) });
      expect(base.toArray()).toEqual(expected.toArray());
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it("is right at sizes that take the SIMD kernels", () => {
    const size = 600;
    const x = arange(size * size).reshape([size, size]);
    x.add_(x.T).mul_(2).clamp_(8, 1e9);
    x.slice(":", "::2").sub_(x.slice(":", "1::2"));
    const before = (row, column) => Math.max(2 * (row + column) * (size + 1), 8);
    const wrong = x.toTypedArray().findIndex((value, at) => {
      const [row, column] = [Math.floor(at / size), at % size];
      return value !== before(row, column) - (column % 2 === 0 ? before(row, column + 1) : 0);
    });
    expect(wrong).toBe(-1);
  });

  it("copies only an operand that the write would disturb", () => {
    const x = zeros([4, 4]);
    expect(countCopies(() => x.add_(ones([4])))).toBe(0);
    expect(countCopies(() => x.mul_(x.slice(":")))).toBe(0);
    expect(countCopies(() => x.slice(0).add_(x.slice(1)))).toBe(0);
    expect(countCopies(() => x.slice(":", 0).add_(x.slice(":", 1)))).toBe(0);
    expect(countCopies(() => x.slice(":", ":2").add_(x.slice(":", "2:")))).toBe(0);
    expect(countCopies(() => x.clamp_(0, 1))).toBe(0);
    expect(countCopies(() => x.add_(x.T))).toBe(1);
  });
});

describe("a refused write changes nothing", () => {
  const expanded =
    "cannot write into an expanded view ([3, 2]), whose elements share memory. Call clone() first";
  it.each([
    [(x) => x.expand([3, 2]).add_(1), ShapeError, `add_: ${expanded}`],
    [(x) => x.expand([3, 2]).fill_(1), ShapeError, `fill_: ${expanded}`],
    [(x) => x.expand([3, 2]).neg({ out: x.expand([3, 2]) }), ShapeError, `neg: ${expanded}`],
    [
      (x) => x.add_(int32([[1, 2]])),
      ShapeError,
      "add_: cannot broadcast [1, 2] to [2], whose shape is fixed",
    ],
    [(x) => x.copy_(zeros([3])), ShapeError, "copy_: cannot broadcast [3] to [2], whose shape is fixed"],
    [(x) => x.clamp_(9, int32([[9]])), ShapeError, "clamp_: cannot broadcast [1, 1] to [2]"],
    [(x) => x.fill_(zeros([1])), ShapeError, "fill_: the value must have rank 0, not [1]"],
    [
      (x) => x.add(1, { out: x.slice(null) }),
      ShapeError,
      "add: out must have the result's shape, [2], not [1, 2]",
    ],
    [(x) => x.div(2, { out: x }), DTypeError, "div: out must have the result's dtype, float32, not int32"],
    [(x) => x.add_(ones([2])), DTypeError, "add_: cannot store the float32 result in int32"],
    [(x) => x.div_(2), DTypeError, "div_: cannot store the float32 result in int32"],
    [(x) => x.exp_(), DTypeError, "exp_: cannot store the float32 result in int32"],
    [(x) => x.mul_(0.5), DTypeError, "mul_: int32 cannot hold 0.5"],
    [(x) => x.fill_(0.5), DTypeError, "fill_: int32 cannot hold 0.5"],
    [(x) => x.clamp_(9, 9.5), DTypeError, "clamp_: int32 cannot hold 9.5"],
    [(x) => x.remainder_(int32([2, 0])), RangeError, "remainder_: integer division by zero"],
    [(x) => x.add(1, { out: [0, 0] }), TypeError, "add: expected a tensor; got an array"],
  ])("%s", (write, kind, message) => {
    const x = int32([3, 4]);
    expect(() => write(x)).toThrow(kind);
    expect(() => write(x)).toThrow(message);
    expect([x.toArray(), x.storage.version]).toEqual([[3, 4], 0]);
  });

  it("but an expanded view with nothing repeated can be written", () => {
    expect(zeros([2]).expand([1, 2]).add_(1).toArray()).toEqual([[1, 1]]);
    expect(zeros([0]).expand([3, 0]).add_(1).shape).toEqual([3, 0]);
  });
});

describe("gradients", () => {
  it.each([
    (x) => x.add_(1),
    (x) => x.add_(ones([2], { dtype: "float64" })),
    (x) => x.exp_(),
    (x) => x.clamp_(0, 1),
    (x) => x.nanToNum_(),
    (x) => x.slice(0).zero_(),
    (x) => x.copy_(ones([2])),
    (x) => add(1, 2, { out: x.slice(0) }),
  ])("notice that a saved value was changed by %s", (write) => {
    const [weight, x] = [ones([2]).requiresGrad_(), ones([2])];
    const product = weight.mul(x);
    write(x);
    expect(() => product.backward(ones([2]))).toThrow(/in place/);
  });

  it("protect a leaf, except inside noGrad", () => {
    const weight = ones([2]).requiresGrad_();
    expect(() => weight.sub_(1)).toThrow("sub_: cannot change a leaf");
    expect(() => add(ones([2]), 1, { out: weight })).toThrow("add: cannot change a leaf");
    expect(weight.toArray()).toEqual([1, 1]);
    noGrad(() => weight.sub_(1));
    expect(weight.toArray()).toEqual([0, 0]);
  });

  it("flow through a write whose operand overlaps the target", () => {
    const leaf = square().requiresGrad_();
    const a = leaf.mul(1);
    a.mul_(a.T)
      .mul_(a)
      .backward(ones([2, 2]));
    // Each element is (x * xᵀ)².
    expect(leaf.grad.toArray()).toEqual([
      [4, 72],
      [48, 256],
    ]);
  });

  it("flow to the source of copy_, and stop at what was overwritten", () => {
    const [leaf, source] = [square().requiresGrad_(), tensor(5).requiresGrad_()];
    const x = leaf.mul(2);
    x.slice(0).copy_(source);
    x.slice(1, 0).fill_(0);
    x.backward(square());
    expect([leaf.grad.toArray(), source.grad.item()]).toEqual([
      [
        [0, 0],
        [0, 8],
      ],
      3,
    ]);
  });

  it("flow through out", () => {
    const [leaf, out] = [tensor([1, 2]).requiresGrad_(), zeros([2])];
    leaf.mul(leaf, { out });
    out.backward(ones([2]));
    expect(leaf.grad.toArray()).toEqual([2, 4]);
  });
});
