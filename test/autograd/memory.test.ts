import { memoryUsage, noGrad, ones, scope } from "shapewise";
import { describe, expect, it } from "vitest";

/** Gives a function that counts the buffers made since this call and not yet freed. */
function countFromHere() {
  const before = memoryUsage().undisposed;
  return () => memoryUsage().undisposed - before;
}

describe("a gradient graph", () => {
  const lossOf = (x) => scope(() => x.exp().sin().mul(x).sum());

  it("frees its saved values and temporaries in the backward pass", () => {
    const x = ones([4]).requiresGrad_();
    const held = countFromHere();
    const loss = lossOf(x);
    expect(held()).toBe(3);
    loss.backward();
    loss.dispose();
    expect(held()).toBe(1);
    x.grad = undefined;
    expect(held()).toBe(0);
  });

  it("frees them when its last tensor is disposed instead", () => {
    const x = ones([4]).requiresGrad_();
    const held = countFromHere();
    const loss = lossOf(x);
    const doubled = loss.add(loss);
    loss.dispose();
    expect(held()).toBe(3);
    doubled.dispose();
    expect(held()).toBe(0);
  });

  it("leaves nothing after writes through views, retained graphs, or a pass that is refused", () => {
    const held = countFromHere();
    scope(() => {
      const x = ones([2, 2]).requiresGrad_();
      const changing = x.clone().retainGrad();
      changing.select(0, 0).mul_(x.select(1, 1)).exp_();
      const loss = changing.T.square().sum();
      loss.backward(undefined, { retainGraph: true });
      noGrad(() => x.add_(1));
      expect(() => loss.backward()).toThrow("changed in place");
    });
    expect(held()).toBe(0);
  });

  it("saves nothing under noGrad", () => {
    const x = ones([4]).requiresGrad_();
    const held = countFromHere();
    noGrad(() => lossOf(x));
    expect(held()).toBe(1);
  });
});
