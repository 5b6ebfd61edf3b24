// The sizes at which kernels change their method, which the table of operations does not reach.
import * as sw from "shapewise";
import { Adagrad, Adam, AdamW, clipGradNorm_, RMSprop, SGD } from "shapewise/optim";
import { requestGpu } from "shapewise/webgpu";
import { expect, test } from "vitest";
import { referenceKernels } from "../../src/backends/index.js";
import { lowerings } from "../../src/backends/lowering/index.js";
import { gpuKernels } from "../../src/backends/webgpu/kernels/index.js";
import { assertAgrees, sharedGpu } from "./support.js";

const gpu = await sharedGpu();
const fn: any = sw;

/** The same draws on both sides. */
function agrees(label: string, compute: (normal, below, place) => any, precision?: number) {
  test(label, () =>
    assertAgrees(
      gpu,
      (place) => {
        sw.manualSeed(3);
        const below = (size, shape) => place(sw.randint(size, shape));
        return compute((...shape) => place(sw.randn(shape)), below, place);
      },
      precision,
    ),
  );
}

function withGradients(inputs, compute) {
  const result = compute(...inputs.map((input) => input.requiresGrad_()));
  return [result, ...sw.grad(result, inputs, { gradOutputs: sw.randn(result.shape) })];
}

test("every kernel has a form for the GPU, but those that make values on the host", () => {
  const lacking = Object.keys(referenceKernels).filter((name) => !(name in gpuKernels || name in lowerings));
  expect(lacking.sort()).toEqual(["draw", "encode"]);
});

agrees("more workgroups than one axis holds", (normal) => normal(2100, 1).add(normal(2100)).amax(1));

for (const [rows, depth, columns] of [
  [65, 33, 130],
  [1, 700, 90],
  [3, 70, 200],
  [90, 700, 2],
  [9, 20000, 9],
  [1, 70000, 1],
  [8, 0, 8],
]) {
  agrees(`a product of ${rows} by ${depth} by ${columns}, in each layout`, (normal) => [
    normal(2, rows, depth).matmul(normal(depth, columns)),
    normal(depth, rows).T.matmul(normal(2, columns, depth).mT),
    fn.linear(normal(rows, depth), normal(columns, depth), normal(columns)),
  ]);
}
agrees("a product of integers", (_, below) => below(50, [9, 70]).matmul(below(50, [70, 11])));

agrees(
  "long reductions",
  (normal, below) => {
    const x = normal(70000, 3);
    return [
      x.sum(),
      x.sum(0),
      x.amax(),
      x.argmin(),
      x.add(1000).var(0),
      x.view([700, 300]).sum(0),
      below(9, [70000]).sum(),
    ];
  },
  1e-4,
);
agrees("the variance of equal elements", (normal) => normal(5, 1).expand([5, 99]).var(1).eq(0));

agrees("long rows", (normal) =>
  withGradients([normal(2, 5000), normal(5000)], (x, weight) =>
    fn.layerNorm(x.logSoftmax(1), [5000], { weight }).softmax(1).mul(5000),
  ),
);

// A thread's plain loops would take more turns than the software driver allows.
agrees(
  "lines of millions",
  (normal) => {
    const rising = (length) =>
      normal(1)
        .add(
          sw
            .arange(length / 1000)
            .view([-1, 1])
            .add(sw.linspace(0, 0.9, 1000)),
        )
        .flatten();
    return [rising(6e6).div(3000).softmax(0).slice("-9:").mul(6e6), rising(18e6).argmax()];
  },
  1e-3,
);

agrees("long scans", (normal, below) => [
  normal(2, 70000).cumsum(1),
  below(2, [600, 3]).cumsum(0),
  normal(700).cummax(0).values,
]);

agrees("long sorts are stable", (normal, below) => [
  ...Object.values(below(40, [3, 1001]).sort(1, { descending: true })),
  ...Object.values(normal(777, 2).topk(5, 0)),
]);

agrees("many repeats in a scatter", (normal, below) => [
  ...withGradients([normal(7, 5)], (table) => fn.embedding(below(7, [40000]), table)),
  normal(3, 9).scatter(1, below(9, [3, 500]), normal(3, 500)),
]);

