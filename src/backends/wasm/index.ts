import { isSurelyWithin } from "../extremes.js";
import type { Backend } from "../kernels.js";
import { decode } from "./compact.js";
import { depthwise } from "./depthwise.js";
import { binary, compare, copy, fill, unary, where } from "./elementwise.js";
import { getEngine } from "./engine.js";
import { indexedKernels } from "./indexed.js";
import { compactProduct, matmul } from "./matmul.js";
import { networkKernels } from "./network.js";
import { poolingKernels } from "./pool.js";
import { argReduce, reduce, softmax } from "./reduce.js";
import { convolution, convolutionInputGradient } from "./winograd.js";

/** WebAssembly SIMD on all cores, wherever that is quicker than a plain loop. */
export const wasmBackend: Backend = {
  kernels: {
    fill,
    copy,
    unary,
    binary,
    compare,
    where,
    reduce,
    argReduce,
    softmax,
    matmul,
    compactProduct,
    decode,
    convolution: (...values) => depthwise(...values) || convolution(...values),
    convolutionInputGradient,
    checkRange: isSurelyWithin,
    ...indexedKernels,
    ...networkKernels,
    ...poolingKernels,
  },
  obstacle: () =>
    getEngine() ? undefined : "this host lacks WebAssembly SIMD, forbids it, or has no memory for it",
};
