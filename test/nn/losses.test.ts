// The functions are checked against PyTorch elsewhere, so each layer is checked against its function.
import * as sw from "shapewise";
import * as nn from "shapewise/nn";
import { assertClose } from "shapewise/testing";
import { expect, test } from "vitest";

const generator = new sw.Generator(1);
const [prediction, target] = [0, 1].map(() => sw.rand([3, 2], { generator }));
const [classes, weight, posWeight] = [
  sw.tensor([0, 1, 1], { dtype: "int64" }),
  sw.tensor([2, 3]),
  sw.tensor([5, 7]),
];

test.each([
  ["MSELoss", "mseLoss", target, { reduction: "sum" }],
  ["L1Loss", "l1Loss", target, { reduction: "none" }],
  ["SmoothL1Loss", "smoothL1Loss", target, { beta: 0.1 }],
  ["HuberLoss", "huberLoss", target, { delta: 0.1 }],
  ["KLDivLoss", "klDiv", target, { reduction: "batchmean", logTarget: true }],
  ["BCELoss", "binaryCrossEntropy", target, { weight }],
  ["BCEWithLogitsLoss", "binaryCrossEntropyWithLogits", target, { weight, posWeight }],
  ["NLLLoss", "nllLoss", classes, { weight, ignoreIndex: 0 }],
  ["CrossEntropyLoss", "crossEntropy", classes, { weight, labelSmoothing: 0.2 }],
])("%s is %s", (layer, loss, wanted, options) => {
  for (const given of [undefined, options])
    assertClose(
      new (Reflect.get(nn, layer))(given).forward(prediction, wanted),
      Reflect.get(sw, loss)(prediction, wanted, given),
    );
});

test("a loss's weights are buffers, under PyTorch's names", () => {
  const layer = new nn.BCEWithLogitsLoss({ weight, posWeight });
  expect(Object.keys(layer.stateDict())).toEqual(["weight", "pos_weight"]);
  expect(layer.parameters()).toEqual([]);
  expect(new nn.MSELoss().stateDict()).toEqual({});
  expect(() => new nn.MSELoss({ weight })).toThrow(/^MSELoss: .*weight/);
});
