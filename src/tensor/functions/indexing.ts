import * as indexing from "../../ops/indexing.js";
import * as masks from "../../ops/masks.js";
import { call } from "../seam.js";
import type { AnyTensor } from "../tensor.js";
export function where(...args: unknown[]): AnyTensor {
  return call(masks.where, ...args);
}
export function oneHot(...args: unknown[]): AnyTensor {
  return call(indexing.oneHot, ...args);
}
