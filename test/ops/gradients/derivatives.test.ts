import * as sw from "shapewise";
import { customGradient, grad, hessian, jacobian, memoryUsage, noGrad, ones, scope, tensor } from "shapewise";
import { assertClose } from "shapewise/testing";
import { describe, expect, it } from "vitest";

const leaf = (values): any => tensor(values, { dtype: "float64" }).requiresGrad_();
const arrays = (tensors) => tensors.map((each) => each.toArray());

describe("grad", () => {
  it("leaves every grad alone, and gives results that share nothing", () => {
    const [x, y] = [leaf([1, 2]), leaf([3, 4])];
    const [forX, forY] = grad(x.add(y).sum(), [x, y]);
    forX.mul_(5);
    expect([forY.toArray(), forY.requiresGrad, x.grad, y.grad]).toEqual([
      [1, 1],
      false,
      undefined,
      undefined,
    ]);
  });

  it("gives that of an intermediate value and of what it came from", () => {
    const x = leaf([1, 2]);
    const hidden = x.square();
    expect(arrays(grad(hidden.mul(hidden).sum(), [hidden, x]))).toEqual([
      [2, 8],
      [4, 32],
    ]);
  });

  it("goes to the third order and beyond", () => {
    const x = leaf(2);
    let value = x.pow(4);
    const found = [1, 2, 3, 4].map(() => (value = grad(value, x, { createGraph: true })[0]).item());
    expect(found).toEqual([32, 48, 48, 24]);
  });

  it("frees only the part of the graph that it went through", () => {
    const [x, y] = [leaf([1, 2]), leaf([3, 4])];
    const side = y.exp().log();
    grad(x.mul(side).sum(), [x]);
    assertClose(grad(side.sum(), [y])[0], ones([2], { dtype: "float64" }));
    expect(() => grad(side.sum(), [y])).toThrow("grad: an earlier backward() has freed the graph at log");
  });

  it("names an input that it cannot serve, before it frees anything", () => {
    const [x, unused] = [leaf([1, 2]), leaf([3])];
    const loss = x.square().sum();
    expect(() => grad(loss, [x, unused])).toThrow("not computed from input 1");
    expect(() => grad(loss, [x, ones([1])])).toThrow("input 1 does not require a gradient");
    expect(() => grad(x.square(), [x])).toThrow("grad: [2] is not a scalar");
    expect(arrays(grad(loss, [x, unused], { materializeGrads: true }))).toEqual([[2, 4], [0]]);
  });

  it("trains through a gradient penalty, and a scope frees all of it", () => {
    const weight = leaf([2, 3]);
    const step = () => {
      const x = leaf([1, 1]);
      const [slope] = grad(x.square().mul(weight).sum(), [x], { createGraph: true });
      slope.square().sum().backward();
    };
    scope(step);
    const before = memoryUsage().undisposed;
    scope(step);
    expect(memoryUsage().undisposed).toBe(before);
    expect(weight.grad.toArray()).toEqual([32, 48]);
  });
});

describe("backward", () => {
  it("with createGraph leaves a grad that can be differentiated", () => {
    const x = leaf([1, 2]);
    x.pow(3).sum().backward(undefined, { createGraph: true });
    x.square().sum().backward({ createGraph: true });
    expect(x.grad.toArray()).toEqual([5, 16]);
    expect(grad(x.grad.sum(), [x])[0].toArray()).toEqual([8, 14]);
  });

  it("takes its options without a seed, as its own error advises", () => {
    const x = leaf([1, 2]);
    const loss = x.square().sum();
    loss.backward({ retainGraph: true });
    loss.backward();
    expect(x.grad.toArray()).toEqual([4, 8]);
  });

  it("can use a grad that the same pass adds to", () => {
    const [a, b] = [leaf([1, 2]), leaf([3, 4])];
    a.sum().backward();
    b.mul(a.grad).sum().add(a.sum()).backward();
    expect(arrays([a.grad, b.grad])).toEqual([
      [2, 2],
      [1, 1],
    ]);
  });

  it("changes no grad if a rule throws halfway", () => {
    const [a, b] = [leaf([1]), leaf([2])];
    const failing = customGradient((x: any) => ({
      value: x.mul(1),
      backward: () => {
        throw new Error("no");
      },
    }));
    expect(() => failing(a).mul(b).sum().backward()).toThrow("no");
    expect([a.grad, b.grad]).toEqual([undefined, undefined]);
  });

  it.each([
    ["amin", (x) => x.amin()],
    ["std", (x) => x.std()],
    ["cosineSimilarity", (x) => sw.cosineSimilarity(x, x, 0)],
    ["einsum", (x) => sw.einsum("i,i", x, x)],
  ])("names %s when its input has changed", (name, compute) => {
    const x = leaf([1, 2, 4]).clone();
    const result = scope(() => compute(x));
    noGrad(() => x.add_(1));
    expect(() => result.backward()).toThrow(`the gradient of ${name} needs`);
  });
});

