// What PyTorch's cases cannot show: refusals of values, aliasing, memory, and the larger paths.
import fc from "fast-check";
import * as sw from "shapewise";
import { assertClose, gradcheck } from "shapewise/testing";
import { describe, expect, it, vi } from "vitest";
import { RawTensor } from "../../src/autograd/raw-tensor.js";
import { withRecording } from "../../src/autograd/mode.js";
import { asVariable } from "../../src/autograd/derived-rules.js";
import { fn } from "./table/row.js";

const { tensor, zeros, ones, arange, randn, scope, memoryUsage } = fn;
const ints = (...values) => tensor(values, { dtype: "int64" });
const doubles = (values) => tensor(values, { dtype: "float64" });
const SEEDED = { seed: 1, numRuns: 60 };

// prettier-ignore
it.each([
  [() => ints(1).fmod(ints(0)), "fmod: integer division by zero"],
  [() => ones([1]).logit({ eps: 0.6 }), "logit: eps must be a number, from 0 to 0.5; got 0.6"],
  [() => ints(1).addcmul(ints(1), 1, { value: 0.5 }), "addcmul: int64 cannot hold 0.5"],
  [() => ones([1]).expand([2]).lerp_(ones([2]), 1), "lerp_: cannot write into an expanded view"],
  [() => ints().median(), "median: cannot reduce an axis of size 0"],
  [() => ones([2]).quantile(50), "quantile: q must be from 0 to 1; got 50"],
  [() => ones([2]).quantile(tensor([NaN])), "quantile: q must be from 0 to 1; got NaN"],
  [() => ones([2]).quantile([0.5]), "Wrap data in tensor(…)"],
  [() => ints(1, -1).bincount(), "bincount: index -1 is out of range"],
  [() => ints(2 ** 40).bincount(), "bincount: index 1099511627776 is out of range"],
  [() => ints(1).bincount(ones([1])), "bincount: options are an object with weights, minlength"],
  [() => tensor([1, NaN]).histc(), "histc: the range is not finite"],
  [() => ones([1]).histc({ max: Infinity }), "histc: the range is not finite"],
  [() => ones([1]).histc({ min: 2 }), "histc: min is above max (2 and 0)"],
  [() => ones([2]).cov({ aweights: tensor([1, -1]) }), "cov: aweights must be 0 or more; got -1"],
  [() => ones([2]).repeatInterleave(ints(1, -1)), "repeatInterleave: cannot repeat -1 times"],
  [() => ones([2]).repeatInterleave(ints(1, 2), { outputSize: 2 }), "outputSize is 2, but the repeats add up to 3"],
  [() => ones([2]).repeatInterleave(ints(2 ** 30, 2 ** 30)), "repeatInterleave: [2147483648] is beyond the limit"],
  [() => ones([2 ** 17]).unfold(0, 2 ** 16, 1), "unfold: [65537, 65536] is beyond the limit"],
  [() => ones([2]).tensorSplit(2 ** 30), "tensorSplit: 1073741824 parts are beyond the limit"],
  [() => ones([2, 3]).T.viewAs(ones([6])), "viewAs: strides [1, 3] need a copy"],
  [() => ones([2, 3]).index([0, ints(-4)]), "index: index -4 is out of range for size 3 in [2, 3]"],
  [() => ones([2, 3]).index(ints(0)), "index: expected an array, such as [rows, \":\"]"],
  [() => ones([2, 3]).index([[0, 1]]), "Wrap data in tensor(…)"],
  [() => ones([2]).indexAdd(0, ints(2), ones([1])), "indexAdd: index 2 is out of range for size 2"],
  [() => ones([2]).scatterReduce(0, ints(0), 1), "scatterReduce: reduce is \"sum\" or"],
  [() => ones([2]).requiresGrad_().indexPut_([ints(0)], 1), "indexPut_: cannot change a leaf"],
  [() => fn.cdist(ones([1, 1]), ones([1, 1]), { p: -1 }), "cdist: p must be a number, 0 or more"],
  [() => fn.meshgrid(ones([1]), ones([1])), "meshgrid: expected an array of tensors"],
])("refusal %#", (run, message) => expect(run).toThrow(message));

