import { expect, it } from "vitest";
import { expectAgreement } from "../../support/agreement.js";
import * as sw from "shapewise";

const floats = (shape: string) => `Tensor<${shape}, "float32">`;
const ids = (shape: string) => `zeros(${shape}, { dtype: "int64" })`;
const grouped = (...shapes: string[]) =>
  `scaledDotProductAttention(${shapes.map((shape) => `zeros(${shape})`).join(", ")}, { enableGqa: true })`;

it("agrees on resizing, grouping and bags", async () => {
  await expectAgreement({
    "convTranspose1d(zeros([4, 5]), zeros([4, 3, 2]), { groups: 2, bias: zeros([6]) })": floats("[6, 6]"),
    "convTranspose1d(zeros([4, 5]), zeros([4, 3, 2]), { groups: 3 })":
      "convTranspose1d: 3 groups do not divide 4 input channels",
    "convTranspose1d(zeros([4, 5]), zeros([4, 3, 2]), { bias: zeros([4]) })":
      "convTranspose1d: the bias must be [3]; got [4]",
    "convTranspose1d(zeros([4, 5]), zeros([4, 3, 2]), { stride: 2, outputPadding: 2 })":
      "convTranspose1d: outputPadding 2 must be below the stride or the dilation",
    "convTranspose1d(zeros([4, 1]), zeros([4, 3, 2]), { padding: 1 })":
      "convTranspose1d: the padding leaves nothing of the result: [4, 1]",
    "convTranspose1d(zeros([4, 0]), zeros([4, 3, 2]))":
      "convTranspose1d: the input has an empty spatial axis: [4, 0]",
    "convTranspose2d(zeros([4, 5, 5]), zeros([4, 3, 2]))":
      "convTranspose2d: the weight must be [in, out, height, width]; got [4, 3, 2]",
    "conv3d(zeros([2, 5, 5]), zeros([1, 2, 1, 1, 1]))":
      "conv3d: the input must be [batch?, channels, depth, height, width]; got [2, 5, 5]",

    [`maxPool1d(${ids("[2, 7]")}, 2)`]: 'Tensor<[2, 3], "int64">',
    "maxPool1d(zeros([2, 7]).eq(0), 2)": "maxPool1d: needs a numeric dtype; got bool. Convert with to(dtype)",
    [`avgPool1d(${ids("[2, 7]")}, 2)`]: "avgPool1d: needs a float dtype; got int64. Convert with to(dtype)",
    "adaptiveAvgPool2d(zeros([2, 3, 3]), [0, 2])": floats("[2, 0, 2]"),
    "adaptiveAvgPool2d(zeros([3, 3]), 1)":
      "adaptiveAvgPool2d: the input must be [batch?, channels, height, width]; got [3, 3]",
    "adaptiveMaxPool2d(zeros([2, 0, 3]), 1)":
      "adaptiveMaxPool2d: the input has an empty spatial axis: [2, 0, 3]",
    "adaptiveAvgPool1d(zeros([2, 3]), 1.5)":
      "adaptiveAvgPool1d: the output size must be a whole number, 0 or more; got 1.5",

    "interpolate(zeros([1, 2, 5, 16]), { scaleFactor: [1.5, 0.1875] })": floats("[1, 2, 7, 3]"),
    "interpolate(zeros([1, 2, 5]), {})": "interpolate: give either size or scaleFactor",
    "interpolate(zeros([1, 2, 5]), { size: 2, scaleFactor: 2 })":
      "interpolate: give either size or scaleFactor",
    "interpolate(zeros([1, 2, 5]), { size: [2, 2] })":
      "interpolate: size must be a number or [length]; got [2, 2]",
    "interpolate(zeros([1, 2, 5]), { size: 0 })":
      "interpolate: size must be a whole number, 1 or more; got 0",
    "interpolate(zeros([1, 2, 5]), { scaleFactor: -1 })":
      "interpolate: scaleFactor must be a number above 0; got -1",
    "interpolate(zeros([1, 2, 1]), { scaleFactor: 0.5 })":
      "interpolate: scaleFactor leaves nothing of [1, 2, 1]",
    "interpolate(zeros([2, 5]), { size: 2 })":
      "interpolate: the input must be [batch, channels, 1 to 3 spatial axes]; got [2, 5]",
    'interpolate(zeros([3, 5, 5]), { size: 2, mode: "bilinear" })':
      "interpolate: the input must be [batch, channels, height, width]; got [3, 5, 5]",
    [`interpolate(${ids("[1, 2, 5]")}, { size: 2, mode: "linear" })`]:
      "interpolate: needs a float dtype; got int64. Convert with to(dtype)",
    "pixelShuffle(zeros([6, 2, 2]), 2)": "pixelShuffle: 2 squared does not divide 6 channels: [6, 2, 2]",
    "pixelShuffle(zeros([4, 2]), 2)":
      "pixelShuffle: the input must be [..., channels, height, width]; got [4, 2]",
    "gridSample(zeros([2, 3, 4, 4]), zeros([2, 5, 5, 3]))":
      "gridSample: the grid must be [2, height, width, 2]; got [2, 5, 5, 3]",
    "gridSample(zeros([3, 4, 4]), zeros([5, 5, 2]))":
      "gridSample: the input must be [batch, channels, depth?, height, width]; got [3, 4, 4]",

    "glu(zeros([2, 5]))": "glu: cannot halve the odd size 5 in [2, 5]",
    "glu(zeros([]))": "glu: needs at least 1 axis; got []",
    "groupNorm(zeros([2, 6]), 4)": "groupNorm: 4 groups do not divide 6 channels",
    "instanceNorm(zeros([2, 6, 1]))":
      "instanceNorm: needs more than one value for each channel of an example; got [2, 6, 1]",
    "instanceNorm(zeros([2, 6, 2]), { runningVar: ones([2]) })":
      "instanceNorm: the running variance must be [6]; got [2]",
    "rmsNorm(zeros([2, 6]), [5])": "rmsNorm: the input must be [..., 5]; got [2, 6]",
    "normalize(zeros([6]))": "normalize: axis 1 is out of range (-1 to 0) for [6]",
    "nllLoss(zeros([2, 6]), zeros([2]))":
      "nllLoss: the index must have an integer dtype; got float32. Convert it with to('int64')",

    [grouped("[2, 6, 5, 4]", "[3, 7, 4]", "[3, 7, 8]")]: floats("[2, 6, 5, 8]"),
    [grouped("[6, 5, 4]", "[4, 7, 4]", "[4, 7, 8]")]:
      "scaledDotProductAttention: 4 key heads do not divide 6 query heads: [6, 5, 4], [4, 7, 4], [4, 7, 8]",
    [grouped("[6, 5, 4]", "[3, 7, 4]", "[2, 7, 8]")]:
      "scaledDotProductAttention: key and value heads differ (3 and 2): [6, 5, 4], [3, 7, 4], [2, 7, 8]",
    [grouped("[5, 4]", "[7, 4]", "[7, 8]")]:
      "scaledDotProductAttention: with enableGqa, query, key and value need an axis of heads: [5, 4], [7, 4], [7, 8]",

    [`embeddingBag(${ids("[2, 0]")}, zeros([9, 3]))`]: floats("[2, 3]"),
    [`embeddingBag(${ids("[5]")}, zeros([9, 3]), { offsets: ${ids("[0]")} })`]: floats("[0, 3]"),
    [`embeddingBag(${ids("[5]")}, zeros([9, 3]), { offsets: ${ids("[3]")}, includeLastOffset: true })`]:
      floats("[2, 3]"),
    [`embeddingBag(${ids("[5]")}, zeros([9, 3]))`]:
      "embeddingBag: the indices must be [bags, length], or [length] with offsets; got [5]",
    [`embeddingBag(${ids("[5]")}, zeros([9, 3]), { offsets: ${ids("[1, 2]")} })`]:
      "embeddingBag: the offsets must be [bags]; got [1, 2]",
  });
});