describe("jacobian and hessian", () => {
  it("put the output's axes first, and leave the input out of the graph", () => {
    const x = tensor([[1, 2]]);
    const found = noGrad(() => jacobian((each) => sw.stack([each.sum(), each.prod(), each.slice(0, 0)]), x));
    expect(found.toArray()).toEqual([[[1, 1]], [[2, 1]], [[1, 0]]]);
    expect([x.requiresGrad, found.requiresGrad]).toEqual([false, false]);
  });

  it("give zeros where nothing depends on the input, and handle empty tensors", () => {
    expect(jacobian(() => ones([1]), ones([2])).toArray()).toEqual([[0, 0]]);
    expect(hessian((x) => x.sum(), ones([2])).toArray()).toEqual([
      [0, 0],
      [0, 0],
    ]);
    expect(jacobian((x) => x.slice(":0"), ones([2])).shape).toEqual([0, 2]);
    expect(jacobian((x) => x.sum().expand([2]), ones([0])).shape).toEqual([2, 0]);
  });

  it("are right for a product with zeros among its factors", () => {
    expect(hessian((x) => x.prod(), tensor([0, 0, 5])).toArray()).toEqual([
      [0, 5, 0],
      [5, 0, 0],
      [0, 0, 0],
    ]);
  });

  it("can be differentiated with createGraph", () => {
    const third = jacobian((x) => hessian((y) => y.pow(3).sum(), x, { createGraph: true }), tensor([2]));
    expect(third.toArray()).toEqual([[[6]]]);
  });

  it("refuse what they cannot do", () => {
    expect(() => hessian((x): any => x, ones([2]))).toThrow("hessian: [2] is not a scalar");
    expect(() => jacobian((x) => x.gt(0), ones([2]))).toThrow("jacobian: only floats have gradients");
    expect(() => jacobian((x) => x, ones([50_000]))).toThrow("beyond the limit");
  });
});

describe("customGradient", () => {
  it("uses the rule, with what its function computed, after the caller's scope has ended", () => {
    const scaled = customGradient((x: any, factor: number) => {
      const doubled = x.mul(2);
      return { value: x.round(), backward: (upstream) => [upstream.mul_(doubled).add(x).mul(factor)] };
    });
    const x = leaf([0.25, 2]);
    const before = memoryUsage().undisposed;
    const loss = scope(() => scaled(x.mul(1), 10).sum());
    expect(loss.item()).toBe(2);
    loss.backward();
    expect(x.grad.toArray()).toEqual([7.5, 60]);
    expect(memoryUsage().undisposed).toBe(before + 2);
  });

  it("can reverse a gradient, and frees an unused graph", () => {
    const reverse = customGradient((x: any) => ({ value: x, backward: (upstream) => [upstream.neg()] }));
    const x = leaf([1, 2]);
    expect(grad(reverse(x).square().sum(), [x])[0].toArray()).toEqual([-2, -4]);
    const before = memoryUsage().undisposed;
    scope(() => void reverse(x));
    expect(memoryUsage().undisposed).toBe(before);
  });

  it("is differentiated again by its own rule where that uses the value", () => {
    const tripled = customGradient((x: any) => {
      const value = x.detach().exp();
      return { value, backward: (upstream) => [upstream.mul(value).mul(3)] };
    });
    expect(hessian((x) => tripled(x).sum(), leaf([0])).toArray()).toEqual([[9]]);
  });

  it.each([
    [
      "its function",
      (x) => {
        const slope = tensor(x.toArray().map(Math.cos), { dtype: "float64" });
        return () => slope;
      },
    ],
    ["its rule", (x) => () => tensor(x.toArray().map(Math.cos), { dtype: "float64" })],
  ])("refuses a second derivative if %s read values", (_, slopeOf) => {
    const sine = customGradient((x: any) => {
      const slope = slopeOf(x);
      return { value: x.sin(), backward: (upstream) => [upstream.mul(slope())] };
    });
    expect(jacobian(sine, leaf([0])).toArray()).toEqual([[1]]);
    expect(() => hessian((x) => sine(x).sum(), leaf([0]))).toThrow("cannot be differentiated again");
  });

  it("refuses a rule that does not fit, and a tensor that it cannot reach", () => {
    const [x, outside] = [leaf([1, 2]), leaf([3, 4])];
    const run = (define) => () => customGradient(define)(x).sum().backward();
    expect(run((y) => y)).toThrow("must return { value, backward }");
    expect(run((y) => ({ value: y, backward: (upstream) => upstream }))).toThrow("must return an array");
    expect(run((y) => ({ value: y, backward: (upstream) => [upstream.sum()] }))).toThrow("[] given for [2]");
    expect(run((y) => ({ value: y.mul(outside), backward: (upstream) => [upstream] }))).toThrow(
      "is not an argument",
    );
    expect(x.grad).toBeUndefined();
  });
});