describe("writes", () => {
  it("change nothing if an index is out of range", () => {
    const x = zeros([3]);
    expect(() => x.indexPut_([ints(0, 3)], 1)).toThrow("out of range");
    expect(() => x.indexCopy_(0, ints(0, 3), ones([2]))).toThrow("out of range");
    expect(() => x.scatterReduce_(0, ints(0, 3), 1, "sum")).toThrow("out of range");
    expect(x.toArray()).toEqual([0, 0, 0]);
  });

  it("read their operands as they were before", () => {
    const after = (write) => write(arange(4)).toArray();
    expect(after((x) => x.indexPut_([ints(3, 2, 1, 0)], x))).toEqual([3, 2, 1, 0]);
    expect(after((x) => x.indexCopy_(0, ints(1, 2, 3, 0), x))).toEqual([3, 0, 1, 2]);
    expect(after((x) => x.addcmul_(x.flip(0), x))).toEqual([0, 3, 4, 3]);
    const order = ints(1, 2, 0);
    expect(order.indexPut_([order], ints(7, 8, 9)).toArray()).toEqual([9, 7, 8]);
  });

  it("reach the source through a view, and not through a copy", () => {
    const reaches = (derive) => {
      const x = zeros([2, 2]);
      derive(x).fill_(1);
      return x.sum().item() > 0;
    };
    const views = [
      (x) => x.unfold(1, 2, 2),
      (x) => x.index([0]),
      (x) => x.tensorSplit(2)[1],
      (x) => x.viewAs(ones([4])),
    ];
    const copies = [
      (x) => x.flatten().unfold(0, 2, 1),
      (x) => x.index([ints(0)]),
      (x) => x.rot90(0),
      (x) => x.diag(),
      (x) => x.tile([1]),
    ];
    copies.push(
      (x) => x.repeatInterleave(1),
      (x) => x.diff({ n: 0 }),
      (x) => x.select(0, 0).select(0, 0).median(),
      (x) => x.cummax(0).values,
    );
    expect([views.map(reaches), copies.map(reaches)]).toEqual([
      views.map(() => true),
      copies.map(() => false),
    ]);
  });

  it("pass gradients to values that are put into a constant", () => {
    const values = ones([2]).requiresGrad_();
    const target = zeros([2, 3]);
    target
      .indexPut_([ints(1, 0), ints(2, 0)], values)
      .mul(arange(6).view([2, 3]))
      .sum()
      .backward();
    expect(values.grad.toArray()).toEqual([5, 0]);
  });
});

it.each([
  ["cumprod", [2, 0, 3, 0, 0, 5], (x) => x.cumprod(0)],
  [
    "scatterReduce",
    [0, 2, 0, 0, 3, 0, 0, 0],
    (x) => x.narrow(0, 0, 3).scatterReduce(0, ints(0, 1, 1, 2, 2), x.narrow(0, 3, 5), "prod"),
  ],
  ["sinc", [0, 1e-9], (x) => x.sinc()],
])("the second derivative of %s is right at zeros", (_, values, compute) => {
  const slope = (given) =>
    withRecording(true, () => {
      const x = asVariable(given);
      return fn.grad(compute(x).sum(), [x], { createGraph: true })[0];
    });
  expect(gradcheck(compute, [doubles(values)])).toBe(true);
  expect(gradcheck(slope, [doubles(values)])).toBe(true);
});

it("the gradient of logcumsumexp keeps its digits along a long float32 axis", () => {
  const slope = (x) => fn.grad(x.requiresGrad_().logcumsumexp(0).sum(), [x])[0];
  const x = arange(50_000).sin();
  assertClose(slope(x.clone()), slope(x.to("float64")).to("float32"), { rtol: 1e-5, atol: 0 });
});

it("kthvalue and searchsorted agree with sort, ties and NaN included", () => {
  const line = fc.array(fc.constantFrom(NaN, -0, 0, 1, 2, 3, Infinity), {
    minLength: 1,
    maxLength: 700,
    size: "max",
  });
  fc.assert(
    fc.property(line, fc.nat(), (values, pick) => {
      const [x, rank] = [tensor(values), pick % values.length];
      const { values: sorted, indices } = x.sort();
      const found = x.kthvalue(rank + 1);
      expect(found.indices.item()).toBe(indices.toArray()[rank]);
      const equal = (value) => value === found.values.item() || Object.is(value, found.values.item());
      const ends = [false, true].map((right) => fn.searchsorted(sorted, found.values, { right }).item());
      expect(ends).toEqual([sorted.toArray().findIndex(equal), sorted.toArray().findLastIndex(equal) + 1]);
    }),
    SEEDED,
  );
});

