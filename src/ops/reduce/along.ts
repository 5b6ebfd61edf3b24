import type { RawTensor } from "../../autograd/raw-tensor.js";
import type { Operand } from "../../backends/kernels.js";
import { Layout } from "../../core/layout.js";

/** A tensor for a kernel that runs along an axis, to which a rank-0 tensor is a vector of one. */
export function withAnAxis(tensor: RawTensor): Operand {
  const { layout, storage } = tensor;
  return layout.shape.length > 0 ? tensor : { storage, layout: Layout.rowMajor([1], layout.offset) };
}
