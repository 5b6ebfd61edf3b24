export { gelu, silu } from "./activations.js";
export { scaledDotProductAttention } from "./attention.js";
export { conv1d, conv2d } from "./conv.js";
export { crossEntropy } from "./cross-entropy.js";
export { dropout } from "./dropout.js";
export { embedding, linear } from "./linear.js";
export { binaryCrossEntropyWithLogits, mseLoss } from "./losses.js";
export { batchNorm, layerNorm } from "./normalize.js";
export { avgPool2d, maxPool2d } from "./pool.js";