for (const [queries, keys, width, valueWidth] of [
  [1, 200, 16, 16],
  [70, 131, 70, 130],
  [5, 9, 300, 4],
]) {
  agrees(`attention of ${queries} queries to ${keys} keys of width ${width}`, (normal) => {
    const inputs = [normal(2, queries, width), normal(2, keys, width), normal(2, keys, valueWidth)];
    // The first query sees no key at all, and the others none of the first block.
    const mask = sw
      .arange(keys)
      .gt((keys / 2) | 0)
      .logicalAnd(sw.arange(queries).gt(0).unsqueeze(1));
    return [
      ...withGradients(inputs, (...operands) =>
        fn.scaledDotProductAttention(...operands, { isCausal: true }),
      ),
      fn.scaledDotProductAttention(...inputs, { mask }),
    ];
  });
}

agrees("a convolution of many channels, and pools of large windows", (normal) =>
  withGradients([normal(3, 20, 25, 23), normal(18, 10, 3, 3)], (x, weight) => {
    const features = fn.conv2d(x, weight, { groups: 2, padding: 1 });
    return fn
      .maxPool2d(fn.maxPool2d(features, 3, { stride: 1, padding: 1 }), 9)
      .add(fn.avgPool2d(features, 9));
  }),
);

agrees(
  "sines of large angles",
  (normal) => {
    const angles = normal(500, 1).mul(sw.tensor([1, 1e3, 1e7, 1e20, 1e37]));
    return [angles.sin(), angles.cos(), angles.remainder(3)];
  },
  1e-6,
);

agrees("draws follow the seed", (normal) => [
  normal(4, 3).normal_(),
  fn.dropout(normal(50, 9), 0.4),
  normal(6, 300).softmax(1).multinomial(1),
  normal(6, 300).softmax(1).multinomial(7),
  normal(6, 30).softmax(1).multinomial(7, { replacement: true }),
  sw.rand([3]),
]);

agrees("conversions from the host into a tensor on the GPU", (normal) => [
  normal(2, 3).copy_(sw.randn([3], { dtype: "float64" })),
  normal(2, 3)
    .to("int32")
    .copy_(sw.tensor([1n, 2n, 2n ** 40n + 3n])),
]);

for (const encoding of ["bfloat16", "float16", "int8"] as const) {
  const weight = sw.randn([75, 67]).mul(sw.arange(67).sub(50).exp2().clamp(0, 10)).compact(encoding);
  const widened = weight.clone();
  agrees(`weights in ${encoding}`, (normal, below) => [
    fn.linear(normal(1, 67), weight),
    fn.linear(normal(20, 67), weight.slice("3:")),
    weight.T.matmul(normal(75, 9)),
    fn.embedding(below(75, [2, 4]), weight),
    weight.clone().eq(widened).all(),
  ]);

  test(`weights in ${encoding} stay compact on the GPU`, async () => {
    const [large, x] = [sw.ones([512, 512]).compact(encoding), sw.ones([1, 512])];
    const own = await requestGpu();
    await own.run(() => x.matmul(large));
    expect(own.usage().bytes).toBeLessThan(0.51 * 4 * large.numel);
    own.dispose();
  });
}

const OPTIMIZERS = {
  SGD: (weights) => new SGD(weights, { lr: 0.1 }),
  "SGD with Nesterov momentum": (weights) =>
    new SGD(weights, { lr: 0.1, momentum: 0.9, nesterov: true, weightDecay: 0.1 }),
  "Adam with AMSGrad": (weights) =>
    new Adam(weights, { lr: 0.1, amsgrad: true, maximize: true, weightDecay: 0.1 }),
  AdamW: (weights) => new AdamW(weights, { lr: 0.1 }),
  RMSprop: (weights) => new RMSprop(weights, { momentum: 0.5, centered: true }),
  Adagrad: (weights) => new Adagrad(weights),
};

for (const [name, optimizerOf] of Object.entries(OPTIMIZERS)) {
  agrees(`steps of ${name}`, (normal) => {
    const weights = [normal(9, 11).requiresGrad_(), normal(11, 9).T.detach().requiresGrad_()];
    const optimizer = optimizerOf(weights);
    for (let step = 0; step < 3; step++) {
      optimizer.zeroGrad();
      weights[0].mul(weights[1]).sub(normal(11)).square().sum().backward();
      clipGradNorm_(weights, 5, { errorIfNonfinite: true });
      optimizer.step();
    }
    return weights;
  });
}
