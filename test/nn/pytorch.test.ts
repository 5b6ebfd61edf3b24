// Each layer against what PyTorch did from the same seed: see fixtures/generate.py.
import { readFileSync } from "node:fs";
import { type AnyTensor, manualSeed, noGrad, randint, randn, tensor } from "shapewise";
import * as nn from "shapewise/nn";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";

type Plain = { shape: number[]; values: number[] };
type Case = [build: () => any, options?: () => object];

const padding = () =>
  tensor([
    [false, false, false],
    [false, true, false],
  ]);

const CASES: Record<string, Case> = {
  linear: [() => new nn.Linear(5, 4)],
  "linear without bias": [() => new nn.Linear(3, 2, { bias: false })],
  embedding: [() => new nn.Embedding(6, 3, { paddingIdx: 1 })],
  "layer norm": [() => new nn.LayerNorm(4)],
  "layer norm over two axes": [() => new nn.LayerNorm([3, 2], { eps: 0.1, bias: false })],
  "batch norm": [() => new nn.BatchNorm2d(2, { momentum: 0.3 })],
  conv1d: [() => new nn.Conv1d(2, 3, 3, { stride: 2, padding: 1 })],
  conv2d: [() => new nn.Conv2d(4, 2, [2, 3], { dilation: [2, 1], groups: 2, bias: false })],
  pools: [() => new nn.Sequential(new nn.MaxPool2d(2, { stride: 1 }), new nn.AvgPool2d(2, { padding: 1 }))],
  activations: [
    () =>
      new nn.Sequential(
        new nn.GELU(),
        new nn.Tanh(),
        new nn.SiLU(),
        new nn.GELU({ approximate: "tanh" }),
        new nn.ReLU(),
        new nn.Sigmoid(),
      ),
  ],
  nested: [
    () =>
      new nn.Sequential(
        new nn.Sequential(new nn.Conv2d(1, 2, 3, { padding: 1 }), new nn.BatchNorm2d(2)),
        new nn.Flatten(),
        new nn.Dropout(0.25),
        new nn.Linear(18, 2),
      ),
  ],
  attention: [() => new nn.MultiheadAttention(4, 2)],
  "causal attention": [() => new nn.MultiheadAttention(4, 2, { bias: false }), () => ({ isCausal: true })],
  "attention with dropout": [() => new nn.MultiheadAttention(4, 2, { dropout: 0.3 })],
  "causal attention with padding": [
    () => new nn.MultiheadAttention(4, 2),
    () => ({ isCausal: true, keyPaddingMask: padding() }),
  ],
  "cross attention": [
    () => new nn.MultiheadAttention(4, 2),
    () => ({ context: randn([2, 3, 4]), attnMask: randn([2, 3]), keyPaddingMask: randn([2, 3]) }),
  ],
};

const records = readFileSync(new URL("fixtures/layers.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function expectClose(actual: AnyTensor, { shape, values }: Plain, tolerance: number) {
  expect(actual.shape).toEqual(shape);
  assertClose(actual.reshape([-1]), values, { atol: tolerance, rtol: tolerance });
}

/** The names must come in PyTorch's order too, since optimizers know parameters by position. */
function expectNamed(actual: [string, AnyTensor][], expected: [string, Plain][], tolerance: number) {
  expect(actual.map(([name]) => name)).toEqual(expected.map(([name]) => name));
  actual.forEach(([, values], index) => expectClose(values, expected[index][1], tolerance));
}

test("every case has a record", () => {
  expect(records.map(({ name }) => name)).toEqual(Object.keys(CASES));
});

test.each(records)("$name", ({ name, input, initial, output, grads, buffers, evaluated }) => {
  const [build, options] = CASES[name];
  manualSeed(0);
  const layer = build();
  expectNamed(Object.entries(layer.stateDict()), initial, name === "embedding" ? 1e-6 : 0);

  noGrad(() => layer.parameters().forEach((weight) => weight.uniform_(-1, 1)));
  const x = input.ids ? randint(input.ids, input.shape) : randn(input.shape).requiresGrad_();
  const result = layer.forward(x, options?.());
  expectClose(result, output, 1e-5);

  result.backward(randn(result.shape));
  expectNamed(
    layer.namedParameters().map(([path, weight]) => [path, weight.grad]),
    grads,
    2e-5,
  );
  expectNamed(layer.namedBuffers(), buffers, 1e-6);
  expectClose(layer.eval().forward(x, options?.()), evaluated, 1e-5);
});
