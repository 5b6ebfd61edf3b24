import { einsum as einsumOp } from "../../ops/einsum.js";
import * as matmuls from "../../ops/matmul.js";
import * as products from "../../ops/products.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export function matmul(...values: unknown[]): AnyTensor {
  return call(matmuls.matmul, ...values);
}

export function bmm(...values: unknown[]): AnyTensor {
  return call(matmuls.bmm, ...values);
}

export function cosineSimilarity(...values: unknown[]): AnyTensor {
  return call(products.cosineSimilarity, ...values);
}

export function einsum(...values: unknown[]): AnyTensor {
  return call(einsumOp, ...values);
}
