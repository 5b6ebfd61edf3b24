import fs from "node:fs";
import { cat, crossEntropy, manualSeed, randint, randn, scope } from "shapewise";
import { readCsv } from "shapewise/data";
import { BatchNorm2d, Conv2d, Dropout, Flatten, Linear, MaxPool2d, ReLU, Sequential } from "shapewise/nn";
import { Adam, SGD } from "shapewise/optim";
import { requestGpu } from "shapewise/webgpu";
import { expect, test } from "vitest";
import { buildSeeded, runSeeded } from "../models/case.js";
import { assertNear } from "./near.js";
import { sharedGpu } from "./support.js";

const gpu = await sharedGpu();
const onCpu = async (compute) => scope(compute);

const table = await readCsv(new URL("../../examples/data/digits.csv", import.meta.url));
const pixels: any = table
  .toTensor(table.columns.filter((column) => column !== "digit"))
  .slice(":1500")
  .div(16);
const digits: any = table.toTensor("digit", { dtype: "int64" }).slice(":1500");

function trainingStep(model, optimizer, inputs, labels) {
  optimizer.zeroGrad();
  const loss = crossEntropy(model.forward(inputs), labels);
  loss.backward();
  optimizer.step();
  return loss;
}

const convolutional = (...extra) =>
  new (Sequential as any)(
    new Conv2d(1, 8, 3, { padding: 1 }),
    ...extra,
    new ReLU(),
    new MaxPool2d(2),
    new Flatten(),
    new Linear(128, 10),
  );

test.each([
  [
    "fully connected",
    100,
    pixels,
    () => new Sequential(new Linear(64, 32), new ReLU(), new Linear(32, 10)),
    (weights) => new Adam(weights, { lr: 0.01 }),
  ],
  [
    "convolutional",
    20,
    pixels.unflatten(1, [1, 8, 8]),
    convolutional,
    (weights) => new SGD(weights, { lr: 0.1, momentum: 0.9 }),
  ],
])("the %s digits network trains to the CPU's losses", async (_, steps, images, build, optimizerOf) => {
  const lossesBy = async (run) => {
    manualSeed(0);
    const model = build();
    const optimizer = optimizerOf(model.parameters());
    const losses: number[] = [];
    while (losses.length < steps)
      losses.push((await run(() => trainingStep(model, optimizer, images, digits))).item());
    return losses;
  };
  const [expected, actual] = [await lossesBy(onCpu), await lossesBy(gpu.run)];
  expect(expected.at(-1)).toBeLessThan(expected[0] * 0.7);
  expect(actual).toEqual(expected.map((loss) => expect.closeTo(loss, 3)));
});

test("memory is flat over training and inference, though nothing is disposed", async () => {
  const own = await requestGpu();
  const model = convolutional(new BatchNorm2d(8, { momentum: null }), new Dropout(0.1));
  const optimizer = new Adam(model.parameters());
  const [kept, totals]: [unknown[], number[]] = [[], []];
  for (let step = 0; step < 40; step++) {
    const [images, labels] = [randn([32, 1, 8, 8]), randint(10, [32])];
    // Held, so that the garbage collector cannot help.
    kept.push(images, labels, await own.run(() => trainingStep(model, optimizer, images, labels)));
    kept.push(await own.run(() => model.forward(images)));
    totals.push(own.usage().bytes + own.usage().pooledBytes);
  }
  expect(Math.max(...totals.slice(10))).toBeLessThanOrEqual(Math.max(...totals.slice(0, 10)));
  expect(own.usage().submissions).toBe(80);
  own.dispose();
});

const models = fs
  .readdirSync(new URL("../models/cases", import.meta.url))
  .map((file) => file.replace(".ts", ""));

test.each(models)("%s runs and trains as on the CPU, in one submission", async (name) => {
  const { default: example } = await import(`../models/cases/${name}.ts`);
  const trainAndRun = (model) => () => {
    const { output, loss } = runSeeded(example, model);
    loss.backward();
    new SGD(model.parameters(), { lr: 0.01 }).step();
    return [output, loss, runSeeded(example, model.eval()).output];
  };
  const [reference, model] = [buildSeeded(example), buildSeeded(example)];
  const expected = trainAndRun(reference)();
  const { submissions } = gpu.usage();
  const actual = await gpu.run(trainAndRun(model));
  expect(gpu.usage().submissions).toBe(submissions + 1);
  expected.forEach((wanted, index) => assertNear(actual[index], wanted, 2e-4));

  expect(model.parameters().filter(({ location }) => location === "cpu")).toEqual([]);
  await gpu.read(model);
  const gradients = (trained) => trained.parameters().map(({ grad }) => grad.flatten());
  assertNear(cat(gradients(model)), cat(gradients(reference)), 2e-4);
});
