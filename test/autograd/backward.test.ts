import { DisposedError, DTypeError, noGrad, ones, scope, ShapeError, tensor, zeros } from "shapewise";
import { describe, expect, it } from "vitest";

const leaf = (values) => tensor(values).requiresGrad_();

describe("backward", () => {
  it("adds up every path to a leaf", () => {
    const x = leaf([1, 2, 3]);
    const square = x.mul(x);
    square.add(square).add(x).sum().backward();
    expect(x.grad.toArray()).toEqual([5, 9, 13]);
  });

  it("sums over broadcast axes and converts back to each input's dtype", () => {
    const column = leaf([[1], [2]]);
    const row = tensor([1, 2, 3], { dtype: "float64" }).requiresGrad_();
    const scale = leaf(2);
    column.mul(row).mul(scale).sum().backward();
    expect([column.grad.dtype, column.grad.toArray()]).toEqual(["float32", [[12], [12]]]);
    expect([row.grad.dtype, row.grad.toArray()]).toEqual(["float64", [6, 6, 6]]);
    expect(scale.grad.toArray()).toBe(18);
  });

  it("gives zero to a value that was broadcast to nothing", () => {
    const x = leaf([5]);
    x.add(zeros([0]))
      .sum()
      .backward();
    expect(x.grad.toArray()).toEqual([0]);
  });

  it("accumulates in place over several passes, until grad is cleared", () => {
    const x = leaf([1, 2]);
    x.mul(2).sum().backward();
    const first = x.grad;
    x.mul(3).sum().backward();
    expect(x.grad).toBe(first);
    expect(first.toArray()).toEqual([5, 5]);
    x.grad = undefined;
    expect(x.grad).toBeUndefined();
    x.sum().backward();
    expect(x.grad.toArray()).toEqual([1, 1]);
    expect(first.toArray()).toEqual([5, 5]);
  });

  it("gives each leaf a gradient that shares nothing with another or with the seed", () => {
    const [left, right, seed] = [leaf([1, 2]), leaf([3, 4]), tensor([1, 10])];
    left.add(right).backward(seed);
    left.grad.zero_();
    expect(right.grad.toArray()).toEqual([1, 10]);
    right.grad.zero_();
    expect(seed.toArray()).toEqual([1, 10]);
  });

  it("takes a seed that is itself a gradient being added to", () => {
    const [left, right] = [leaf([1]), leaf([1])];
    left.grad = tensor([3]);
    right.grad = tensor([3]);
    left.add(right).backward(left.grad);
    right.add(left).backward(left.grad);
    expect([left.grad.item(), right.grad.item()]).toEqual([12, 12]);
  });

  it("runs a chain of 100,000 operations, and frees one that is never run", () => {
    const x = leaf(0);
    const chain = () =>
      scope(() => {
        let total = x;
        for (let step = 0; step < 100_000; step++) total = total.add(x);
        return total;
      });
    chain().backward();
    expect(x.grad.item()).toBe(100_001);
    chain().dispose();
  });

  it("needs a seed of the right shape unless there is one element", () => {
    const x = leaf([1, 2]);
    expect(() => x.mul(2).backward()).toThrow(ShapeError);
    expect(() => x.mul(2).backward(ones([1]))).toThrow("[1] given for [2]");
    expect(() => x.mul(2).backward([1, 1])).toThrow("Wrap data in tensor");
    expect(() => x.sum().backward(undefined, { retain: true })).toThrow('unknown option "retain"');
    expect(x.grad).toBeUndefined();
    x.sum(0, { keepdim: true }).backward();
    expect(x.grad.toArray()).toEqual([1, 1]);
  });

  it("says so when nothing requires a gradient", () => {
    expect(() => ones([]).backward()).toThrow("does not require a gradient");
    expect(() => leaf([1]).argmax().backward()).toThrow(DTypeError);
  });
});

describe("a freed graph", () => {
  it("refuses a second pass, unless the first retained it", () => {
    const x = leaf([1, 2]);
    const loss = x.sum();
    loss.backward(undefined, { retainGraph: true });
    loss.backward();
    expect(() => loss.backward()).toThrow("retainGraph");
    expect(x.grad.toArray()).toEqual([2, 2]);
  });

  it("refuses a new loss over a freed step before any gradient changes", () => {
    const [x, other] = [leaf([1]), leaf([1])];
    const hidden = x.exp();
    hidden.sum().backward();
    expect(() => hidden.add(other).sum().backward()).toThrow("freed the graph at exp");
    expect(other.grad).toBeUndefined();
  });

  it("leaves a view of a weight usable for the next pass, after an update too", () => {
    const weight = leaf([[1, 2]]);
    const transposed = weight.T;
    for (let step = 0; step < 2; step++) {
      transposed.square().sum().backward();
      noGrad(() => weight.add_(1));
    }
    expect(weight.grad.toArray()).toEqual([[6, 10]]);
  });
});

