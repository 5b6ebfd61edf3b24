import { full, ones, scope, tensor, zeros } from "shapewise";
import { BatchNorm2d, buffer, Flatten, Module, parameter } from "shapewise/nn";
import { expect, it } from "vitest";

class Counter extends Module {
  total: any = buffer(zeros([2], { dtype: "int64" }));
  gain: any = parameter(ones([]));
  #secret = 3;

  step() {
    this.total = this.total.add(this.#secret);
  }
}

it("a tensor assigned to a buffer's field is the buffer, even inside a scope", () => {
  const counter = new Counter();
  scope(() => counter.step());
  counter.step();
  expect(counter.stateDict().total.toArray()).toEqual([6, 6]);
  expect(counter.namedBuffers().map(([name]) => name)).toEqual(["total"]);
});

it("a plain tensor assigned to a parameter's field is still saved, and is not trained", () => {
  const counter = new Counter();
  counter.gain = full([], 5);
  expect(counter.stateDict().gain.item()).toBe(5);
  expect(counter.parameters()).toEqual([]);
  counter.gain = parameter(full([], 6));
  expect(counter.parameters().map((each) => each.item())).toEqual([6]);
});

it.each([
  [tensor([NaN, 1])],
  [tensor([1.5, 1])],
  [tensor([Infinity, 1])],
  [tensor([1e30, 1], { dtype: "float64" })],
])("refuses to load %s into integers, and changes nothing", (total) => {
  const counter = new Counter();
  expect(() => counter.loadStateDict({ total, gain: full([], 2) })).toThrow(
    '"total" has values that int64 cannot hold',
  );
  expect(counter.gain.item()).toBe(1);
});

it("converts what fits, and refuses a float that would overflow", () => {
  const counter = new Counter();
  counter.loadStateDict({ total: tensor([4, -5]), gain: tensor([0.1], { dtype: "float64" }) });
  expect([counter.total.toArray(), counter.gain.item()]).toEqual([[4, -5], Math.fround(0.1)]);
  const gain = tensor(1e300, { dtype: "float64" });
  expect(() => counter.loadStateDict({ total: counter.total, gain })).toThrow("float32 cannot hold");
});

it("BatchNorm2d loads state from before PyTorch counted batches", () => {
  const layer = new BatchNorm2d(1);
  const state = { weight: ones([1]), bias: ones([1]), running_mean: full([1], 4), running_var: ones([1]) };
  expect(layer.loadStateDict(state)).toEqual({ missing: [], unexpected: [] });
  expect(layer.running_mean.item()).toBe(4);
  const { running_var: _, ...short } = state;
  expect(() => layer.loadStateDict(short)).toThrow('"running_var" is missing');
});

it("BatchNorm2d with a momentum of null keeps the plain average", () => {
  const layer = new BatchNorm2d(1, { momentum: null });
  const means = [
    [1, 3],
    [5, 7],
    [0, 2],
  ].map((values) => {
    layer.forward(tensor(values, { shape: [2, 1, 1, 1] }));
    return layer.running_mean.item();
  });
  expect(means).toEqual([2, 4, expect.closeTo(3, 6)]);
  expect(layer.running_var.item()).toBeCloseTo(2, 6);
});

it.each([NaN, 1.5, "1"])("Flatten refuses the axis %s", (axis) => {
  expect(() => new Flatten(axis)).toThrow("Flatten: an axis");
  expect(() => new Flatten(0, axis)).toThrow("Flatten: an axis");
});
