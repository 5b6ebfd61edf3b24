import { each, type Family, fn, indices, mask, seeded, signed } from "./row.js";

const attend = fn.scaledDotProductAttention;

// prettier-ignore
export const network: Family = {
  differentiable: {
    conv1d: (t, { a, b, c }) => fn.conv1d(t(a, c, b), t(2, c, 2), { bias: t(2), padding: "same" }),
    conv2d: (t, { a, b, c }) => fn.conv2d(t(a, c, 3, b), t(c, c, 3, 3), { bias: t(c), padding: 1 }),
    "conv2d, strided and dilated": (t, { b, c }) => fn.conv2d(t(c, 5, b), t(2, c, 2, 2), { stride: [2, 1], dilation: [1, 2], padding: [0, 1] }),
    "conv2d, depthwise": (t, { a, b, c }) => fn.conv2d(t(a, c, b, 3), t(c, 1, 3, 3), { groups: c, stride: 2, padding: 1 }),
    ...each("maxPool2d avgPool2d", (name) => (t, { a, b, c }) => fn[name](t(a, c, 3, b), [2, 3], { stride: [1, 2], padding: 1, ceilMode: true })),
    ...each("leakyRelu elu selu softplus mish hardswish hardsigmoid hardtanh relu6", (name) => (t, { a, b }) => fn[name](signed(t, a, b).mul(7))),
    glu: (t, { a, b }) => fn.glu(t(a, 2 * b)),
    embeddingBag: (t, { a, b, c }) => fn.embeddingBag(indices([a, 3], b), t(b, c)),
    "embeddingBag, of maxima": (t, { b, c }) => fn.embeddingBag(indices([b], b), t(b, c), { offsets: fn.tensor([0n, 2n, 2n]), mode: "max" }),
    "embeddingBag, weighted": (t, { a, b, c }) => fn.embeddingBag(indices([a, 3], b), t(b, c), { perSampleWeights: t(a, 3), mode: "sum" }),
    layerNorm: (t, { a, b }) => fn.layerNorm(t(a, b), [b], { weight: t(b), bias: t(b) }),
    "layerNorm, of two axes": (t, { a, b, c }) => fn.layerNorm(t(a, b, c), [b, c]),
    batchNorm: (t, { a, b, c }) => fn.batchNorm(t(a, c, b), undefined, undefined, { training: true, weight: t(c), bias: t(c) }),
    "batchNorm, by running statistics": (t, { a, b, c }) => {
      const x = t(a, c, b);
      return fn.batchNorm(x, fn.ones([c], { dtype: x.dtype }), fn.full([c], 2, { dtype: x.dtype }), { weight: t(c) });
    },
    rmsNorm: (t, { a, b, c }) => fn.rmsNorm(t(a, b, c), [b, c], { weight: t(b, c) }),
    groupNorm: (t, { a, b, c }) => fn.groupNorm(t(a, 2 * c, b), 2, { weight: t(2 * c), bias: t(2 * c) }),
    instanceNorm: (t, { a, b, c }) => fn.instanceNorm(t(a, c, b), { weight: t(c), bias: t(c) }),
    normalize: (t, { a, b }) => fn.normalize(t(a, b)),
    "scaledDotProductAttention, grouped": (t, { a, b, c }) => attend(t(a, 4, 2, c), t(a, 2, b, c), t(2, b, 2), { enableGqa: true, mask: t(4, 1, b) }),
    "scaledDotProductAttention, grouped with one query": (t, { a, b, c }) => attend(t(a, 4, 1, c), t(a, 2, b, c), t(2, b, 2), { enableGqa: true, mask: t(4, 1, b) }),
    scaledDotProductAttention: (t, { a, b, c }) => attend(t(a, b, c), t(a, b + 1, c), t(a, b + 1, 2)),
    "scaledDotProductAttention, causal, with shared keys": (t, { a, b, c }) => attend(t(a, b, c), t(b, c), t(1, b, c), { isCausal: true }),
    "scaledDotProductAttention, masked": (t, { a, b, c }) => attend(t(a, 2, c), t(a, b, c), t(a, b, c), { mask: mask(2, b) }),
    "scaledDotProductAttention, with a learned bias": (t, { a, b, c }) => attend(t(a, 2, c), t(a, b, c), t(b, c), { mask: t(2, b), scale: 0.3 }),
    dropout: (t, { a, b }) => fn.dropout(t(a, b), 0.3, seeded()),
    crossEntropy: (t, { a, b }) => fn.crossEntropy(t(a, b), indices([a], b)),
    "crossEntropy, smoothed, with an ignored class": (t, { a, b, c }) =>
      fn.crossEntropy(t(a, b, c), indices([a, c], b), { labelSmoothing: 0.2, ignoreIndex: 0, reduction: "none" }),
    "crossEntropy, of probabilities": (t, { a, b }) => fn.crossEntropy(t(a, b), t(a, b)),
    nllLoss: (t, { a, b }) => fn.nllLoss(t(a, b), indices([a], b)),
    ...each("mseLoss l1Loss smoothL1Loss huberLoss klDiv", (name) => (t, { a, b }) => fn[name](t(a, b).mul(1.5), t(a, b))),
    binaryCrossEntropy: (t, { a, b }) => fn.binaryCrossEntropy(t(a, b).div(2.5), t(a, b).div(2.5), { weight: t(b) }),
    binaryCrossEntropyWithLogits: (t, { a, b }) => fn.binaryCrossEntropyWithLogits(signed(t, a, b), t(a, b).div(2.2), { posWeight: t(b) }),
  },
  plain: {
    ...each(".uniform_ .normal_", (name) => (t, { a, b }) => t(a, b).detach().clone()[name](0, 1, seeded())),
    ...each("randLike randnLike", (name) => (t, { a, b }) => fn[name](t(a, b), seeded())),
    ...each("zerosLike onesLike emptyLike", (name) => (t, { a, b }) => fn[name](t(a, b))),
    ".bernoulli_": (t, { a, b }) => t(a, b).detach().clone().bernoulli_(0.4, seeded()),
    ".bernoulli": (t, { a, b }) => t(a, b).div(2.3).bernoulli(seeded()),
    bernoulli: (t, { a, b }) => fn.bernoulli(t(a, b).div(2.3), seeded()),
    ".multinomial": (t, { a, b }) => t(a, b).multinomial(2, seeded()),
    multinomial: (t, { a, b }) => fn.multinomial(t(a, b), 4, { replacement: true, ...seeded() }),
  },
};
