import fs from "node:fs";
import { ones, zeros } from "shapewise";
import * as nn from "shapewise/nn";
import { expect, test } from "vitest";

test("the manual shows what it prints", () => {
  const model = new nn.Sequential(
    new nn.Conv2d(1, 8, 3),
    new nn.ReLU(),
    new nn.Flatten(),
    new nn.Linear(288, 10),
  );
  const manual = fs.readFileSync(new URL("../../docs/training.md", import.meta.url), "utf8");
  expect(manual).toContain(`\`\`\`text\n${nn.summary(model, zeros([5, 1, 8, 8]))}\n\`\`\``);
});

test("a parameter counts once, however often it is used", () => {
  class Twice extends nn.Module {
    gain = nn.parameter(ones([3]));
    layer = new nn.Linear(2, 2);
    memory = new nn.GRU(2, 1, { bias: false });
    forward(x) {
      return this.memory.forward(this.layer.forward(this.layer.forward(x))).output;
    }
  }
  const model = new Twice();
  model.gain.requiresGrad_(false);
  expect(
    nn
      .summary(model, zeros([4, 2]))
      .split("\n")
      .filter((line) => line[0] !== "-")
      .map((line) => line.trim().split(/ {2,}/)),
  ).toEqual([
    ["Layer", "Output shape", "Parameters"],
    ["Twice", "[4, 1]", "3"],
    ["layer: Linear", "[4, 2]", "6"],
    ["layer: Linear", "[4, 2]", "(shared)"],
    ["memory: GRU", "output [4, 1], hidden [1, 1]", "9"],
    ["Total parameters: 18 (15 trainable)"],
  ]);
});

test("the model is left as it was, even if it throws", () => {
  const [norm, frozen] = [new nn.BatchNorm1d(2), new nn.Dropout().eval()];
  const model = new nn.Sequential(norm, frozen);
  nn.summary(model, ones([3, 2]));
  expect(() => nn.summary(model, ones([3, 5]))).toThrow("the input must be [batch, 2, length?]");
  expect([model.training, norm.training, frozen.training]).toEqual([true, true, false]);
  expect(norm.running_mean.toArray()).toEqual([0, 0]);
  expect(Object.hasOwn(norm, "forward")).toBe(false);
  expect(() => nn.summary({}, ones([1]))).toThrow("summary: the model must be a Module");
});
