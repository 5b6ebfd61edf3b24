import { slice } from "../../ops/slice.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface SliceMethods {
  slice(...args: unknown[]): AnyTensor;
}

defineMethods<SliceMethods>({ slice });
