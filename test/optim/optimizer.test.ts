import { crossEntropy, DisposedError, memoryUsage, ones, randint, randn, scope, tensor } from "shapewise";
import { Linear, Module, ReLU, Sequential } from "shapewise/nn";
import { Adam, clipGradNorm_, SGD } from "shapewise/optim";
import { describe, expect, test } from "vitest";

function withGradient(values: number[], gradient: number[]) {
  const weight = tensor(values).requiresGrad_();
  weight.grad = tensor(gradient);
  return weight;
}

describe("step", () => {
  test("follows a change to the learning rate or to a group", () => {
    const [first, second] = [withGradient([0], [1]), withGradient([0], [1])];
    const optimizer = new SGD([{ params: [first] }, { params: [second], lr: 2 }], { lr: 1 });
    optimizer.step();
    optimizer.lr *= 4;
    optimizer.paramGroups[1].maximize = true;
    optimizer.step();
    expect([first.item(), second.item()]).toEqual([-5, 2]);
  });

  test("starts a velocity that is switched on late from the whole gradient", () => {
    const weight = withGradient([0], [1]);
    const optimizer = new SGD([weight], { lr: 1, dampening: 0.5 });
    optimizer.step();
    optimizer.paramGroups[0].momentum = 0.9;
    optimizer.step();
    expect(weight.item()).toBe(-2);
  });

  test("updates a parameter that is a strided view", () => {
    const weight = ones([2, 3]).T.requiresGrad_();
    weight.select(0, 1).sum().backward();
    new SGD([weight], { lr: 1 }).step();
    expect(weight.flatten().toArray()).toEqual([1, 1, 0, 0, 1, 1]);
  });

  test("changes nothing if a later group or parameter is unusable", () => {
    const [first, second] = [withGradient([0], [1]), withGradient([0], [1])];
    const optimizer = new Adam([{ params: [first] }, { params: [second] }]);
    optimizer.paramGroups[1].lr = NaN;
    expect(() => optimizer.step()).toThrow("Adam: lr must be a number, 0 or more; got NaN");
    optimizer.lr = 1;
    second.dispose();
    expect(() => optimizer.step()).toThrow(DisposedError);
    expect(first.item()).toBe(0);
  });

  test("between a forward and a backward pass is an error, not a wrong gradient", () => {
    const weight = withGradient([3], [1]);
    const loss = weight.square().sum();
    new SGD([weight]).step();
    expect(() => loss.backward()).toThrow("changed in place");
  });
});

test.each<[() => unknown, string]>([
  [() => new SGD(new Module().parameters()), "SGD: there are no parameters"],
  [() => new SGD(ones([2]) as any), "SGD: expected a list of parameters; got one tensor"],
  [() => new SGD(new Module() as any), "such as model.parameters(); got an object"],
  [() => new SGD([tensor([1n])]), "SGD: needs a float dtype; got int64"],
  [() => new SGD([ones([2]).requiresGrad_().exp()]), "SGD: parameter 0 is computed from others"],
  [() => new SGD(Array(2).fill(ones([2]))), "SGD: parameter 1 is listed twice"],
  [() => new SGD([ones([2])], { nesterov: true }), "SGD: nesterov needs a momentum and no dampening"],
  [() => new SGD([ones([2])], 0.1 as any), "SGD: options are an object with lr, momentum"],
  [() => new Adam([{ params: [ones([2])], weight_decay: 1 } as any]), 'Adam: unknown option "weight_decay"'],
  [
    () => new Adam([ones([2])], { betas: [0.9, 1] }),
    "Adam: betas must be two numbers, 0 or more and less than 1; got [0.9, 1]",
  ],
  [() => (new Adam([ones([2])]).lr = -1), "Adam: lr must be a number, 0 or more; got -1"],
  [() => clipGradNorm_([], -1), "clipGradNorm_: maxNorm must be a number, 0 or more; got -1"],
])("%# is refused", (attempt, message) => {
  expect(attempt).toThrow(message);
});

describe("clipGradNorm_", () => {
  test("counts a repeated parameter once, and leaves small gradients alone", () => {
    const weight = withGradient([0, 0], [3, 4]);
    expect(clipGradNorm_([weight, weight, ones([1])], 10).item()).toBe(5);
    expect(weight.grad?.toArray()).toEqual([3, 4]);
    expect(clipGradNorm_([], 1, { normType: Infinity }).item()).toBe(0);
  });

  test("can refuse a norm that is not finite, before changing anything", () => {
    const weight = withGradient([0, 0], [1, Infinity]);
    expect(() => clipGradNorm_(weight, 1, { errorIfNonfinite: true })).toThrow(
      "the gradients' norm is Infinity",
    );
    expect(weight.grad?.toArray()).toEqual([1, Infinity]);
  });
});

describe("memory", () => {
  function trainer() {
    const model = new Sequential(new Linear(8, 1024), new ReLU(), new Linear(1024, 4));
    const optimizer = new Adam(model.parameters());
    const [x, labels] = [randn([256, 8]), randint(4, [256])];
    return () => {
      optimizer.zeroGrad();
      crossEntropy(model.forward(x), labels).backward();
      clipGradNorm_(model.parameters(), 1);
      optimizer.step();
    };
  }

  test("a step inside a scope leaves nothing behind", () => {
    const step = trainer();
    scope(step);
    const { undisposed } = memoryUsage();
    for (let count = 0; count < 3; count++) scope(step);
    expect(memoryUsage().undisposed).toBe(undisposed);
  });

  test("training with no scope runs in flat memory", () => {
    // Each step abandons 2 MB of activations, so a leak would add 600 MB.
    const step = trainer();
    for (let count = 0; count < 100; count++) step();
    const { arenaBytes } = memoryUsage();
    const resident = process.memoryUsage.rss();
    for (let count = 0; count < 300; count++) step();
    expect(memoryUsage().arenaBytes).toBeLessThanOrEqual(1.05 * arenaBytes);
    expect(process.memoryUsage.rss() - resident).toBeLessThan(250e6);
  });
});
