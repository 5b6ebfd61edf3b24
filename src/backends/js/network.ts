import type { NetworkKernels } from "../network-kernels.js";
import { activate, activationSlope } from "./activations.js";
import { adamStep, sgdStep } from "./optimizers.js";
import { maxPool, maxPoolGradient, sumPool, sumPoolGradient } from "./pool.js";
import { attentionWeights, layerNorm, layerNormGradient, softmaxGradient } from "./rows.js";

/** Plain TypeScript loops: the reference, and the quickest for tiny tensors. */
export const scalarNetworkKernels: NetworkKernels = {
  activate,
  activationSlope,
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
};
