// Each expression is compiled and run, and must give the same shape or the same message both ways.
import * as nn from "shapewise/nn";
import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "../support/agreement.js";
import { compile, ruleMessage } from "../support/compile.js";

const ids = 'zeros([2, 5], { dtype: "int64" })';
const attend = (options: string) => `new nn.MultiheadAttention(8, 2).forward(zeros([2, 3, 8]), ${options})`;
const convolutional = (width: number) =>
  `new nn.Sequential(new nn.Conv2d(1, 8, 3, { padding: 1 }), new nn.ReLU(), new nn.MaxPool2d(2), new nn.Flatten(), new nn.Linear(${width}, 10)).forward(zeros([5, 1, 8, 8]))`;
const floats = (shape: string) => `Tensor<[${shape}], "float32">`;

/** How the compiler words a mistake in one option. */
const OPTION_MESSAGE = /^Type '.+' is not assignable to type '"(.+)"'\.$/;

const CASES = {
  "new nn.Linear(4, 3).forward(zeros([2, 5, 4]))": floats("2, 5, 3"),
  "new nn.Linear(4, 3).forward(zeros([4, 2]))": "Linear: the input must be [..., 4]; got [4, 2]",
  "new nn.Linear(4, 3).forward(zeros([]))": "Linear: the input must be [..., 4]; got []",
  'new nn.Linear(4, 3).forward(zeros([4], { dtype: "float64" }))': "Linear: needs float32; got float64",
  [`new nn.Embedding(9, 4).forward(${ids})`]: floats("2, 5, 4"),
  "new nn.Embedding(9, 4).forward(zeros([2]))":
    "Embedding: the index must have an integer dtype; got float32. Convert it with to('int64')",
  "new nn.LayerNorm([3, 4]).forward(zeros([2, 3, 4]))": floats("2, 3, 4"),
  "new nn.LayerNorm(4).forward(zeros([4, 3]))": "LayerNorm: the input must be [..., 4]; got [4, 3]",
  "new nn.BatchNorm2d(3).forward(zeros([2, 3, 4, 4]))": floats("2, 3, 4, 4"),
  "new nn.BatchNorm2d(3).forward(zeros([2, 4, 4, 3]))":
    "BatchNorm2d: the input must be [batch, 3, height, width]; got [2, 4, 4, 3]",
  "new nn.BatchNorm2d(3).forward(zeros([2, 3, 4]))":
    "BatchNorm2d: the input must be [batch, 3, height, width]; got [2, 3, 4]",
  'new nn.Conv1d(4, 6, 4, { padding: "same", groups: 2 }).forward(zeros([4, 9]))': floats("6, 9"),
  "new nn.Conv2d(3, 4, [5, 3], { stride: [2, 1], dilation: 2 }).forward(zeros([2, 3, 16, 16]))":
    floats("2, 4, 4, 12"),
  "new nn.Conv2d(3, 4, 3).forward(zeros([2, 1, 8, 8]))":
    "Conv2d: expected 3 channels, but the input has 1: [2, 1, 8, 8] with weight [4, 3, 3, 3]",
  "new nn.MaxPool2d(3, { stride: 2, ceilMode: true }).forward(zeros([1, 8, 8]))": floats("1, 4, 4"),
  "new nn.AvgPool2d(3).forward(zeros([1, 2, 2]))":
    "AvgPool2d: the window is larger than the padded input (3 and 2): [1, 2, 2]",
  "new nn.Conv3d(1, 2, 3).forward(zeros([1, 3, 4, 5]))": floats("2, 1, 2, 3"),
  "new nn.ConvTranspose1d(4, 6, 3, { groups: 2, stride: 2 }).forward(zeros([4, 5]))": floats("6, 11"),
  "new nn.ConvTranspose2d(4, 6, 3).forward(zeros([6, 5, 5]))":
    "ConvTranspose2d: expected 4 channels, but the input has 6: [6, 5, 5] with weight [4, 6, 3, 3]",
  'new nn.MaxPool1d(2).forward(zeros([2, 5], { dtype: "int8" }))': 'Tensor<[2, 2], "int8">',
  "new nn.AdaptiveAvgPool2d([1, 2]).forward(zeros([2, 3, 4, 5]))": floats("2, 3, 1, 2"),
  "new nn.Upsample({ scaleFactor: 2 }).forward(zeros([2, 3, 4]))": floats("2, 3, 8"),
  'new nn.Upsample({ size: 2, mode: "linear" }).forward(zeros([2, 3]))':
    "Upsample: the input must be [batch, channels, length]; got [2, 3]",
  "new nn.PixelShuffle(2).forward(zeros([6, 1, 1]))":
    "PixelShuffle: 2 squared does not divide 6 channels: [6, 1, 1]",
  "new nn.GLU().forward(zeros([4, 6]))": floats("4, 3"),
  "new nn.GLU(0).forward(zeros([3, 6]))": "GLU: cannot halve the odd size 3 in [3, 6]",
  "new nn.GroupNorm(2, 4).forward(zeros([1, 6, 2]))":
    "GroupNorm: the input must be [batch, 4, ...]; got [1, 6, 2]",
  "new nn.InstanceNorm1d(4).forward(zeros([4, 3]))": floats("4, 3"),
  "new nn.InstanceNorm2d(4).forward(zeros([1, 4, 3]))":
    "InstanceNorm2d: the input must be [batch?, 4, height, width]; got [1, 4, 3]",
  "new nn.InstanceNorm3d(2).forward(zeros([2, 3, 3]))":
    "InstanceNorm3d: the input must be [batch?, 2, depth, height, width]; got [2, 3, 3]",
  "new nn.MSELoss().forward(zeros([2, 3]), zeros([2, 3]))": floats(""),
  'new nn.HuberLoss({ reduction: "none" }).forward(zeros([2, 3]), zeros([2, 3]))': floats("2, 3"),
  "new nn.L1Loss().forward(zeros([2, 1]), zeros([2]))":
    "l1Loss: prediction and target must have equal shapes: [2, 1] and [2]",
  'new nn.NLLLoss({ weight: zeros([4]) }).forward(zeros([2, 3]), zeros([2], { dtype: "int64" }))':
    "nllLoss: the weight must be [3]; got [4]",
  "new nn.BCEWithLogitsLoss({ posWeight: zeros([4]) }).forward(zeros([2, 3]), zeros([2, 3]))":
    "binaryCrossEntropyWithLogits: cannot broadcast [4] to [2, 3], whose shape is fixed",
  "new nn.RMSNorm(4).forward(zeros([4, 3]))": "RMSNorm: the input must be [..., 4]; got [4, 3]",
  'new nn.RMSNorm(4, { dtype: "float64" }).forward(zeros([4]))': "RMSNorm: needs float64; got float32",
  'new nn.Sequential(new nn.EmbeddingBag(9, 4), new nn.ReLU6()).forward(zeros([2, 5], { dtype: "int64" }))':
    floats("2, 4"),
  'new nn.EmbeddingBag(9, 4).forward(zeros([5], { dtype: "int64" }), { offsets: zeros([3], { dtype: "int32" }) })':
    floats("3, 4"),
  'new nn.EmbeddingBag(9, 4).forward(zeros([5], { dtype: "int64" }))':
    "EmbeddingBag: the indices must be [bags, length], or [length] with offsets; got [5]",
  "new nn.DenseBlock(4, 3, 2, (seen) => new nn.Linear(seen, 3)).forward(zeros([5, 4]))": floats("5, 10"),
  "new nn.DenseBlock(4, 3, 2, (seen) => new nn.Linear(seen, 3)).forward(zeros([5, 6]))":
    "DenseBlock: the input must be [batch, 4, ...]; got [5, 6]",
  "new nn.DenseBlock(4, 3, 2, (seen) => new nn.Conv1d(seen, 3, 3)).forward(zeros([5, 4, 8]))":
    "DenseBlock: each layer must give [5, 3, 8]; got [5, 3, 6]",
  "new nn.Flatten(0, 1).forward(zeros([2, 3, 4]))": floats("6, 4"),
  "new nn.Flatten().forward(zeros([4]))": "flatten: axis 1 is out of range (-1 to 0) for [4]",
  'new nn.Tanh().forward(zeros([4], { dtype: "float64" }))': 'Tensor<[4], "float64">',
  [`new nn.Dropout().forward(${ids})`]: "Dropout: needs a float dtype; got int64. Convert with to(dtype)",
  [`nn.parameter(${ids})`]: "parameter: needs a float dtype; got int64. Convert with to(dtype)",

  "new nn.MultiheadAttention(8, 3)": "MultiheadAttention: a width of 8 does not divide into 3 heads",
  "new nn.MultiheadAttention(8, 2).forward(zeros([8]))":
    "MultiheadAttention: the input must be [..., length, 8]; got [8]",
  "new nn.MultiheadAttention(8, 2).forward(zeros([8, 3]))":
    "MultiheadAttention: the input must be [..., 8]; got [8, 3]",
  [attend("{ context: zeros([2, 5, 8]), attnMask: zeros([3, 5]), keyPaddingMask: zeros([2, 5]) }")]:
    floats("2, 3, 8"),
  [attend("{ context: zeros([1, 5, 8]) }")]: "MultiheadAttention: context must be [2, ?, 8]; got [1, 5, 8]",
  [attend("{ attnMask: zeros([2, 3]) }")]: "MultiheadAttention: attnMask must be [3, 3]; got [2, 3]",
  [attend('{ keyPaddingMask: zeros([2, 3], { dtype: "int32" }) }')]:
    "MultiheadAttention: keyPaddingMask must be bool or float32; got int32",

  'new nn.Linear(4, 3, { dtype: "float64" }).forward(zeros([4], { dtype: "float64" }))':
    'Tensor<[3], "float64">',
  'new nn.Conv1d(4, 3, 1, { dtype: "float64" }).forward(zeros([4, 2]))': "Conv1d: needs float64; got float32",
  "new nn.BatchNorm1d(3).forward(zeros([2, 3, 5]))": floats("2, 3, 5"),
  "new nn.BatchNorm1d(3).forward(zeros([3, 2]))":
    "BatchNorm1d: the input must be [batch, 3, length?]; got [3, 2]",
  "new nn.Softmax(2).forward(zeros([3, 2]))": "Softmax: axis 2 is out of range (-2 to 1) for [3, 2]",
  "new nn.LSTM(4, 3, { bidirectional: true }).forward(zeros([2, 5, 4])).output": floats("2, 5, 6"),
  "new nn.LSTM(4, 3, { bidirectional: true, numLayers: 3 }).forward(zeros([5, 4])).cell": floats("6, 3"),
  "new nn.GRU(4, 3).forward(zeros([2, 5, 3]))": "GRU: the input must be [..., 4]; got [2, 5, 3]",
  "new nn.GRU(4, 3).forward(zeros([4]))": "GRU: the input must be [batch?, length, 4]; got [4]",
  "new nn.RNN(4, 3).forward(zeros([2, 0, 4]))": "RNN: a sequence needs at least 1 step; got [2, 0, 4]",
  "new nn.RNN(4, 3).forward(zeros([2, 5, 4]), zeros([2, 1, 3]))":
    "RNN: hidden must be [1, 2, 3]; got [2, 1, 3]",
  "new nn.GRUCell(4, 3).forward(zeros([2, 4]), zeros([2, 3]))": floats("2, 3"),
  "new nn.LSTMCell(4, 3).forward(zeros([2, 5, 4]))": "LSTMCell: the input must be [batch?, 4]; got [2, 5, 4]",
  "new nn.TransformerEncoderLayer(8, 3)":
    "TransformerEncoderLayer: a width of 8 does not divide into 3 heads",
  "new nn.TransformerEncoderLayer(8, 2).forward(zeros([2, 3, 8]), { srcKeyPaddingMask: zeros([3, 2]) })":
    "TransformerEncoderLayer: srcKeyPaddingMask must be [2, 3]; got [3, 2]",
  "new nn.TransformerDecoderLayer(8, 2).forward(zeros([2, 3, 8]), zeros([2, 5, 8]))": floats("2, 3, 8"),
  "new nn.TransformerDecoderLayer(8, 2).forward(zeros([2, 3, 8]), zeros([2, 5, 8]), { memoryMask: zeros([5, 3]) })":
    "TransformerDecoderLayer: memoryMask must be [3, 5]; got [5, 3]",
  "nn.init.eye_(zeros([2, 3]))": floats("2, 3"),
  "nn.init.eye_(zeros([2]))": "eye_: the weight must be [rows, columns]; got [2]",
  "nn.init.xavierNormal_(zeros([2]))": "xavierNormal_: needs at least 2 axes; got [2]",
  [`nn.init.truncNormal_(${ids})`]: "truncNormal_: needs a float dtype; got int64. Convert with to(dtype)",

  [convolutional(128)]: floats("5, 10"),
  [convolutional(64)]: "Sequential: layer 4 does not fit: Linear: the input must be [..., 64]; got [5, 128]",
  [`new nn.Sequential(new nn.Embedding(9, 4), new nn.Embedding(9, 4)).forward(${ids})`]:
    "Sequential: layer 1 does not fit: Embedding: the index must have an integer dtype; got float32. Convert it with to('int64')",
  "new nn.Sequential(new nn.ReLU(), new nn.Sequential(new nn.Linear(3, 2), new nn.ReLU())).forward(zeros([4]))":
    "Sequential: layer 1 does not fit: Sequential: layer 0 does not fit: Linear: the input must be [..., 3]; got [4]",
  [`new nn.Sequential(${"new nn.Linear(4, 4), new nn.ReLU(), ".repeat(40)}).forward(zeros([2, 4]))`]:
    floats("2, 4"),
};

