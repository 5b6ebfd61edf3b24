import { narrow, select, split, chunk, unbind } from "../../ops/parts.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface PartMethods {
  narrow(...args: unknown[]): AnyTensor;
  select(...args: unknown[]): AnyTensor;
  split(...args: unknown[]): AnyTensor[];
  chunk(...args: unknown[]): AnyTensor[];
  unbind(...args: unknown[]): AnyTensor[];
}

defineMethods<PartMethods>({ narrow, select, split, chunk, unbind });
