import * as sw from "shapewise";
import { expect, it, vi } from "vitest";
import { referenceKernels } from "../chains.js";
import { tasksDoneByWorkers } from "../../../src/backends/wasm/thread-pool.js";
import { adamStep } from "../../../src/optim/steps.js";
import { warmUp } from "./probe.js";

sw.setBackend("wasm");

/** The loss, the gradients and an updated weight of a network that uses every compiled kernel. */
function train() {
  sw.manualSeed(0);
  const weights = [[6, 17, 63, 61], [18, 17, 3, 3], [930], [1003, 930]].map((shape) =>
    sw.randn(shape).mul(0.1).requiresGrad_(),
  );
  const [images, filters, gain, head] = weights;
  const pooled = sw.maxPool2d(sw.gelu(sw.conv2d(images, filters, { padding: 1 })), 2).flatten(2);
  const normalized = sw.layerNorm(pooled, [930], { weight: gain });
  const pixels = normalized.mT;
  const attended = sw.scaledDotProductAttention(pixels, pixels, pixels, { isCausal: true }).mT;
  const loss = sw.crossEntropy(sw.linear(attended, head).flatten(0, 1), sw.randint(1003, [108]));
  loss.backward();
  const moments = { expAvg: sw.zerosLike(head), expAvgSq: sw.zerosLike(head) };
  adamStep(head, head.grad, moments, { step: 1, lr: 0.1, betas: [0.9, 0.999], eps: 1e-8, weightDecay: 0 });
  const results = [loss, head, ...weights.map(({ grad }) => grad)];
  return results.map((result) => Buffer.from(result.toTypedArray().buffer));
}

it("gives the same bits on any number of threads", async () => {
  sw.setThreads(1);
  const expected = sw.scope(train);
  expect(expected[0].readFloatLE()).toBeGreaterThan(0);
  sw.setThreads(3);
  await warmUp();
  const before = tasksDoneByWorkers();
  // On a busy machine, the workers may miss a whole pass.
  for (let pass = 0; pass < 20 && tasksDoneByWorkers() === before; pass++) {
    expect(sw.scope(train).map((bytes, index) => bytes.equals(expected[index]))).not.toContain(false);
  }
  expect(tasksDoneByWorkers()).toBeGreaterThan(before);
});

it("never falls back on the plain loops for that", () => {
  const names = [
    "layerNorm",
    "layerNormGradient",
    "attentionWeights",
    "softmaxGradient",
    "maxPool",
    "maxPoolGradient",
    "scatter",
    "adamStep",
  ];
  const spies = names.map((name) => vi.spyOn(referenceKernels, name));
  sw.setBackend("wasm"); // links the spies into the chain
  sw.scope(train);
  expect(names.filter((_, index) => spies[index].mock.calls.length > 0)).toEqual([]);
  vi.restoreAllMocks();
});
