import * as compare from "../../ops/compare.js";
import * as closeness from "../../ops/closeness.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export function eq(...values: unknown[]): AnyTensor {
  return call(compare.eq, ...values);
}

export function ne(...values: unknown[]): AnyTensor {
  return call(compare.ne, ...values);
}

export function lt(...values: unknown[]): AnyTensor {
  return call(compare.lt, ...values);
}

export function le(...values: unknown[]): AnyTensor {
  return call(compare.le, ...values);
}

export function gt(...values: unknown[]): AnyTensor {
  return call(compare.gt, ...values);
}

export function ge(...values: unknown[]): AnyTensor {
  return call(compare.ge, ...values);
}

export function notEqual(...values: unknown[]): AnyTensor {
  return call(compare.notEqual, ...values);
}

export function less(...values: unknown[]): AnyTensor {
  return call(compare.less, ...values);
}

export function lessEqual(...values: unknown[]): AnyTensor {
  return call(compare.lessEqual, ...values);
}

export function greater(...values: unknown[]): AnyTensor {
  return call(compare.greater, ...values);
}

export function greaterEqual(...values: unknown[]): AnyTensor {
  return call(compare.greaterEqual, ...values);
}

export function logicalAnd(...values: unknown[]): AnyTensor {
  return call(compare.logicalAnd, ...values);
}

export function logicalOr(...values: unknown[]): AnyTensor {
  return call(compare.logicalOr, ...values);
}

export function logicalXor(...values: unknown[]): AnyTensor {
  return call(compare.logicalXor, ...values);
}

export function equal(...values: unknown[]): boolean {
  return call(closeness.equal, ...values);
}

export function allclose(...values: unknown[]): boolean {
  return call(closeness.allclose, ...values);
}

export function isclose(...values: unknown[]): AnyTensor {
  return call(closeness.isclose, ...values);
}
