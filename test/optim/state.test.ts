import { FormatError, tensor, type Tensor, zeros } from "shapewise";
import { encodeSafetensors, loadSafetensors } from "shapewise/io";
import { Adam, AdamW, type Optimizer, SGD } from "shapewise/optim";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";

const start = (): Tensor[] => [tensor([1, -2]).requiresGrad_(), tensor([[3]]).requiresGrad_()];

function descend(optimizer: Optimizer, weights: Tensor[], steps: number) {
  for (let step = 0; step < steps; step++) {
    optimizer.zeroGrad();
    for (const weight of weights) weight.square().sum().backward();
    optimizer.step();
  }
}

const plain = (optimizer: Optimizer) =>
  Object.entries(optimizer.stateDict()).map(([name, values]) => [name, values.toArray()]);

const KINDS = [
  { Kind: SGD, options: { lr: 0.1, momentum: 0.9, dampening: 0.5 } },
  { Kind: Adam, options: { lr: 0.1, betas: [0.8, 0.5], amsgrad: true } },
  { Kind: AdamW, options: { lr: 0.1, weightDecay: 0.2 } },
] as { Kind: new (weights: Tensor[], options?: object) => Optimizer; options: object }[];

/** Takes `steps`, and returns the weights at that point, the state, and the weights three steps later. */
function interrupted({ Kind, options }: (typeof KINDS)[number], steps: number) {
  const weights = start();
  const optimizer = new Kind(weights, options);
  descend(optimizer, weights, steps);
  const paused = weights.map((weight) => weight.detach().clone().requiresGrad_());
  const state = optimizer.stateDict();
  descend(optimizer, weights, 3);
  return { paused, state, finished: weights };
}

test.each(KINDS.flatMap((kind) => [0, 2].map((steps) => ({ ...kind, steps }))))(
  "$Kind.name resumes exactly after $steps steps, with its settings",
  async (kind) => {
    const { paused, state, finished } = interrupted(kind, kind.steps);
    const resumed = new kind.Kind(paused);
    resumed.loadStateDict(await loadSafetensors(encodeSafetensors(state)));
    descend(resumed, paused, 3);
    expect(paused.map((weight) => weight.toArray())).toEqual(finished.map((weight) => weight.toArray()));
  },
);

// These files stand for those that users keep. Never rewrite them: a new version gets new files beside them.
test.each(KINDS)("$Kind.name resumes from a stored file of version 1", async (kind) => {
  const { paused, finished } = interrupted(kind, 2);
  const resumed = new kind.Kind(paused);
  resumed.loadStateDict(
    await loadSafetensors(new URL(`fixtures/${kind.Kind.name}-1.safetensors`, import.meta.url)),
  );
  descend(resumed, paused, 3);
  paused.forEach((weight, index) => assertClose(weight, finished[index]));
});

test("loading copies the state, and drops what the optimizer had", () => {
  const weights = start();
  const optimizer = new Adam(weights);
  const [fresh, before] = [optimizer.stateDict(), plain(optimizer)];
  descend(optimizer, weights, 1);
  const state = optimizer.stateDict();
  const average = state["state.0.exp_avg"].toArray();
  optimizer.loadStateDict(state);
  descend(optimizer, weights, 1);
  expect(state["state.0.exp_avg"].toArray()).toEqual(average);
  optimizer.loadStateDict(fresh);
  expect(plain(optimizer)).toEqual(before);
});

test("state of another kind or a later version is refused by name", () => {
  const optimizer = new Adam(start());
  expect(() => optimizer.loadStateDict(new AdamW(start()).stateDict())).toThrow(
    new FormatError('loadStateDict: this is not the stateDict() of Adam: it has "AdamW.version"'),
  );
  expect(() => optimizer.loadStateDict({ weight: zeros([1]) })).toThrow('it has no "Adam.version"');
  expect(() => optimizer.loadStateDict({ ...optimizer.stateDict(), "Adam.version": tensor(2n) })).toThrow(
    "this state has version 2, and only version 1 is known",
  );
});

test("every problem is listed, and nothing changes", () => {
  const { "state.1.exp_avg_sq": _, ...state } = interrupted(KINDS[1], 2).state;
  const optimizer = new Adam(start());
  const before = plain(optimizer);
  const bad = {
    ...state,
    "param_groups.0.size": tensor(3n),
    "param_groups.0.eps": tensor(-1),
    "state.0.step": tensor(-1n),
    "state.0.exp_avg": zeros([3]),
    "state.2.step": tensor(2n),
  };
  expect(() => optimizer.loadStateDict(bad)).toThrow(
    [
      "loadStateDict: the state does not fit, so nothing was changed",
      '"param_groups.0.size" is 3, but the group has 2 parameters',
      '"param_groups.0" is refused by Adam: eps must be a number, 0 or more; got -1',
      '"state.0.step" must be a whole number, 0 or more; got -1',
      '"state.0.exp_avg" must be [2]; got [3]',
      '"state.1.exp_avg_sq" is missing',
      '"state.2.step" is not expected',
    ].join("\n  "),
  );
  expect(plain(optimizer)).toEqual(before);
});
