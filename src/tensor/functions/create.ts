import * as ops from "../../ops/create.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export function tensor(...values: unknown[]): AnyTensor {
  return call(ops.tensor, ...values);
}

export function zeros(...values: unknown[]): AnyTensor {
  return call(ops.zeros, ...values);
}

export function ones(...values: unknown[]): AnyTensor {
  return call(ops.ones, ...values);
}

export function empty(...values: unknown[]): AnyTensor {
  return call(ops.empty, ...values);
}

export function full(...values: unknown[]): AnyTensor {
  return call(ops.full, ...values);
}

export function eye(...values: unknown[]): AnyTensor {
  return call(ops.eye, ...values);
}

export function arange(...values: unknown[]): AnyTensor {
  return call(ops.arange, ...values);
}

export function linspace(...values: unknown[]): AnyTensor {
  return call(ops.linspace, ...values);
}

export function zerosLike(...values: unknown[]): AnyTensor {
  return call(ops.zerosLike, ...values);
}

export function onesLike(...values: unknown[]): AnyTensor {
  return call(ops.onesLike, ...values);
}

export function emptyLike(...values: unknown[]): AnyTensor {
  return call(ops.emptyLike, ...values);
}

export function fullLike(...values: unknown[]): AnyTensor {
  return call(ops.fullLike, ...values);
}
