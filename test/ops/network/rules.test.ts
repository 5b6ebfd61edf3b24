import { expect, it } from "vitest";
import { expectAgreement, judge } from "../../support/agreement.js";

const floats = (shape: string) => `Tensor<${shape}, "float32">`;
const ids = (shape: string) => `zeros(${shape}, { dtype: "int64" })`;
const doubles = (shape: string) => `zeros(${shape}, { dtype: "float64" })`;
const attend = (...shapes: string[]) =>
  `scaledDotProductAttention(${shapes.map((shape) => (shape.startsWith("[") ? `zeros(${shape})` : shape)).join(", ")})`;

it("agrees on layers, attention and losses", async () => {
  await expectAgreement({
    "linear(zeros([2, 4, 3]), zeros([5, 3]), zeros([5]))": floats("[2, 4, 5]"),
    "linear(zeros([3]), zeros([5, 3]))": floats("[5]"),
    "linear(zeros([2, 4]), zeros([5, 3]))": "linear: the input must be [..., 3]; got [2, 4]",
    "linear(zeros([]), zeros([5, 3]))": "linear: the input must be [..., 3]; got []",
    "linear(zeros([2, 3]), zeros([3]))": "linear: the weight must be [out, in]; got [3]",
    "linear(zeros([2, 3]), zeros([5, 3]), zeros([1]))": "linear: the bias must be [5]; got [1]",
    [`linear(zeros([2, 3]), ${doubles("[5, 3]")})`]:
      "linear: the weight is float64, but the input is float32. Convert with to(dtype)",
    [`gelu(${ids("[2]")})`]: "gelu: needs a float dtype; got int64. Convert with to(dtype)",
    [`silu(${doubles("[2]")})`]: 'Tensor<[2], "float64">',

    [`embedding(${ids("[2, 4]")}, ${doubles("[9, 3]")})`]: 'Tensor<[2, 4, 3], "float64">',
    [`embedding(${ids("[]")}, zeros([9, 3]))`]: floats("[3]"),
    [`embedding(${ids("[2]")}, zeros([9]))`]: "embedding: the weight must be [count, width]; got [9]",
    "embedding(zeros([2]), zeros([9, 3]))":
      "embedding: the index must have an integer dtype; got float32. Convert it with to('int64')",

    "layerNorm(zeros([2, 3, 4]), [3, 4], { weight: ones([3, 4]) })": floats("[2, 3, 4]"),
    "layerNorm(zeros([2, 3, 4]), [2, 4])": "layerNorm: the input must be [..., 2, 4]; got [2, 3, 4]",
    "layerNorm(zeros([4]), [3, 4])": "layerNorm: the input must be [..., 3, 4]; got [4]",
    "layerNorm(zeros([4]), [])": "layerNorm: the normalized shape needs at least one size",
    "layerNorm(zeros([2, 4]), [4], { bias: ones([1, 4]) })": "layerNorm: the bias must be [4]; got [1, 4]",
    "batchNorm(zeros([2, 3, 4]), undefined, undefined, { training: true })": floats("[2, 3, 4]"),
    "batchNorm(zeros([2, 3]), zeros([3]), ones([2]))": "batchNorm: the running variance must be [3]; got [2]",
    "batchNorm(zeros([3]), zeros([3]), ones([3]))":
      "batchNorm: the input must be [batch, channels, ...]; got [3]",

    [attend("[2, 1, 5, 4]", "[3, 6, 4]", "[6, 7]")]: floats("[2, 3, 5, 7]"),
    [attend("[5, 4]", "[6, 3]", "[6, 7]")]:
      "scaledDotProductAttention: query and key widths differ (4 and 3): [5, 4], [6, 3], [6, 7]",
    [attend("[5, 4]", "[6, 4]", "[5, 7]")]:
      "scaledDotProductAttention: key and value lengths differ (6 and 5): [5, 4], [6, 4], [5, 7]",
    [attend("[2, 5, 4]", "[6, 4]", "[3, 6, 7]")]:
      "scaledDotProductAttention: batch sizes differ (2 and 3): [2, 5, 4], [6, 4], [3, 6, 7]",
    [attend("[4]", "[6, 4]", "[6, 7]")]:
      "scaledDotProductAttention: query, key and value need at least 2 axes: [4], [6, 4], [6, 7]",
    [attend("[5, 4]", "[6, 4]", "[6, 7]", "{ mask: zeros([6]).eq(0) }")]: floats("[5, 7]"),
    [attend("[5, 4]", "[6, 4]", "[6, 7]", "{ mask: zeros([6, 5]) }")]:
      "scaledDotProductAttention: cannot broadcast [6, 5] to [5, 6], whose shape is fixed",
    [attend("[5, 4]", "[6, 4]", "[6, 7]", `{ mask: ${ids("[5, 6]")} }`)]:
      "scaledDotProductAttention: the mask is int64, but the input is float32. Convert with to(dtype)",

    [`mseLoss(zeros([4, 1]), ${doubles("[4, 1]")})`]: 'Tensor<[], "float64">',
    'mseLoss(zeros([4, 1]), zeros([4, 1]), { reduction: "none" })': floats("[4, 1]"),
    "mseLoss(zeros([4, 1]), zeros([4]))":
      "mseLoss: prediction and target must have equal shapes: [4, 1] and [4]",
    "binaryCrossEntropyWithLogits(zeros([4, 2]), zeros([4, 2]), { posWeight: ones([4]) })":
      "binaryCrossEntropyWithLogits: cannot broadcast [4] to [4, 2], whose shape is fixed",
    [`crossEntropy(zeros([4, 10, 3]), ${ids("[4, 3]")}, { reduction: "none" })`]: floats("[4, 3]"),
    [`crossEntropy(zeros([10]), ${ids("[]")}, { reduction: "none" })`]: floats("[]"),
    "crossEntropy(zeros([4, 10]), zeros([4, 10]))": floats("[]"),
    [`crossEntropy(zeros([4, 3, 10]), ${ids("[4, 3]")})`]:
      "crossEntropy: logits [4, 3, 10] need class indices of shape [4, 10]; got [4, 3]. The classes are on axis 1",
    "crossEntropy(zeros([4, 10]), zeros([4]))":
      "crossEntropy: a float target holds probabilities, and must be [4, 10] like the logits; got [4]. Convert class indices with to('int64')",
    [`crossEntropy(zeros([]), ${ids("[]")})`]:
      "crossEntropy: the logits must be [batch?, classes, ...]; got []",
    [`crossEntropy(zeros([4, 10]), ${ids("[4]")}, { weight: ones([4]) })`]:
      "crossEntropy: the weight must be [10]; got [4]",
  });
}, 120_000);