describe("a saved value", () => {
  it.each([
    ["directly", (factor) => factor.add_(1)],
    ["through a view", (factor) => factor.slice(0).fill_(0)],
    ["through detach", (factor) => factor.detach().zero_()],
    ["under noGrad", (factor) => noGrad(() => factor.mul_(2))],
    ["as an out argument", (factor) => ones([2]).add(1, { out: factor })],
    ["by a random fill", (factor) => factor.uniform_()],
  ])("that was changed %s stops the pass, with no gradient changed", (_, change) => {
    const [x, bystander, factor] = [leaf([1, 2]), leaf([1, 2]), tensor([3, 4])];
    const loss = x.mul(factor).add(bystander).sum();
    change(factor);
    expect(() => loss.backward()).toThrow("the gradient of mul needs has been changed in place");
    expect([x.grad, bystander.grad]).toEqual([undefined, undefined]);
  });

  it("outlives its disposed handle", () => {
    const [x, factor] = [leaf([1, 2]), tensor([3, 4])];
    const loss = x.mul(factor).sum();
    factor.dispose();
    loss.backward();
    expect(x.grad.toArray()).toEqual([3, 4]);
  });
});

describe("what is recorded", () => {
  it("spreads from floats that require a gradient, and stops at detach and at integers", () => {
    const x = leaf([1]);
    const results = [x, x.add(1), x.T, x.detach(), x.gt(0), x.to("int32"), ones([1])];
    expect(results.map((result) => result.requiresGrad)).toEqual([
      true,
      true,
      true,
      false,
      false,
      false,
      false,
    ]);
    expect(() => tensor([1n]).requiresGrad_()).toThrow(DTypeError);
  });

  it("is nothing under noGrad, which ends even if its function throws", () => {
    const x = leaf([1]);
    expect(noGrad(() => [noGrad(() => x.T), x.exp()]).map((result) => result.requiresGrad)).toEqual([
      false,
      false,
    ]);
    expect(() => noGrad(() => x.reshape([2]))).toThrow(ShapeError);
    expect(x.exp().requiresGrad).toBe(true);
  });

  it("cannot be switched off for an async function or a generator", () => {
    let ran = false;
    expect(() => noGrad(async () => (ran = true))).toThrow("noGrad: the function must be synchronous");
    expect(() =>
      noGrad(function* () {
        yield 1;
      }),
    ).toThrow("must be synchronous");
    expect(() => noGrad(() => Promise.resolve())).toThrow("must be synchronous");
    expect(() => noGrad()).toThrow("expected a function");
    expect(ran).toBe(false);
  });

  it("skips a frozen leaf, and reaches it again once it thaws", () => {
    const x = leaf([1]);
    const loss = x.mul(2).sum();
    x.requiresGrad_(false);
    loss.backward(undefined, { retainGraph: true });
    expect(x.grad).toBeUndefined();
    x.requiresGrad_();
    loss.backward();
    expect(x.grad.toArray()).toEqual([2]);
    expect(() => x.exp().requiresGrad_(false)).toThrow("Use detach()");
  });

  it("keeps the gradient of a result only on request", () => {
    const x = leaf([1, 2]);
    const [kept, dropped] = [x.mul(2).retainGrad(), x.mul(3)];
    kept.mul(dropped).sum().backward();
    expect(kept.grad.toArray()).toEqual([3, 6]);
    expect(dropped.grad).toBeUndefined();
    expect(x.grad.toArray()).toEqual([12, 24]);
  });
});

describe("assigning grad", () => {
  it("checks the shape and the dtype, and keeps the old gradient if they are wrong", () => {
    const x = leaf([1, 2]);
    x.grad = tensor([7, 8]);
    expect(() => (x.grad = ones([3]))).toThrow(ShapeError);
    expect(() => (x.grad = ones([2], { dtype: "float64" }))).toThrow(DTypeError);
    expect(() => (x.grad = x)).toThrow("its own gradient");
    expect(x.grad.toArray()).toEqual([7, 8]);
  });

  it("accumulates onto an expanded view without writing through it", () => {
    const [x, one] = [leaf([1, 2]), ones([1])];
    x.grad = one.expand([2]);
    x.square().sum().backward();
    expect([x.grad.toArray(), one.toArray()]).toEqual([[3, 5], [1]]);
  });

  it("treats a disposed gradient as none, and refuses a disposed loss", () => {
    const x = leaf([1]);
    x.sum().backward();
    x.grad.dispose();
    expect(x.grad).toBeUndefined();
    const loss = x.sum();
    loss.dispose();
    expect(() => loss.backward()).toThrow(DisposedError);
  });
});
