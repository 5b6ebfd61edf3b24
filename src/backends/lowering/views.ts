// Views and temporaries of operands, for kernels that are composed of other kernels.
import type { Shape } from "../../../types/shape.js";
import { Layout } from "../../core/layout.js";
import { kernels } from "../dispatch.js";
import type { Operand } from "../kernels.js";
import { withTemporary } from "../wasm/launch.js";

export function view(
  { storage, layout }: Operand,
  shape: Shape,
  strides: readonly number[],
  shift = 0,
): Operand {
  return { storage, layout: new Layout(shape, strides, layout.offset + shift) };
}

/** A contiguous operand under another shape. */
export function reshaped({ storage, layout }: Operand, shape: Shape): Operand {
  return { storage, layout: Layout.rowMajor(shape, layout.offset) };
}

export function permuted({ storage, layout }: Operand, axes: readonly number[]): Operand {
  return { storage, layout: layout.pickAxes(axes) };
}

/** Lends a contiguous operand of the dtype of `like`, with unspecified contents. */
export function withBuffer<Result>(like: Operand, shape: Shape, use: (buffer: Operand) => Result): Result {
  return withTemporary(like.storage.dtype, Layout.rowMajor(shape), use);
}

/** Lends `source`, or a copy if it is not contiguous. */
export function withContiguous<Result>(source: Operand, use: (contiguous: Operand) => Result): Result {
  if (source.layout.isContiguous) return use(source);
  return withBuffer(source, source.layout.shape, (copy) => {
    kernels.copy(copy, source);
    return use(copy);
  });
}
