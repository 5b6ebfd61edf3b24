// Each layer against what PyTorch did from the same seed: see fixtures/generate.py.
import { readFileSync } from "node:fs";
import { type AnyTensor, cat, isTensor, manualSeed, noGrad, randint, randn, tensor } from "shapewise";
import * as nn from "shapewise/nn";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";

type Plain = { shape: number[]; values: number[] };
type Case = [build: () => any, ...others: (() => object)[]];

const padding = () =>
  tensor([
    [false, false, false],
    [false, true, false],
  ]);

function started(fill, options?) {
  const layer = new nn.Conv1d(3, 4, 2);
  fill(layer.weight, options);
  return layer;
}

const float64 = { dtype: "float64" } as const;
const small = { dimFeedforward: 6, dropout: 0 };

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
  "attention with a mask for each head": [
    () => new nn.MultiheadAttention(4, 2),
    () => ({ attnMask: randn([4, 3, 3]) }),
  ],
  "batch norm of vectors": [() => new nn.BatchNorm1d(3)],
  "batch norm of sequences": [() => new nn.BatchNorm1d(2, { momentum: null })],
  softmaxes: [() => new nn.Sequential(new nn.Softmax(0), new nn.Identity(), new nn.LogSoftmax(-1))],
  rnn: [() => new nn.RNN(3, 2, { nonlinearity: "relu", bias: false })],
  gru: [() => new nn.GRU(3, 2, { numLayers: 2, dropout: 0.3 })],
  lstm: [() => new nn.LSTM(3, 2, { numLayers: 2, bidirectional: true })],
  "lstm in float64": [() => new nn.LSTM(2, 2, float64)],
  "rnn cell": [() => new nn.RNNCell(3, 2)],
  "gru cell": [() => new nn.GRUCell(3, 2)],
  "lstm cell": [() => new nn.LSTMCell(3, 2)],
  encoder: [() => new nn.TransformerEncoderLayer(4, 2, small)],
  decoder: [
    () => new nn.TransformerDecoderLayer(4, 2, { ...small, activation: "gelu", normFirst: true }),
    () => randn([2, 3, 4]),
    () => ({ tgtIsCausal: true, memoryKeyPaddingMask: padding() }),
  ],
  float64: [
    () =>
      new nn.Sequential(
        new nn.Conv1d(2, 3, 2, float64),
        new nn.BatchNorm1d(3, float64),
        new nn.LayerNorm(4, float64),
        new nn.TransformerEncoderLayer(4, 2, { ...small, ...float64 }),
      ),
  ],
  conv3d: [() => new nn.Conv3d(2, 2, [1, 2, 2], { padding: 1, groups: 2 })],
  "transposed conv1d": [() => new nn.ConvTranspose1d(4, 6, 3, { stride: 2, outputPadding: 1, groups: 2 })],
  "transposed conv2d": [() => new nn.ConvTranspose2d(2, 1, [4, 3], { stride: 2, padding: 1 })],
  "pools of signals": [
    () =>
      new nn.Sequential(
        new nn.MaxPool1d(2),
        new nn.AvgPool1d(2, { stride: 1 }),
        new nn.AdaptiveAvgPool1d(3),
        new nn.GLU(0),
      ),
  ],
  resizing: [
    () =>
      new nn.Sequential(
        new nn.PixelShuffle(2),
        new nn.Upsample({ scaleFactor: 1.5, mode: "bilinear" }),
        new nn.AdaptiveMaxPool2d(4),
        new nn.AdaptiveAvgPool2d([3, 2]),
        new nn.GLU(),
      ),
  ],
  rectifiers: [
    () =>
      new nn.Sequential(
        new nn.LeakyReLU({ negativeSlope: 0.5 }),
        new nn.ELU({ alpha: 2 }),
        new nn.SELU(),
        new nn.Hardswish(),
        new nn.Mish(),
        new nn.Softplus({ beta: 2 }),
      ),
  ],
  "saturating rectifiers": [
    () => new nn.Sequential(new nn.Hardtanh({ maxVal: 0.5 }), new nn.ReLU6(), new nn.Hardsigmoid()),
  ],
  "group norm": [() => new nn.GroupNorm(2, 4, { eps: 0.1 })],
  "rms norm": [() => new nn.RMSNorm([2, 3])],
  "norms that learn nothing": [
    () =>
      new nn.Sequential(
        new nn.GroupNorm(2, 4, { affine: false }),
        new nn.LayerNorm(3, { elementwiseAffine: false }),
        new nn.RMSNorm([4, 3], { elementwiseAffine: false }),
      ),
  ],
  "instance norm": [() => new nn.InstanceNorm2d(2)],
  "instance norm of volumes": [() => new nn.InstanceNorm3d(2, { affine: true })],
  "instance norm with state": [
    () => new nn.InstanceNorm1d(2, { momentum: 0.3, affine: true, trackRunningStats: true }),
  ],
  "embedding bag": [() => new nn.EmbeddingBag(5, 2, { mode: "sum", paddingIdx: 1 })],
  "norms in float64": [
    () =>
      new nn.Sequential(
        new nn.ConvTranspose1d(2, 4, 2, float64),
        new nn.GroupNorm(2, 4, float64),
        new nn.InstanceNorm1d(4, { affine: true, ...float64 }),
        new nn.RMSNorm(3, float64),
      ),
  ],
  "init: kaiming uniform": [() => started(nn.init.kaimingUniform_, { a: 0.2 })],
  "init: kaiming normal": [() => started(nn.init.kaimingNormal_, { mode: "fan_out", nonlinearity: "tanh" })],
  "init: xavier uniform": [
    () => started(nn.init.xavierUniform_, { gain: nn.init.calculateGain("leaky_relu") }),
  ],
  "init: xavier normal": [() => started(nn.init.xavierNormal_)],
  "init: orthogonal": [() => started(nn.init.orthogonal_, { gain: 2 })],
  "init: truncated normal": [() => started(nn.init.truncNormal_, { mean: 0.5, std: 2, a: -1 })],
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
  const [build, ...others] = CASES[name];
  manualSeed(0);
  const layer = build();
  const forward = (x) => {
    const result = layer.forward(x, ...others.map((make) => make()));
    return isTensor(result) ? result : cat(Object.values<any>(result).map((part) => part.flatten()));
  };
  // Uniform draws in float32 are exact. The record has nine digits.
  expectNamed(Object.entries(layer.stateDict()), initial, /embedding|init|float64/.test(name) ? 1e-6 : 0);

  noGrad(() => layer.parameters().forEach((weight) => weight.uniform_(-1, 1)));
  const dtype = layer.parameters()[0]?.dtype;
  const x = input.ids ? randint(input.ids, input.shape) : randn(input.shape, { dtype }).requiresGrad_();
  const result = forward(x);
  expectClose(result, output, 1e-5);

  result.backward(randn(result.shape, { dtype }));
  expectNamed(
    layer.namedParameters().map(([path, weight]) => [path, weight.grad]),
    grads,
    2e-5,
  );
  expectNamed(layer.namedBuffers(), buffers, 1e-6);
  layer.eval();
  expectClose(forward(x), evaluated, 1e-5);
});
