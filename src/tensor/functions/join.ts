import * as joining from "../../ops/join.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";
export function cat(...args: unknown[]): AnyTensor {
  return call(joining.cat, ...args);
}
export function stack(...args: unknown[]): AnyTensor {
  return call(joining.stack, ...args);
}