test("layers give the same shapes and messages at compile time and at run time", async () => {
  vi.stubGlobal("nn", nn);
  onTestFinished(() => void vi.unstubAllGlobals());
  const expressions = Object.keys(CASES);
  const lines = expressions.map((expression, index) => `const result${index} = ${expression};`);
  const { errors, types } = compile(
    ['import { zeros } from "shapewise"; import * as nn from "shapewise/nn";', ...lines].join("\n"),
  );
  const ran = await run(expressions);

  Object.entries(CASES).forEach(([expression, text], index) => {
    const messages = errors
      .filter(({ line }) => line === index + 2)
      .map(({ message }) => ruleMessage(message) ?? OPTION_MESSAGE.exec(message)?.[1] ?? message);
    const compiled = messages.length > 0 ? { messages } : { type: types[`result${index}`] };
    const wanted = text.startsWith("Tensor<") ? { type: text } : { messages: [text] };
    expect.soft({ compiled, ran: ran[index] }, expression).toEqual({ compiled: wanted, ran: wanted });
  });
});

test("a mistake is one short error, and the layers after it add none", () => {
  const { errors } = compile(`
    import type { Tensor } from "shapewise";
    import { Linear, ReLU, Sequential } from "shapewise/nn";
    export function mistaken<B extends number>(x: Tensor<[B, 5]>): Tensor<[B, 2]> {
      const hidden = new Sequential(new ReLU(), new Linear(4, 3)).forward(x);
      return new Sequential(new Linear(3, 2)).forward(new Linear(3, 3).forward(hidden));
    }`);
  expect(errors.map(({ at, message }) => [at, ruleMessage(message)])).toEqual([
    ["x", "Sequential: layer 1 does not fit: Linear: the input must be [..., 4]; got [${B}, 5]"],
  ]);
});
