import * as ops from "../../ops/rearrange.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export function rearrange(...args: unknown[]): AnyTensor {
  return call(ops.rearrange, ...args);
}
export function reduce(...args: unknown[]): AnyTensor {
  return call(ops.reduce, ...args);
}
export function repeat(...args: unknown[]): AnyTensor {
  return call(ops.repeat, ...args);
}
