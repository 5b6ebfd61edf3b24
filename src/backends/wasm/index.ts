import type { Kernels } from "../kernels.js";
import { scalarKernels } from "../js/index.js";
import { binary, compare, copy, fill, unary, where } from "./elementwise.js";
import { matmul } from "./matmul.js";
import { argReduce, reduce, softmax } from "./reduce.js";

/** WebAssembly SIMD on all cores where that is quicker and the host allows it, and plain loops elsewhere. */
export const wasmKernels: Kernels = {
  ...scalarKernels,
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
};