it("refuses values and settings that no type shows", () => {
  const [x, table] = [sw.zeros([1, 2, 3]), sw.zeros([9, 3])];
  expect(() => sw.hardtanh(x, { minVal: 2 })).toThrow("hardtanh: minVal 2 is above maxVal 1");
  expect(() => sw.huberLoss(x, x, { delta: 0 })).toThrow("delta must be above 0");
  expect(() => sw.binaryCrossEntropy(x.add(2), x)).toThrow(
    "got 2. For logits, use binaryCrossEntropyWithLogits",
  );
  expect(() => sw.binaryCrossEntropy(x, x.sub(1))).toThrow("a target must be from 0 to 1; got -1");
  expect(() => sw.interpolate(x, { size: 2, alignCorners: true })).toThrow(
    "alignCorners needs a linear or cubic mode",
  );
  expect(() => sw.interpolate(x, { size: 2, antialias: true })).toThrow(
    'interpolate: antialias needs the mode "bilinear" or "bicubic"; got "nearest"',
  );
  expect(() => sw.interpolate(x, { scaleFactor: 1e12 })).toThrow(sw.ShapeError);
  const ids = sw.tensor([1n, 2n, 3n]);
  expect(() => sw.embeddingBag(ids, table, { offsets: sw.tensor([0n, 2n, 1n]) })).toThrow("the one before");
  expect(() => sw.embeddingBag(ids.unsqueeze(0), table, { perSampleWeights: sw.ones([1, 3]) })).toThrow(
    'needs the mode "sum"',
  );
});

it("instanceNorm moves the running statistics toward the mean of the examples' own", () => {
  const [runningMean, runningVar] = [sw.zeros([1]), sw.ones([1])];
  sw.instanceNorm(sw.tensor([[[0, 2]], [[1, 5]]]), { runningMean, runningVar, momentum: 0.5 });
  expect([runningMean.item(), runningVar.item()]).toEqual([1, 3]);
});
