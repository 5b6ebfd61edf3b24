import { DisposedError, ones, scope, ShapeError, tensor } from "shapewise";
import { describe, expect, it } from "vitest";
import { keep } from "../../src/core/scope.js";

describe("scope", () => {
  it("frees what it made, except its result and what existed before", () => {
    const before = ones([2]);
    let temporary;
    const result = scope(() => (temporary = before.add(1)).mul(2));
    expect([before.toArray(), result.toArray()]).toEqual([
      [1, 1],
      [4, 4],
    ]);
    expect(() => temporary.add(1)).toThrow(DisposedError);
    expect(() => temporary.toArray()).toThrow("Return it from the scope");
  });

  it("finds tensors in arrays, objects, class instances, maps and sets, with cycles", () => {
    class Holder {
      weight = ones([]);
      self = this;
    }
    const made = scope(() => ({
      list: [[ones([])], null],
      holder: new Holder(),
      map: new Map([[ones([]), ones([])]]),
      set: new Set([ones([])]),
    }));
    const tensors = [made.list[0][0], made.holder.weight, ...[...made.map].flat(), ...made.set];
    expect(tensors.map((survivor) => survivor.item())).toEqual([1, 1, 1, 1, 1]);
  });

  it("hands an inner result to the outer scope", () => {
    let inner;
    const total = scope(() => (inner = scope(() => ones([3]))).sum().item());
    expect([total, inner.isDisposed]).toEqual([3, true]);
  });

  it("frees everything when its function throws, and stops tracking", () => {
    let temporary;
    expect(() => scope(() => (temporary = ones([2])).reshape([3]))).toThrow(ShapeError);
    const after = ones([2]);
    scope(() => {});
    expect([temporary.isDisposed, after.isDisposed]).toEqual([true, false]);
  });

  it("leaves kept tensors, gradients and the graph of its result", () => {
    const x = tensor([1, 2]).requiresGrad_();
    let state;
    const loss = scope(() => {
      state = keep(ones([]));
      return x.mul(x.add(1)).sum();
    });
    scope(() => loss.backward());
    expect([state.item(), x.grad.toArray()]).toEqual([1, [3, 5]]);
  });

  it("can return the gradient of a leaf that it frees", () => {
    const grad = scope(() => {
      const x = tensor([3]).requiresGrad_();
      x.square().sum().backward();
      return x.grad;
    });
    expect(grad.toArray()).toEqual([6]);
  });

  it("refuses an async function without starting it", () => {
    let ran = false;
    expect(() => scope(async () => (ran = true))).toThrow("scope: the function must be synchronous");
    expect(ran).toBe(false);
  });

  it("refuses a returned promise, without freeing what its work still needs", async () => {
    let work;
    const start = () => {
      const x = ones([2]);
      return (work = Promise.resolve().then(() => x.sum().item()));
    };
    expect(() => scope(start)).toThrow("must be synchronous");
    expect(await work).toBe(2);
  });
});

describe("dispose", () => {
  it("ends one handle, however often it is called", () => {
    const base = tensor([1, 2]);
    const [first, second] = [base.slice(0), base.slice(1)];
    base.dispose();
    base.dispose();
    first.dispose();
    expect(second.item()).toBe(2);
    expect(() => base.slice(0)).toThrow(DisposedError);
    expect(base.shape).toEqual([2]);
  });

  it("runs at the end of a using block", () => {
    let escaped;
    {
      using x = ones([2]);
      escaped = x;
      expect(x.isDisposed).toBe(false);
    }
    expect(escaped.isDisposed).toBe(true);
  });
});
