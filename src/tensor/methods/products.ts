import { bmm, dot, matmul, mm, mv } from "../../ops/matmul.js";
import { cosineSimilarity, outer, trace } from "../../ops/products.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface ProductMethods {
  bmm(...values: unknown[]): AnyTensor;
  dot(...values: unknown[]): AnyTensor;
  matmul(...values: unknown[]): AnyTensor;
  mm(...values: unknown[]): AnyTensor;
  mv(...values: unknown[]): AnyTensor;
  cosineSimilarity(...values: unknown[]): AnyTensor;
  outer(...values: unknown[]): AnyTensor;
  trace(...values: unknown[]): AnyTensor;
}

defineMethods<ProductMethods>({ bmm, dot, matmul, mm, mv, cosineSimilarity, outer, trace });
