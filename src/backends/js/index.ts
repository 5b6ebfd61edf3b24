import type { Kernels } from "../kernels.js";
import { binary, unary } from "./apply.js";
import { compactGather, decode, encode } from "./compact.js";
import { compare } from "./compare.js";
import { copy, fill, where } from "./copy.js";
import { gather, scatter, scatterFold } from "./indexed.js";
import { argReduce, cumsum, softmax } from "./lines.js";
import { matmul } from "./matmul.js";
import { adamStep, sgdStep } from "./optimizers.js";
import { maxPool, maxPoolGradient, sumPool, sumPoolGradient } from "./pool.js";
import { draw } from "./random/draw.js";
import { multinomial } from "./random/multinomial.js";
import { checkRange } from "./range.js";
import { reduce } from "./reduce.js";
import { attentionWeights, layerNorm, layerNormGradient, softmaxGradient } from "./rows.js";
import { recurrence, scan } from "./scan.js";
import { findRanks, searchSorted } from "./search.js";
import { sort } from "./sort.js";

/** Plain TypeScript loops for every dtype: the reference, and the quickest for tiny tensors. */
export const plainLoops = {
  fill,
  copy,
  unary,
  binary,
  compare,
  where,
  checkRange,
  reduce,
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
  encode,
  decode,
  compactGather,
  draw,
  multinomial,
  layerNorm,
  layerNormGradient,
  attentionWeights,
  softmaxGradient,
  maxPool,
  maxPoolGradient,
  sumPool,
  sumPoolGradient,
  sgdStep,
  adamStep,
} satisfies Partial<Kernels>;
