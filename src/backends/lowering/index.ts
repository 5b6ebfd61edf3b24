import type { Kernels } from "../kernels.js";
import { attention, attentionGradient } from "./attention.js";
import { batchNorm, batchNormGradient, channelMoments } from "./batch-norm.js";
import { compactProduct } from "./compact-product.js";
import { convolution, convolutionInputGradient, convolutionWeightGradient } from "./convolution.js";
import { activationGradient, affine, layerNormWeightGradient, rmsNorm, subtractProduct } from "./fused.js";
import { variance } from "./variance.js";

/** Kernels that are made of other kernels. They read no values, so they serve any back end that lacks its own. */
export const lowerings = {
  variance,
  affine,
  subtractProduct,
  compactProduct,
  activationGradient,
  rmsNorm,
  layerNormWeightGradient,
  channelMoments,
  batchNorm,
  batchNormGradient,
  attention,
  attentionGradient,
  convolution,
  convolutionInputGradient,
  convolutionWeightGradient,
} satisfies Partial<Kernels>;
