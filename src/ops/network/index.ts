export { gelu, silu } from "../elementwise/activations.js";
export { scaledDotProductAttention } from "./attention.js";
export { conv1d, conv2d } from "../spatial/conv.js";
export { crossEntropy } from "../loss/cross-entropy.js";
export { dropout } from "./dropout.js";
export { embedding, linear } from "./linear.js";
export { binaryCrossEntropyWithLogits, mseLoss } from "../loss/losses.js";
export { batchNorm, layerNorm } from "./normalize.js";
export { avgPool2d, maxPool2d } from "../spatial/pool.js";
