import {
  DTypeError,
  FormatError,
  manualSeed,
  ones,
  randn,
  scope,
  ShapeError,
  tensor,
  zeros,
} from "shapewise";
import { encodeSafetensors, loadSafetensors } from "shapewise/io";
import { BatchNorm2d, buffer, Dropout, Embedding, Linear, Module, parameter, Sequential } from "shapewise/nn";
import { describe, expect, test } from "vitest";

class Model extends Module {
  blocks = [new Linear(2, 2, { bias: false }), new Linear(2, 2, { bias: false })];
  calls = buffer(zeros([], { dtype: "int64" }));
  gain = parameter(randn([2]));
  constant = ones([2]);
  heads = { left: new Linear(2, 1), labels: ["a", "b"] };
  extras = new Map([["drop", new Dropout()]]);
}

class Tied extends Module {
  tokens = new Embedding(3, 2);
  head = new Linear(2, 3, { bias: false });

  constructor() {
    super();
    this.head.weight = this.tokens.weight;
  }
}

const valuesOf = (module: Module) =>
  Object.entries(module.stateDict()).map(([name, values]) => [name, values.toArray()]);

describe("finding state", () => {
  test("lists a module's own parameters, then its buffers, then its children's, and no unmarked tensor", () => {
    const model = new Model();
    const inside = ["blocks.0.weight", "blocks.1.weight", "heads.left.weight", "heads.left.bias"];
    expect(Object.keys(model.stateDict())).toEqual(["gain", "calls", ...inside]);
    expect(model.namedParameters().map(([name]) => name)).toEqual(["gain", ...inside]);
    expect(model.parameters().every((weight) => weight.requiresGrad)).toBe(true);
    expect(Object.values(model.stateDict()).some((values) => values.requiresGrad)).toBe(false);
  });

  test("counts a tied weight once, and adds up its gradients", () => {
    const model = new Tied();
    expect(model.namedParameters().map(([name]) => name)).toEqual(["tokens.weight"]);
    expect(Object.keys(model.stateDict())).toEqual(["tokens.weight", "head.weight"]);
    model.loadStateDict({ "head.weight": ones([3, 2]) });
    model.head
      .forward(model.tokens.forward(tensor([0n])))
      .sum()
      .backward();
    expect(model.tokens.weight.grad?.flatten().toArray()).toEqual([4, 4, 1, 1, 1, 1]);
    model.zeroGrad();
    expect(model.tokens.weight.grad).toBeUndefined();
  });

  test("copes with a layer used twice and with a field that points back to the model", () => {
    const shared = new Linear(2, 2);
    const model = new Sequential(shared, shared);
    Object.assign(shared, { owner: model });
    expect(model.parameters()).toHaveLength(2);
    expect(Object.keys(model.stateDict())).toEqual(["0.weight", "0.bias", "1.weight", "1.bias"]);
  });

  test("refuses two tensors with one name", () => {
    const model = Object.assign(new Model(), { "blocks.0": new Linear(2, 2) });
    expect(() => model.stateDict()).toThrow('two tensors are named "blocks.0.weight"');
  });

  test("train and eval reach every module", () => {
    const model = new Model().eval();
    expect(model.namedModules().map(([, module]) => module.training)).toEqual(Array(5).fill(false));
    expect(model.train().extras.get("drop")?.training).toBe(true);
  });
});

