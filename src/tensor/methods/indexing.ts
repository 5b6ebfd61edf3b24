import { gather, indexSelect, scatter, scatter_, scatterAdd, scatterAdd_ } from "../../ops/indexing.js";
import { maskedFill, maskedFill_, maskedSelect, nonzero } from "../../ops/masks.js";
import { defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

export interface IndexMethods extends Record<
  | "indexSelect"
  | "gather"
  | "scatter"
  | "scatter_"
  | "scatterAdd"
  | "scatterAdd_"
  | "maskedFill"
  | "maskedFill_"
  | "maskedSelect"
  | "nonzero",
  (...args: unknown[]) => AnyTensor
> {}

defineMethods<IndexMethods>({
  indexSelect,
  gather,
  scatter,
  scatter_,
  scatterAdd,
  scatterAdd_,
  maskedFill,
  maskedFill_,
  maskedSelect,
  nonzero,
});
