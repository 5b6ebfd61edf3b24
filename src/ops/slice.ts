import type { RawTensor } from "../autograd/raw-tensor.js";
import { sliceRuns } from "../shape/slice.js";
import { sliceLayout } from "../storage/view-layouts.js";
import { part } from "./parts.js";

export function slice(input: RawTensor, ...indices: (number | string | null)[]): RawTensor {
  const { starts, runs } = sliceRuns(input.layout.shape, indices);
  return part([input], (whole) => sliceLayout(whole, starts, runs));
}