describe("parameter and buffer", () => {
  test("give a new leaf, and leave their argument alone", () => {
    const source = ones([2]).requiresGrad_();
    const weight = parameter(source.mul(2));
    weight.sum().backward();
    expect([weight.grad?.toArray(), source.grad]).toEqual([[1, 1], undefined]);
    expect(parameter(weight)).toBe(weight);
    expect(buffer(source).requiresGrad).toBe(false);
    expect(() => parameter(tensor([1n]) as any)).toThrow(DTypeError);
  });

  test("give an expanded view memory of its own", () => {
    const model = Object.assign(new Module(), { gain: parameter(ones([1]).expand([2])) });
    model.loadStateDict({ gain: tensor([3, 4]) });
    expect(model.gain.toArray()).toEqual([3, 4]);
  });

  test("survive the scope that made them, and so do their gradients", () => {
    let model!: Sequential<[BatchNorm2d<1>]>;
    scope(() => {
      model = new Sequential(new BatchNorm2d(1));
      model
        .forward(ones([2, 1, 1, 1]))
        .sum()
        .backward();
    });
    const [{ bias, running_mean, num_batches_tracked }] = model.layers;
    expect([bias.grad?.item(), running_mean.item(), num_batches_tracked.item()]).toEqual([
      2,
      Math.fround(0.1),
      1,
    ]);
  });
});

describe("loadStateDict", () => {
  test("restores what safetensors stored, in place", async () => {
    manualSeed(0);
    const [saved, model] = [new Model(), new Model()];
    saved.calls.add_(7);
    const { gain } = model;
    expect(valuesOf(model)).not.toEqual(valuesOf(saved));
    const report = model.loadStateDict(await loadSafetensors(encodeSafetensors(saved.stateDict())));
    expect(report).toEqual({ missing: [], unexpected: [] });
    expect(valuesOf(model)).toEqual(valuesOf(saved));
    expect(model.gain).toBe(gain);
  });

  test("lists every problem and changes nothing", () => {
    const model = new Model();
    const before = valuesOf(model);
    const { gain: _, ...state } = new Model().stateDict();
    state.calls.dispose();
    const bad = {
      ...state,
      "blocks.1.weight": zeros([2, 3]),
      "heads.left.bias": [1] as any,
      extra: zeros([1]),
    };
    expect(() => model.loadStateDict(bad)).toThrow(
      new ShapeError(
        [
          "loadStateDict: the state does not fit, so nothing was changed",
          '"calls" was freed by dispose() or by the end of its scope',
          '"blocks.1.weight" must be [2, 2]; got [2, 3]',
          '"heads.left.bias" must be a tensor; got an array',
          '"gain" is missing',
          '"extra" is not expected',
        ].join("\n  "),
      ),
    );
    expect(valuesOf(model)).toEqual(before);
    expect(() => model.loadStateDict({})).toThrow(FormatError);
    expect(() => model.loadStateDict(Promise.resolve({}) as any)).toThrow("got a promise. Await it");
  });

  test("without strict, reports what it passed over, but still refuses a wrong shape", () => {
    const layer = new Linear(1, 1);
    const state = { bias: tensor([5], { dtype: "float64" }), other: zeros([1]) };
    expect(layer.loadStateDict(state, { strict: false })).toEqual({
      missing: ["weight"],
      unexpected: ["other"],
    });
    expect(layer.bias?.toArray()).toEqual([5]);
    expect(() => layer.loadStateDict({ bias: zeros([2]) }, { strict: false })).toThrow(ShapeError);
  });

  test("refuses different values for tied weights", () => {
    const model = new Tied();
    model.loadStateDict(new Tied().stateDict());
    expect(() =>
      model.loadStateDict({ "tokens.weight": zeros([3, 2]), "head.weight": ones([3, 2]) }),
    ).toThrow('"head.weight" differs from "tokens.weight", but the module ties them');
  });

  test("can swap the module's own tensors", () => {
    const model = new Sequential(new Linear(2, 2, { bias: false }), new Linear(2, 2, { bias: false }));
    const [first, second] = model.parameters();
    const swapped = [second.toArray(), first.toArray()];
    model.loadStateDict({ "0.weight": second, "1.weight": first });
    expect([first.toArray(), second.toArray()]).toEqual(swapped);
  });

  test("spoils a graph that needs the old weights, rather than its gradients", () => {
    const layer = new Linear(2, 2);
    const loss = layer.forward(ones([2]).requiresGrad_()).sum();
    layer.loadStateDict(new Linear(2, 2).stateDict());
    expect(() => loss.backward()).toThrow("changed in place");
  });
});
