import { part } from "../../autograd/basic-ops.js";
import { isTensor, type RawTensor } from "../../autograd/raw-tensor.js";
import { ShapeError } from "../../core/errors.js";
import { sliceLayout } from "../../core/view-layouts.js";
import { sliceRuns } from "./rules/slice.js";

export function slice(input: RawTensor, ...indices: (number | string | null)[]): RawTensor {
  if (indices.some(isTensor)) {
    throw new ShapeError(
      "slice: a tensor cannot be an index here. Use index([…]), indexSelect, gather or maskedSelect",
    );
  }
  const { starts, runs } = sliceRuns("slice", input.layout.shape, indices);
  return part([input], (whole) => sliceLayout(whole, starts, runs));
}