it("index and indexPut on large strided tensors agree with a flat selection", () => {
  const x = randn([40, 300, 50]).permute([2, 1, 0]).flip([0]);
  const [first, last] = [fn.randint(0, 50, [600]), fn.randint(0, 40, [600])];
  const [flat, places] = [x.transpose(1, 2).flatten(0, 1), first.mul(40).add(last)];
  const picked = x.index([first, ":", last]);
  expect(picked.equal(flat.indexSelect(0, places))).toBe(true);
  const expected = flat.indexAdd(0, places, picked);
  assertClose(
    x.indexPut_([first, ":", last], picked, { accumulate: true }).transpose(1, 2).flatten(0, 1),
    expected,
  );
});

describe("the largest temporary", () => {
  function largestIn(run) {
    const allocations = vi.spyOn(RawTensor, "allocate");
    scope(run);
    const sizes = allocations.mock.calls.map(([shape]) => shape.reduce((product, size) => product * size, 1));
    allocations.mockRestore();
    return Math.max(...sizes);
  }

  it("of index is the size of its picks", () => {
    const x = zeros([100, 2, 100]).T;
    expect(largestIn(() => x.indexPut_([ints(1), ":", ints(2)], x.index([ints(3), ":", ints(4)])))).toBe(2);
  });
});

describe("cdist", () => {
  const [left, right] = [randn([150, 64], { dtype: "float64" }), randn([100, 64], { dtype: "float64" })];

  it.each([1, 2])(
    "of order %d in blocks is the norm of the differences, and keeps none for the backward pass",
    (p) => {
      const outcome = (compute) => {
        const inputs = [left, right].map((points) => points.clone().requiresGrad_());
        const before = memoryUsage().undisposed;
        const distances = compute(...inputs);
        const kept = memoryUsage().undisposed - before;
        return { kept, all: [distances, ...fn.grad(distances.sin().sum(), inputs)] };
      };
      const ours = outcome((x, y) => fn.cdist(x, y, { p }));
      const plain = outcome((x, y) => x.unsqueeze(1).sub(y).norm(-1, { p }));
      ours.all.forEach((found, index) => assertClose(found, plain.all[index]));
      expect(ours.kept).toBe(1);
    },
  );

  it("does not take an infinite point for an equal one", () => {
    expect(
      fn
        .cdist(ones([30, 1]).neg(), tensor([[Infinity]]))
        .isfinite()
        .any()
        .item(),
    ).toBe(false);
  });

  it("in float32 keeps the digits of near points that are far from 0", () => {
    const points = left.add(1000).to("float32");
    const exact = fn.cdist(points.to("float64"), points.to("float64"));
    assertClose(fn.cdist(points, points), exact.to("float32"), { rtol: 1e-6, atol: 0 });
  });
});

it("no operation leaves a temporary behind outside a scope", () => {
  const [x, index, mask] = [randn([3, 3]), ints(0, 2, 2), tensor([true, false, true])];
  const [levels, grid, row] = [tensor([0.2, 0.7]), index.expand([3, 3]), x.select(0, 0)];
  // prettier-ignore
  const calls = [
    () => x.logit({ eps: 0.1 }), () => x.signbit(), () => index.bitwiseNot(), () => x.lerp(x, x), () => x.addcmul(x, 2), () => x.nansum(),
    () => x.countNonzero(), () => x.cumprod(0), () => x.cummax(0), () => x.diff({ n: 2 }), () => x.median(), () => x.median(0), () => x.kthvalue(1),
    () => x.quantile(levels), () => x.unique({ returnInverse: true, returnCounts: true }), () => index.bincount({ weights: row }), () => x.histc(),
    () => x.corrcoef(), () => x.cov(), () => fn.searchsorted(row, 1), () => x.repeatInterleave(index, 0), () => x.repeatInterleave(2), () => x.rot90(),
    () => x.diag(), () => x.unfold(0, 2, 1), () => x.index([mask]), () => x.indexPut([index], 1), () => x.indexAdd(0, index, x),
    () => x.scatterReduce(0, grid, x, "mean"), () => x.takeAlongDim(grid, 0), () => x.addmm(x, x), () => x.kron(x), () => x.cross(x),
    () => fn.tensordot(x, x), () => fn.cdist(x, x),
  ];
  const leaky = calls.filter((call) => {
    const before = memoryUsage().undisposed;
    const result = call();
    for (const each of sw.isTensor(result) ? [result] : Object.values<any>(result)) each.dispose();
    return memoryUsage().undisposed !== before;
  });
  expect(leaky.map(String)).toEqual([]);
});