it("agrees on convolution and pooling", async () => {
  const conv = (weight: string, options = "{}") =>
    `conv2d(zeros([2, 4, 9, 8]), zeros(${weight}), ${options})`;
  await expectAgreement({
    "conv2d(zeros([4, 9, 8]), zeros([6, 4, 3, 2]))": floats("[6, 7, 7]"),
    "conv1d(zeros([4, 9]), zeros([6, 4, 3]), { stride: [2] })": floats("[6, 4]"),
    [conv("[6, 2, 3, 3]", "{ stride: [2, 3], padding: [0, 2], dilation: [2, 1], groups: 2 }")]:
      floats("[2, 6, 3, 4]"),
    [conv("[6, 4, 2, 4]", '{ padding: "same", dilation: 3 }')]: floats("[2, 6, 9, 8]"),
    [conv("[6, 4, 2, 4]", '{ padding: "valid", stride: undefined }')]: floats("[2, 6, 8, 5]"),
    [conv("[6, 4, 3, 3]", '{ padding: "same", stride: [1, 2] }')]:
      "conv2d: padding 'same' needs a stride of 1",
    [conv("[6, 4, 3, 3]", "{ groups: 2 }")]:
      "conv2d: expected 8 channels, but the input has 4: [2, 4, 9, 8] with weight [6, 4, 3, 3]",
    [conv("[6, 1, 3, 3]", "{ groups: 4 }")]: "conv2d: 4 groups do not divide 6 output channels",
    [conv("[6, 4, 3, 6]", "{ padding: 1, dilation: 2 }")]:
      "conv2d: the window is larger than the padded input (11 and 10): [2, 4, 9, 8]",
    [conv("[6, 4, 3, 3]", "{ stride: 0 }")]: "conv2d: stride must be a whole number, 1 or more; got 0",
    [conv("[6, 4, 3, 3]", "{ padding: [0, -1] }")]:
      "conv2d: padding must be a whole number, 0 or more; got -1",
    [conv("[6, 4, 3, 3]", "{ dilation: 1.5 }")]:
      "conv2d: dilation must be a whole number, 1 or more; got 1.5",
    [conv("[6, 4, 3, 0]")]: "conv2d: the kernel size must be a whole number, 1 or more; got 0",
    [conv("[6, 4, 3, 3]", "{ bias: zeros([4]) }")]: "conv2d: the bias must be [6]; got [4]",
    [conv("[6, 4, 3]")]: "conv2d: the weight must be [out, in, height, width]; got [6, 4, 3]",
    "conv2d(zeros([9, 8]), zeros([6, 4, 3, 3]))":
      "conv2d: the input must be [batch?, channels, height, width]; got [9, 8]",
    "conv1d(zeros([2, 4, 9, 8]), zeros([6, 4, 3]))":
      "conv1d: the input must be [batch?, channels, length]; got [2, 4, 9, 8]",

    "maxPool2d(zeros([2, 4, 9, 8]), 2)": floats("[2, 4, 4, 4]"),
    "avgPool2d(zeros([4, 9, 8]), [3, 2])": floats("[4, 3, 4]"),
    "maxPool2d(zeros([4, 9, 8]), 2, { ceilMode: true })": floats("[4, 5, 4]"),
    "maxPool2d(zeros([4, 5, 6]), 2, { padding: 1, ceilMode: true })": floats("[4, 3, 4]"),
    "maxPool2d(zeros([4, 9, 8]), 3, { padding: 2 })":
      "maxPool2d: padding 2 is more than half of kernel size 3",
    "avgPool2d(zeros([4, 9, 8]), 9)":
      "avgPool2d: the window is larger than the padded input (9 and 8): [4, 9, 8]",
    "maxPool2d(zeros([4, 9, 8]), 0)": "maxPool2d: the kernel size must be a whole number, 1 or more; got 0",
    "maxPool2d(zeros([9, 8]), 2)":
      "maxPool2d: the input must be [batch?, channels, height, width]; got [9, 8]",
  });
}, 120_000);

it("counts windows alike over a grid of settings", async () => {
  const expressions: string[] = [];
  for (const kernel of [1, 2, 3])
    for (const stride of [1, 2, 3])
      for (const padding of [0, 1])
        for (const dilation of [1, 2]) {
          const settings = `stride: ${stride}, padding: ${padding}, dilation: ${dilation}`;
          expressions.push(
            `conv2d(zeros([1, 3, 10]), zeros([2, 1, ${kernel}, ${kernel}]), { ${settings} })`,
            `maxPool2d(zeros([1, 4, 9]), ${kernel}, { ${settings}, ceilMode: true })`,
          );
        }
  for (const { expression, compiled, ran } of await judge(expressions)) {
    expect.soft(compiled, expression).toEqual(ran);
  }
}, 120_000);
