import {
  avgPool2d,
  batchNorm,
  binaryCrossEntropyWithLogits,
  conv2d,
  crossEntropy,
  dropout,
  embedding,
  full,
  gelu,
  Generator,
  layerNorm,
  linear,
  maxPool2d,
  mseLoss,
  ones,
  randn,
  scaledDotProductAttention,
  ShapeError,
  tensor,
  zeros,
} from "shapewise";
import { assertClose } from "shapewise/testing";
import { expect, it, vi } from "vitest";
import { kernels } from "../../../src/backends/index.js";
import { sgdStep } from "../../../src/optim/steps.js";

const [matrix, image] = [ones([2, 3]), ones([1, 1, 4, 4])];
const ids = (...values) => tensor(values, { dtype: "int64" });

it.each([
  [() => linear([[1, 2, 3]], matrix), TypeError, "linear: expected a tensor; got an array"],
  [() => gelu(matrix, { approximate: "fast" }), TypeError, 'approximate is "none" or "tanh"; got "fast"'],
  [() => dropout(matrix, 1.5), RangeError, "dropout: the probability must be a number, from 0 to 1; got 1.5"],
  [() => dropout(matrix, NaN), RangeError, "got NaN"],
  [() => dropout(matrix, { p: 0.1 }), TypeError, "got an object"],
  [() => dropout(matrix, 0.1, { training: 1 }), TypeError, "training is true or false; got 1"],
  [() => layerNorm(matrix, 3), ShapeError, "a shape is an array of sizes"],
  [() => layerNorm(matrix, [3], { eps: -1 }), RangeError, "eps must be a number, 0 or more; got -1"],
  [() => batchNorm(matrix, undefined, undefined), TypeError, "needs a running mean and variance"],
  [
    () => batchNorm(ones([1, 3]), undefined, undefined, { training: true }),
    ShapeError,
    "more than one value",
  ],
  [() => embedding(ids(2), matrix), ShapeError, "embedding: index 2 is out of range for 2 rows"],
  [() => embedding(ids(-1), matrix), ShapeError, "An index in a tensor cannot be negative"],
  [() => embedding(ids(0), matrix, { paddingIdx: 2 }), ShapeError, "paddingIdx 2 is out of range for 2 rows"],
  [() => conv2d(image, image, zeros([1])), TypeError, "options are an object with bias"],
  [() => conv2d(image, image, { strides: 2 }), TypeError, 'unknown option "strides"'],
  [
    () => conv2d(image, image, { stride: [1] }),
    ShapeError,
    "stride must be a number or [height, width]; got [1]",
  ],
  [() => conv2d(image, image, { padding: "full" }), ShapeError, 'got "full"'],
  [() => conv2d(image, image, { padding: 1e6 }), ShapeError, "beyond the limit"],
  [() => maxPool2d(image), ShapeError, "the kernel size must be a whole number, 1 or more; got undefined"],
  [() => avgPool2d(image, 2, { divisorOverride: 0 }), ShapeError, "divisorOverride must be a whole number"],
  [
    () => scaledDotProductAttention(matrix, matrix, matrix, { scale: "2" }),
    TypeError,
    "scale must be a number",
  ],
  [
    () => mseLoss(matrix, matrix, { reduction: "average" }),
    TypeError,
    'reduction is "mean" or "sum" or "none"',
  ],
  [() => crossEntropy(matrix, ids(0, 3)), ShapeError, "crossEntropy: index 3 is out of range for 3 classes"],
  [() => crossEntropy(matrix, matrix, { ignoreIndex: 1 }), TypeError, "needs a target of class indices"],
  [
    () => crossEntropy(matrix, ids(0, 1), { ignoreIndex: 0.5 }),
    TypeError,
    "ignoreIndex must be a whole number",
  ],
])("refuses %s", (compute, kind, message) => {
  expect(compute).toThrow(kind);
  expect(compute).toThrow(message);
});

