import type { Kernels } from "../kernels.js";
import { binary } from "./binary.js";
import { compare } from "./compare.js";
import { copy, fill, where } from "./copy.js";
import { argReduce, cumsum, softmax } from "./lines.js";
import { matmul } from "./matmul.js";
import { reduce } from "./reduce.js";
import { put, take } from "./selected.js";
import { sort } from "./sort.js";
import { unary } from "./unary.js";

/** Plain TypeScript loops for every dtype: the reference back end, and the quickest for tiny tensors. */
export const scalarKernels: Kernels = {
  fill,
  copy,
  unary,
  binary,
  compare,
  where,
  reduce,
  argReduce,
  softmax,
  cumsum,
  sort,
  take,
  put,
  matmul,
};
