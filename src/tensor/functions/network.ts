import * as ops from "../../ops/network/index.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";
export function linear(...values: unknown[]): AnyTensor {
  return call(ops.linear, ...values);
}
export function conv1d(...values: unknown[]): AnyTensor {
  return call(ops.conv1d, ...values);
}
export function conv2d(...values: unknown[]): AnyTensor {
  return call(ops.conv2d, ...values);
}
export function maxPool2d(...values: unknown[]): AnyTensor {
  return call(ops.maxPool2d, ...values);
}
export function avgPool2d(...values: unknown[]): AnyTensor {
  return call(ops.avgPool2d, ...values);
}
export function layerNorm(...values: unknown[]): AnyTensor {
  return call(ops.layerNorm, ...values);
}
export function batchNorm(...values: unknown[]): AnyTensor {
  return call(ops.batchNorm, ...values);
}
export function embedding(...values: unknown[]): AnyTensor {
  return call(ops.embedding, ...values);
}
export function gelu(...values: unknown[]): AnyTensor {
  return call(ops.gelu, ...values);
}
export function silu(...values: unknown[]): AnyTensor {
  return call(ops.silu, ...values);
}
export function dropout(...values: unknown[]): AnyTensor {
  return call(ops.dropout, ...values);
}
export function scaledDotProductAttention(...values: unknown[]): AnyTensor {
  return call(ops.scaledDotProductAttention, ...values);
}
export function crossEntropy(...values: unknown[]): AnyTensor {
  return call(ops.crossEntropy, ...values);
}
export function mseLoss(...values: unknown[]): AnyTensor {
  return call(ops.mseLoss, ...values);
}
export function binaryCrossEntropyWithLogits(...values: unknown[]): AnyTensor {
  return call(ops.binaryCrossEntropyWithLogits, ...values);
}
