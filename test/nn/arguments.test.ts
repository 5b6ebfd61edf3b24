import { randn } from "shapewise";
import * as typed from "shapewise/nn";
import { expect, test } from "vitest";

const nn: any = typed;

test.each<[() => unknown, string]>([
  [() => new nn.Linear(2.5, 3), "Linear: a size must be a whole number, 0 or more; got 2.5"],
  [() => new nn.Linear(2), "Linear: a size must be a whole number, 0 or more; got undefined"],
  [() => new nn.Linear(1e6, 1e6), "Linear: [1000000, 1000000] is beyond the limit"],
  [() => new nn.Linear(2, 3, false), "Linear: options are an object with bias, dtype; got false"],
  [() => new nn.Linear(2, 3, { bias: 0 }), "Linear: bias is true or false; got 0"],
  [() => new nn.Linear(2, 3).forward([1, 2]), "Linear: expected a tensor; got an array"],
  [
    () => (new nn.Linear(2, 3).weight = randn([3, 2])),
    "Linear: weight must be a parameter. Wrap the tensor in parameter(…)",
  ],
  [() => new nn.Embedding(3, 2, { paddingIdx: 3 }), "Embedding: paddingIdx 3 is out of range for 3 rows"],
  [() => new nn.Conv2d(3, 4, 3, { groups: 2 }), "Conv2d: 2 groups do not divide 3 input channels"],
  [() => new nn.Conv2d(3, 4, 0), "Conv2d: the kernel size must be a whole number, 1 or more; got 0"],
  [() => new nn.Conv1d(3, 4, 3, { strides: 2 }), 'Conv1d: unknown option "strides"'],
  [() => new nn.MaxPool2d(2, { padding: 2 }), "MaxPool2d: padding 2 is more than half of kernel size 2"],
  [() => new nn.MaxPool1d(2, { ceilMode: 1 }), "MaxPool1d: ceilMode is true or false; got 1"],
  [() => new nn.AvgPool2d(2, { countIncludePad: "no" }), "AvgPool2d: countIncludePad is true or false"],
  [() => new nn.AvgPool2d(2, { divisorOverride: 0 }), "AvgPool2d: divisorOverride must be a whole number"],
  [
    () => new nn.AdaptiveAvgPool2d([1]),
    "AdaptiveAvgPool2d: the output size must be a number or [height, width]",
  ],
  [
    () => new nn.ConvTranspose2d(4, 3, 3, { groups: 2 }),
    "ConvTranspose2d: 2 groups do not divide 3 output channels",
  ],
  [() => new nn.Upsample(), "Upsample: give either size or scaleFactor"],
  [() => new nn.Upsample({ scaleFactor: [2, 0] }), "Upsample: scaleFactor must be a number above 0; got 0"],
  [() => new nn.PixelShuffle(0), "PixelShuffle: the factor must be a whole number, 1 or more; got 0"],
  [() => new nn.GroupNorm(3, 4), "GroupNorm: 3 groups do not divide 4 channels"],
  [() => new nn.LeakyReLU(0.2), "LeakyReLU: options are an object with negativeSlope; got 0.2"],
  [() => new nn.EmbeddingBag(3, 2, { mode: "min" }), 'EmbeddingBag: mode is "mean" or "sum" or "max"'],
  [() => new nn.DenseBlock(4, 3, 2, () => 1), "DenseBlock: layer 0 must be a Module with a forward method"],
  [
    () => new nn.DenseBlock(4, 3, 2, () => new nn.Linear(4, 3)).forward(randn([1, 4])),
    "DenseBlock: layer 1 does not fit: Linear",
  ],
  [() => new nn.Dropout(1.5), "Dropout: the probability must be a number, from 0 to 1; got 1.5"],
  [() => new nn.GELU({ approximate: true }), 'GELU: approximate is "none" or "tanh"; got true'],
  [() => new nn.MultiheadAttention(8, 0), "the number of heads must be a whole number, 1 or more; got 0"],
  [() => new nn.Sequential([new nn.ReLU()]), "got an array. Spread it: new Sequential(...layers)"],
  [
    () => new nn.Sequential(new nn.ReLU(), nn.ReLU),
    "layer 1 must be a Module with a forward method; got a function",
  ],
  [() => new nn.Module().train("no"), 'train: mode is true or false; got "no"'],
])("%# is refused", (attempt, message) => {
  expect(attempt).toThrow(message);
});

test("a layer keeps its own copy of the options that decide its sizes", () => {
  const options = { stride: [1, 1] };
  const layers = [new nn.Conv2d(1, 1, 1, options), new nn.MaxPool2d(1, options)];
  options.stride[0] = 2;
  expect(new nn.Sequential(...layers).forward(randn([1, 4, 4])).shape).toEqual([1, 4, 4]);
});

test("Sequential passes on other errors untouched", () => {
  const error = new RangeError("mine");
  class Failing extends typed.Module {
    forward() {
      throw error;
    }
  }
  expect(() => new nn.Sequential(new Failing()).forward(randn([1]))).toThrow(error);
});
