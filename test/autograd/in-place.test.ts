import fc from "fast-check";
import { cat, noGrad, ones, scope, tensor, zeros } from "shapewise";
import { gradcheck } from "shapewise/testing";
import { describe, expect, it } from "vitest";

const leaf = (values) => tensor(values).requiresGrad_();

describe("a recorded write", () => {
  it("replaces the tensor's history, but not that of results computed before it", () => {
    const x = leaf([1, 2]);
    const changing = x.mul(2);
    const earlier = changing.add(0);
    changing.mul_(x);
    changing.add(earlier).sum().backward();
    expect(x.grad.toArray()).toEqual([6, 10]);
  });

  it("brings a plain buffer, and the views already made of it, into the graph", () => {
    const [x, buffer] = [leaf([1, 2]), zeros([2, 2])];
    const column = buffer.select(1, 1);
    buffer.select(0, 0).copy_(x);
    expect([buffer.requiresGrad, column.requiresGrad]).toEqual([true, true]);
    column.sum().backward();
    expect(x.grad.toArray()).toEqual([0, 1]);
  });

  it("gives zero, rather than no gradient, to what it overwrites", () => {
    const x = leaf([1, 2]);
    x.mul(2).fill_(0).sum().backward();
    expect(x.grad.toArray()).toEqual([0, 0]);
  });

  it("reaches sibling views after their base is disposed", () => {
    const x = leaf([1, 2, 3]);
    const base = x.clone();
    const [head, tail] = [base.slice(":2"), base.slice("1:")];
    base.dispose();
    head.mul_(10);
    tail.sum().backward();
    expect(x.grad.toArray()).toEqual([0, 10, 1]);
  });

  it("moves a retained gradient to the new value", () => {
    const hidden = leaf([1]).mul(2).retainGrad();
    hidden.mul_(3).sum().backward();
    expect(hidden.grad.toArray()).toEqual([1]);
  });

  it("is refused on a leaf and on its views, and changes nothing", () => {
    const x = leaf([1, 2]);
    expect(() => x.add_(1)).toThrow("add_: cannot change a leaf");
    expect(() => x.slice(0).zero_()).toThrow("zero_: cannot change a leaf");
    expect(x.toArray()).toEqual([1, 2]);
    noGrad(() => x.slice(0).zero_());
    expect(x.toArray()).toEqual([0, 2]);
  });

  it("is refused on the base of a view that became a leaf", () => {
    const base = ones([2]);
    const view = base.slice(0).requiresGrad_();
    expect(() => base.mul_(view)).toThrow("cannot change a leaf");
  });

  it("is allowed on views of a result of noGrad that has its memory to itself", () => {
    const [x, result] = [leaf(2), noGrad(() => scope(() => zeros([2, 1]).flatten()))];
    result.slice(0).add_(x);
    result.sum().backward();
    expect(x.grad.item()).toBe(1);
  });

  it("is refused on a view made under noGrad", () => {
    const hidden = leaf([1, 2]).mul(2);
    const buffer = zeros([2]);
    expect(() => noGrad(() => hidden.slice(0)).zero_()).toThrow("made inside noGrad");
    expect(() => noGrad(() => buffer.T).T.add_(hidden)).toThrow("made inside noGrad");
  });
});

describe("random programs of views and writes", () => {
  const VIEWS = [
    (base) => base.select(0, 1),
    (base) => base.select(1, -1),
    (base) => base.diagonal(),
    (base) => base.slice("::-1", 0),
    (base) => base.view([9]).slice("1:7:2"),
    (base) => base.T,
    (base) => base,
  ];
  const WRITES = [
    (target, operand) => target.add_(operand),
    (target, operand) => target.mul_(operand),
    (target, operand) => target.copy_(operand),
    (target) => target.sin_(),
    (target) => target.fill_(0.5),
  ];
  const ROW_VIEWS = 5;
  const step = fc.record({
    target: fc.nat(VIEWS.length - 1),
    write: fc.constantFrom(...WRITES),
    operand: fc.option(fc.nat(ROW_VIEWS - 1)),
  });
  const values = (shape, count) =>
    tensor(
      Float64Array.from({ length: count }, (_, index) => Math.cos(index + count)),
      { shape },
    );

  it("agree with finite differences", () => {
    const property = fc.property(fc.array(step, { maxLength: 5 }), fc.boolean(), (steps, startsInGraph) => {
      const program = (start, row) => {
        const base = (startsInGraph ? start : values([3, 3], 9)).clone();
        const views = VIEWS.map((view) => view(base));
        const expanded = views[0].expand([2, 3]);
        const reads = [row];
        for (const { target, write, operand } of steps) {
          write(views[target], operand === null ? row : views[operand]);
          reads.push(views[(target + 1) % ROW_VIEWS].clone());
        }
        return cat(
          [...reads, ...views, expanded].map((part) => part.flatten()),
          0,
        );
      };
      return gradcheck(program, [values([3, 3], 9), values([3], 3)]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
