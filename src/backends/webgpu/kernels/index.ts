import type { Kernels } from "../../kernels.js";
import { attention } from "./attention.js";
import { convolution, convolutionInputGradient, convolutionWeightGradient } from "./convolution.js";
import { binary, checkRange, compare, copy, fill, unary, where } from "./elementwise.js";
import { gather } from "./gather.js";
import { matmul } from "./matmul.js";
import { multinomial } from "./multinomial.js";
import { adamStep, sgdStep } from "./optimizers.js";
import { maxPool, maxPoolGradient, sumPool, sumPoolGradient } from "./pool.js";
import { argReduce, reduce, variance } from "./reduce.js";
import { attentionWeights, layerNorm, layerNormGradient, softmax, softmaxGradient } from "./rows.js";
import { cumsum, recurrence, scan } from "./scan.js";
import { scatter, scatterFold } from "./scatter.js";
import { findRanks, searchSorted, sort } from "./sort.js";

/** Each puts its work on the open tape. The rest of `Kernels` are the lowerings, and `draw` and `encode` on the host. */
export const gpuKernels = {
  fill,
  copy,
  unary,
  binary,
  compare,
  where,
  checkRange,
  reduce,
  variance,
  argReduce,
  softmax,
  cumsum,
  scan,
  recurrence,
  sort,
  findRanks,
  searchSorted,
  gather,
  scatter,
  scatterFold,
  matmul,
  affine: matmul,
  decode: copy,
  compactProduct: matmul,
  compactGather: gather,
  multinomial,
  layerNorm,
  layerNormGradient,
  attentionWeights,
  softmaxGradient,
  attention,
  convolution,
  convolutionInputGradient,
  convolutionWeightGradient,
  maxPool,
  maxPoolGradient,
  sumPool,
  sumPoolGradient,
  sgdStep,
  adamStep,
} satisfies Partial<Kernels>;
