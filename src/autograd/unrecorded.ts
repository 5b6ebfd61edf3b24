// New tensors that are outside the gradient graph. A gradient rule that may be recorded can use the constants,
// but not the copies, which would cut the graph.
import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { kernels } from "../backends/index.js";
import type { Operand } from "../backends/kernels.js";
import { Layout } from "../core/layout.js";
import { withoutRepeats } from "../core/overlap.js";
import { Storage } from "../core/storage.js";
import { RawTensor } from "./raw-tensor.js";

/** A row-major tensor for a kernel to fill. It shares `layout` where it can, which spares small operations. */
export function allocateLike(layout: Layout, dtype: DType): RawTensor {
  const rowMajor = layout.isContiguous && layout.offset === 0 ? layout : Layout.rowMajor(layout.shape);
  return new RawTensor(new Storage(dtype, layout.numel), rowMajor);
}

export function filledWith(shape: Shape, dtype: DType, value: number | bigint): RawTensor {
  const out = RawTensor.allocate(shape, dtype);
  kernels.fill(out, value);
  return out;
}

/** A row-major copy of `source` in `dtype`. */
export function copyAs(source: Operand, dtype: DType): RawTensor {
  const copy = RawTensor.allocate(source.layout.shape, dtype);
  kernels.copy(copy, source);
  return copy;
}

/** A copy that broadcasts as `source` does: an expanded axis shrinks back to size 1. */
export function compactCopy({ storage, layout }: Operand, dtype: DType): RawTensor {
  return copyAs({ storage, layout: withoutRepeats(layout) }, dtype);
}

/** `tensor`, or if a kernel that needs it contiguous could not read it, a copy for the caller's scope to free. */
export function dense(tensor: RawTensor): RawTensor {
  return tensor.layout.isContiguous ? tensor : copyAs(tensor, tensor.dtype);
}

/** Whether `tensor` fills its storage in row-major order and nothing else can see it, so that it may be reused. */
export function isExclusive({ storage, layout }: RawTensor): boolean {
  return !storage.isShared && storage.isWritable && layout.isContiguous && layout.numel === storage.length;
}
