import { arange, manualSeed, memoryUsage, noGrad, ones, rand, randn, tensor, zeros } from "shapewise";
import { BatchNorm2d, Embedding, Linear, Module, parameter, Sequential, skipInit } from "shapewise/nn";
import { SGD } from "shapewise/optim";
import { expect, it } from "vitest";

class Tied extends Module {
  tokens = new Embedding(100, 40, { paddingIdx: 0 });
  head = new Linear(40, 100);
  scale = parameter(randn([100]).mul(0.02).add(1));
  offsets = arange(100).mul(2);

  constructor() {
    super();
    this.head.weight = this.tokens.weight;
  }

  forward(ids: any) {
    return this.head.forward(this.tokens.forward(ids)).mul(this.scale).add(this.offsets);
  }
}

const ids = tensor([3, 99], { dtype: "int64" });
const mapState = (model: Module, change) =>
  Object.fromEntries(Object.entries(model.stateDict()).map(([name, values]) => [name, change(values)]));

it("skipInit draws nothing and holds nothing, whatever the size", () => {
  manualSeed(0);
  const next = rand([]).item();
  manualSeed(0);
  const layers = skipInit(() => Array.from({ length: 3 }, () => new Linear(40_000, 40_000)));
  expect(layers.every(({ weight }: any) => weight.storage.isUntouched)).toBe(true);
  expect([rand([]).item(), memoryUsage().poolBytes < 2 ** 28]).toEqual([next, true]);
});

it("a model from skipInit refuses to run until it is loaded, and then is as any other", () => {
  const [trained, model] = [new Tied(), skipInit(() => new Tied())];
  expect(String(model.scale)).toContain("<not loaded>");
  expect(() => model.forward(ids)).toThrow("made inside skipInit, and has no values. Load it first");
  expect(() => model.scale.sum()).toThrow("has no values");
  expect(() => trained.loadStateDict(model.stateDict())).toThrow('"scale" was made inside skipInit');
  model.loadStateDict(trained.stateDict());
  expect(model.forward(ids).toArray()).toEqual(trained.forward(ids).toArray());
  expect([model.head.weight === model.tokens.weight, model.scale.requiresGrad]).toEqual([true, true]);
  noGrad(() => trained.scale.zero_());
  expect(model.scale.sum().item()).toBeGreaterThan(90);
});

it("a weight from skipInit may be overwritten whole, but not in part", () => {
  const { weight } = skipInit(() => new Linear(20, 10));
  expect(() => noGrad(() => weight.select(0, 0).fill_(1))).toThrow("has no values");
  expect(
    noGrad(() => weight.fill_(1))
      .sum()
      .item(),
  ).toBe(200);
});

it("zeros are still zeros, whatever the memory last held", () => {
  ones([1000]).dispose();
  const made = skipInit(() => [zeros([1000]).add(1), zeros([1000])]);
  ones([1000]).dispose();
  expect(made.map((values) => values.sum().item())).toEqual([1000, 0]);
});

it("kernels run again after a build that throws", () => {
  expect(() => skipInit(() => new Linear(-1, 2))).toThrow();
  expect(rand([]).item()).toBeLessThan(1);
});

it("parameters take compact tensors and freeze, until ordinary values are loaded", () => {
  const [plain, model] = [new Tied(), skipInit(() => new Tied())];
  const optimizer = new SGD(model.parameters(), { lr: 1 });
  const state = mapState(plain, (values) => (values.ndim === 2 ? values.compact("int8") : values));
  model.loadStateDict(state);
  for (const values of Object.values(state)) values.dispose();
  expect(mapState(model, ({ encoding }) => encoding)).toEqual({
    scale: undefined,
    "tokens.weight": "int8",
    "head.weight": "int8",
    "head.bias": undefined,
  });
  const before = model.scale.toArray();
  model.forward(ids).sum().backward();
  optimizer.step();
  expect([model.head.weight.requiresGrad, model.head.weight.grad]).toEqual([false, undefined]);
  expect(model.scale.toArray()).not.toEqual(before);

  model.loadStateDict(plain.stateDict());
  expect([model.head.weight.encoding, model.head.weight.requiresGrad]).toEqual([undefined, true]);
});

it("a layer takes a compact parameter, which an optimizer refuses to change", () => {
  const layer = new Linear(2, 1, { bias: false });
  layer.weight = parameter(tensor([[1], [2]]).compact("bfloat16").T);
  expect([layer.weight.encoding, layer.forward(ones([2])).item()]).toEqual(["bfloat16", 3]);
  layer.weight.requiresGrad_();
  layer.forward(ones([2])).backward();
  expect(() => new SGD(layer.parameters(), { lr: 1 }).step()).toThrow("step: cannot write into a compact");
});

it("large tied entries are compared to their last element", () => {
  const model = skipInit(
    () => new Sequential(new Embedding(1025, 1024), new Linear(1024, 1025, { bias: false })),
  );
  const [[, first], [, second]]: any = model.namedModules().slice(1);
  second.weight = first.weight;
  const values = ones([1025, 1024]);
  const state = { "0.weight": values.compact("bfloat16"), "1.weight": values };
  model.loadStateDict(state);
  values.slice(-1, -1).zero_();
  expect(() => model.loadStateDict(state)).toThrow('"1.weight" differs from "0.weight"');
});

it("buffers stay writable", () => {
  const layer = new BatchNorm2d(3);
  layer.loadStateDict(mapState(layer, (values) => (values.ndim === 1 ? values.compact("float16") : values)));
  layer.forward(ones([2, 3, 2, 2]));
  expect(layer.stateDict().running_mean.toArray()).toEqual(Array(3).fill(Math.fround(0.1)));
});

it("assign shares memory where the dtype is right", () => {
  const layer = new Linear(2, 1);
  const state = { weight: ones([2, 1]).T, bias: ones([1], { dtype: "float64" }) };
  layer.loadStateDict(state, { assign: true });
  layer.forward(ones([2])).backward();
  new SGD(layer.parameters(), { lr: 1 }).step();
  expect([state.weight.toArray(), state.bias.toArray(), layer.bias.toArray()]).toEqual([[[0, 0]], [1], [0]]);
});

it("a compact load that does not fit lists every problem, and changes nothing", () => {
  const model = new Tied();
  const before = model.forward(ids).toArray();
  const { scale, ...state } = mapState(new Tied(), (values) => values.compact("bfloat16"));
  expect(() => model.loadStateDict({ ...state, "head.bias": scale.narrow(0, 0, 3), extra: scale })).toThrow(
    /"head.bias" must be \[100\]; got \[3\]\n.*"scale" is missing\n.*"extra" is not expected/,
  );
  expect([model.forward(ids).toArray(), model.tokens.weight.encoding]).toEqual([before, undefined]);
});
