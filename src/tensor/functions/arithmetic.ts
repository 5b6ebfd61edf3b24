import * as arithmetic from "../../ops/arithmetic.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export function add(...values: unknown[]): AnyTensor {
  return call(arithmetic.add, ...values);
}

export function sub(...values: unknown[]): AnyTensor {
  return call(arithmetic.sub, ...values);
}

export function mul(...values: unknown[]): AnyTensor {
  return call(arithmetic.mul, ...values);
}

export function div(...values: unknown[]): AnyTensor {
  return call(arithmetic.div, ...values);
}

export function pow(...values: unknown[]): AnyTensor {
  return call(arithmetic.pow, ...values);
}

export function remainder(...values: unknown[]): AnyTensor {
  return call(arithmetic.remainder, ...values);
}

export function floorDivide(...values: unknown[]): AnyTensor {
  return call(arithmetic.floorDivide, ...values);
}

export function maximum(...values: unknown[]): AnyTensor {
  return call(arithmetic.maximum, ...values);
}

export function minimum(...values: unknown[]): AnyTensor {
  return call(arithmetic.minimum, ...values);
}