it("leaves the running statistics alone when batchNorm refuses", () => {
  const [mean, variance] = [zeros([3]), ones([1]).expand([3])];
  expect(() => batchNorm(matrix, mean, variance, { training: true })).toThrow(
    "batchNorm: cannot write into an expanded",
  );
  expect(mean.toArray()).toEqual([0, 0, 0]);
});

it("ignores class -100 by default, even where its logits are infinite", () => {
  const logits = tensor([
    [-Infinity, 0],
    [0, 0],
  ]).requiresGrad_();
  const loss = crossEntropy(logits, ids(-100, 1));
  loss.backward();
  assertClose(loss, Math.LN2);
  assertClose(logits.grad, [
    [0, 0],
    [0.5, -0.5],
  ]);
  expect(crossEntropy(logits, ids(-100, -100)).item()).toBeNaN();
});

it("takes narrow class indices and bool targets", () => {
  assertClose(crossEntropy(matrix, tensor([0, 2], { dtype: "uint8" })), Math.log(3));
  assertClose(binaryCrossEntropyWithLogits(zeros([2]), tensor([true, false])), Math.LN2);
});

it("combines a mask with isCausal", () => {
  const [query, key, value] = [randn([150, 4]), randn([150, 4]), randn([150, 2])];
  const mask = randn([150, 150]).gt(0);
  assertClose(
    scaledDotProductAttention(query, key, value, { mask, isCausal: true }),
    scaledDotProductAttention(query, key, value, { mask: mask.tril() }),
  );
});

it("gives zeros for attention over no keys, and nothing for no queries", () => {
  assertClose(scaledDotProductAttention(matrix, zeros([0, 3]), zeros([0, 2])), zeros([2, 2]));
  expect(scaledDotProductAttention(zeros([0, 3]), matrix, matrix).shape).toEqual([0, 3]);
});

it("normalizes rows far from zero, constant ones and empty ones", () => {
  const row = randn([1000]).mul(64).round().div(64);
  assertClose(layerNorm(row.add(4096), [1000]), layerNorm(row, [1000]), { atol: 5e-4, rtol: 0 });
  assertClose(layerNorm(full([2, 1000], 1000.1), [1000]), zeros([2, 1000]));
  expect(layerNorm(zeros([2, 0]), [0]).shape).toEqual([2, 0]);
});

it("pools NaN, and a window that holds only padding", () => {
  expect(maxPool2d(tensor([[[1, NaN, 3, 2]]]), [1, 2]).toArray()).toEqual([[[NaN, 3]]]);
  const lone = ones([1, 1, 1]).requiresGrad_();
  const pooled = maxPool2d(lone, 2, { padding: 1, dilation: 2 });
  pooled.sum().backward();
  expect([pooled.item(), lone.grad.item()]).toEqual([-Infinity, 0]);
});

it("drops nothing outside training, and draws from a given generator", () => {
  const values = ones([200]);
  const drop = (seed) => dropout(values, 0.5, { generator: new Generator(seed) });
  expect(dropout(values, 0.9, { training: false }).equal(values)).toBe(true);
  expect([drop(1).equal(drop(1)), drop(1).equal(drop(2))]).toEqual([true, false]);
});

it("makes no copy of linear's weight", () => {
  const weight = ones([2000, 1000]).mul_(2);
  const copy = vi.spyOn(kernels, "copy");
  for (const rows of [1, 8]) linear(ones([rows, 1000]), weight, ones([2000]));
  expect(copy.mock.calls.filter(([out]) => out.layout.numel >= weight.numel)).toEqual([]);
  weight.T.contiguous();
  expect(copy).toHaveBeenCalled();
  copy.mockRestore();
});

it("refuses a backward pass through a weight that a step has since changed", () => {
  const [input, weight] = [ones([3]).requiresGrad_(), ones([2, 3]).requiresGrad_()];
  const loss = linear(input, weight).sum();
  sgdStep(weight, matrix, undefined, { lr: 0.1, weightDecay: 0 });
  expect(() => loss.backward()).toThrow("has been changed in place");
});
