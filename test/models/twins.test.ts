// Each model of examples/models against what its PyTorch twin did: see twins/record.py.
import fs from "node:fs";
import { manualSeed, rand, tensor } from "shapewise";
import { SGD } from "shapewise/optim";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";
import { buildSeeded, runSeeded } from "./case.js";

const namesIn = (folder) =>
  fs.readdirSync(new URL(folder, import.meta.url)).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
const names = namesIn("cases");

function expectClose(actual, { shape, values }) {
  expect(actual.shape).toEqual(shape);
  assertClose(actual.flatten(), values, { rtol: 1e-4, atol: 1e-4 * Math.max(...values.map(Math.abs)) });
}

test("every model has a case", () => {
  expect(names.toSorted()).toEqual(namesIn("../../examples/models").toSorted());
});

test.each(names)("%s gives its twin's output, gradients and output after a step", async (name) => {
  const { default: example } = await import(`./cases/${name}.ts`);
  const twin = JSON.parse(fs.readFileSync(new URL(`recorded/${name}.json`, import.meta.url), "utf8"));
  const model = buildSeeded(example);
  expect(Object.entries(twin.shapes)).toEqual(
    model.namedParameters().map(([path, weight]) => [path, weight.shape]),
  );

  const { output, loss } = runSeeded(example, model);
  expectClose(output, twin.output);
  expectClose(loss, twin.loss);

  loss.backward();
  manualSeed(2);
  const digests = model.parameters().map(({ grad, shape }) => grad.mul(rand(shape).sub(0.5)).sum().item());
  // Some are zero but for rounding, such as that of a bias before a norm.
  const largest = Math.max(...twin.gradients.map(Math.abs));
  assertClose(tensor(digests), twin.gradients, { rtol: 1e-3, atol: 1e-4 * largest });

  new SGD(model.parameters(), { lr: 0.01 }).step();
  expectClose(runSeeded(example, model.eval()).output, twin.trained);
});
