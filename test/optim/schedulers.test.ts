// The schedulers against PyTorch's: see fixtures/schedules.py.
import { readFileSync } from "node:fs";
import { ones, tensor } from "shapewise";
import { encodeSafetensors, loadSafetensors } from "shapewise/io";
import * as optim from "shapewise/optim";
import { describe, expect, test } from "vitest";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const runs = String(fixture("schedules.jsonl"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const classes: any = { ...optim };

const newOptimizer = (kind = "Adam") =>
  new classes[kind]([0.1, 0.01].map((lr) => ({ params: [ones([1]).requiresGrad_()], lr })));

function build(optimizer, [name, values, options]) {
  if (name === "LambdaLR") values = [(step) => 1 / (step + 2)];
  if (name === "SequentialLR") values = [values[0].map((each) => build(optimizer, each)), values[1]];
  return new classes[name](optimizer, ...values, ...(Object.keys(options).length > 0 ? [options] : []));
}

describe.each(runs.map((run) => [JSON.stringify(run.case), run]))(
  "%s",
  (_, { case: recipes, metrics, settings }) => {
    function follow(optimizer, schedulers, from, to) {
      for (let step = from; step < to; step++) {
        const found = optimizer.paramGroups.flatMap(({ lr, betas }) => [lr, betas[0]]);
        expect(found, `step ${step}`).toEqual(settings[step].map((value) => expect.closeTo(value, 14)));
        for (const each of schedulers)
          each.step(...(each instanceof optim.ReduceLROnPlateau ? [metrics[step]] : []));
      }
    }

    test("gives PyTorch's rates", () => {
      const optimizer = newOptimizer();
      follow(
        optimizer,
        recipes.map((recipe) => build(optimizer, recipe)),
        0,
        metrics.length,
      );
    });

    test.each([2, 3, 7])("resumes after %i steps, even when built on the loaded optimizer", async (steps) => {
      const first = newOptimizer();
      const before = recipes.map((recipe) => build(first, recipe));
      follow(first, before, 0, steps);
      const second = newOptimizer();
      second.loadStateDict(first.stateDict());
      const after = recipes.map((recipe) => build(second, recipe));
      for (const [index, each] of after.entries()) {
        each.loadStateDict(await loadSafetensors(encodeSafetensors(before[index].stateDict())));
      }
      expect(after[0].lastEpoch).toBe(steps);
      follow(second, after, steps, metrics.length);
    });
  },
);

test("version 1 of the state still loads", () => {
  const doubles = (values) => tensor(values, { dtype: "float64" });
  const optimizer = newOptimizer();
  const lambda = new optim.LambdaLR(optimizer, (step) => step);
  lambda.loadStateDict({
    "LambdaLR.version": tensor(1n),
    last_epoch: doubles(2),
    base_lrs: doubles([5, 7]),
    lrs: doubles([10, 14]),
  });
  lambda.step();
  expect(lambda.getLastLr()).toEqual([15, 21]);
  const plateau = new optim.ReduceLROnPlateau(optimizer, { patience: 3, factor: 0.5 });
  const counts = { last_epoch: doubles(9), num_bad_epochs: doubles(3), cooldown_counter: doubles(0) };
  plateau.loadStateDict({
    "ReduceLROnPlateau.version": tensor(1n),
    ...counts,
    best: doubles(-1),
    lrs: doubles([4, 2]),
  });
  plateau.step(tensor([0]));
  expect(plateau.getLastLr()).toEqual([2, 1]);
});

test("state that does not fit is refused, and nothing changes", () => {
  const scheduler = new optim.StepLR(newOptimizer(), 1);
  const state = scheduler.stateDict();
  scheduler.step();
  const load = (changes) => () => scheduler.loadStateDict({ ...state, ...changes });
  expect(load({ "StepLR.version": tensor(2n) })).toThrow("Upgrade shapewise");
  expect(load({ lrs: tensor([1]), last_epoch: tensor(0.5) })).toThrow(
    /"last_epoch" cannot be 0.5\n.*"lrs" must be \[2\]/,
  );
  expect(() => new optim.ExponentialLR(newOptimizer(), 1).loadStateDict(state)).toThrow(
    'it has "StepLR.version"',
  );
  expect([scheduler.lastEpoch, scheduler.optimizer.lr]).toEqual([1, expect.closeTo(0.01, 15)]);
});

test.each([
  [(optimizer) => new optim.StepLR(optimizer, 0), "StepLR: stepSize must be a whole number, 1 or more"],
  [(optimizer) => new optim.StepLR(optimizer, 2, 0.5), "StepLR: options are an object"],
  [(optimizer) => new optim.StepLR(optimizer.paramGroups, 2), "StepLR: expected an optimizer"],
  [(optimizer) => new optim.StepLR(optimizer, 2).step(0.3), "StepLR: step takes no arguments"],
  [(optimizer) => new optim.LinearLR(optimizer, { startFactor: 0 }), "startFactor must be above 0"],
  [
    (optimizer) => new optim.LambdaLR(optimizer, [() => 2, () => NaN]),
    "the factor for step 0 must be a number",
  ],
  [(optimizer) => new optim.OneCycleLR(optimizer, 1), "give totalSteps, or epochs and stepsPerEpoch"],
  [
    (optimizer) => new optim.OneCycleLR(optimizer, [1], { totalSteps: 9 }),
    "maxLr lists 1, but the optimizer has 2 groups",
  ],
  [(optimizer) => new optim.OneCycleLR(optimizer, 1, { totalSteps: 9 }), "has no momentum"],
  [
    (optimizer) => new optim.SequentialLR(optimizer, [new optim.StepLR(newOptimizer(), 1)], []),
    "belongs to another optimizer",
  ],
  [
    (optimizer) => new optim.SequentialLR(optimizer, [new optim.ReduceLROnPlateau(optimizer)], []),
    "item 0 is not a scheduler",
  ],
  [
    (optimizer) => new optim.SequentialLR(optimizer, [new optim.StepLR(optimizer, 1)], [3]),
    "one milestone fewer",
  ],
  [(optimizer) => new optim.ReduceLROnPlateau(optimizer).step(), "expected a tensor or a number"],
])("refuses %s, and leaves the rates alone", (action, message) => {
  const optimizer = newOptimizer("Adagrad");
  expect(() => action(optimizer)).toThrow(message);
  expect(optimizer.paramGroups.map(({ lr }) => lr)).toEqual([0.1, 0.01]);
});

test("OneCycleLR cycles the momentum of SGD, and refuses a step past its end", () => {
  const scheduler = new optim.OneCycleLR(newOptimizer("SGD"), 1, { totalSteps: 4, pctStart: 0.5 });
  scheduler.step();
  expect(scheduler.optimizer.paramGroups[1]).toMatchObject({ lr: 1, momentum: 0.85 });
  for (let step = 0; step < 3; step++) scheduler.step();
  expect(() => scheduler.step()).toThrow("step 5 is past the end of a cycle of 4");
});
