// Agreement would be no news if the work of a real model had quietly gone to another back end.
import * as sw from "shapewise";
import { BatchNorm2d, Conv2d, Embedding, LayerNorm, Linear, MultiheadAttention } from "shapewise/nn";
import { AdamW, SGD } from "shapewise/optim";
import { expect, it } from "vitest";
import { chainOf, useKernels } from "../../../src/backends/dispatch.js";
import { nativeBackend } from "../../../src/backends/native/index.js";
import { referenceKernels } from "../chains.js";
import { addon } from "./instructions.js";

it.runIf(addon)("the addon does all the large work of a training step", () => {
  const layers = {
    convolution: new Conv2d(3, 16, 3, { padding: 1 }),
    depthwise: new Conv2d(16, 16, 3, { padding: 1, stride: 2, groups: 16 }),
    channels: new BatchNorm2d(16),
    tokens: new Embedding(50, 64),
    rows: new LayerNorm(64),
    attention: new MultiheadAttention(64, 4),
    head: new Linear(64, 50),
  };
  const parameters = Object.values(layers).flatMap((layer) => layer.parameters());
  const [images, ids] = [sw.randn([6, 3, 64, 64]), sw.randint(50, [6, 16])];

  const declined = new Set<string>();
  const isLarge = (value) => value?.layout?.numel > 500 || value?.query?.layout.numel > 500;
  const noting = Object.keys(referenceKernels).map((name) => [
    name,
    (...values) => (values.some(isLarge) && declined.add(name), false),
  ]);
  useKernels(chainOf([nativeBackend.kernels, Object.fromEntries(noting)], referenceKernels));

  const features = layers.channels.forward(
    layers.depthwise.forward(sw.silu(layers.convolution.forward(images))),
  );
  const pooled = sw.avgPool2d(sw.maxPool2d(features.relu(), 2), 2).flatten(2);
  const x = layers.rows.forward(pooled.sin().add(layers.tokens.forward(ids)));
  const attended = layers.attention.forward(x, { attnMask: sw.ones([16, 16]).triu(1).gt(0) });
  const logits = layers.head.forward(sw.dropout(sw.gelu(attended.softmax(1).tanh()), 0.1));
  sw.crossEntropy(logits.flatten(0, 1), ids.flatten()).backward();
  for (const optimizer of [new AdamW(parameters), new SGD(parameters, { lr: 0.1, momentum: 0.9 })])
    optimizer.step();
  expect([...declined]).toEqual([]);
  logits.sort(0);
  expect([...declined]).toEqual(["sort"]);
});
