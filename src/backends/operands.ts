// Views and temporaries of operands, for kernels that are made of other kernels.
import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { Layout, SCALAR_LAYOUT } from "../core/layout.js";
import { Storage } from "../core/storage.js";
import { narrowLayout } from "../core/view-layouts.js";
import { kernels } from "./dispatch.js";
import type { Operand } from "./kernels.js";

export function restrided(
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

/** With its last two axes swapped. */
export function transposed(operand: Operand): Operand {
  const axes = [...operand.layout.shape.keys()];
  return permuted(operand, [...axes.slice(0, -2), ...axes.slice(-2).reverse()]);
}

/** `length` entries of an axis, which counts from the end if it is negative. */
export function narrowed({ storage, layout }: Operand, axis: number, start: number, length: number): Operand {
  return {
    storage,
    layout: narrowLayout(layout, axis < 0 ? axis + layout.shape.length : axis, start, length),
  };
}

/** The codes of a compact operand, in its layout, and all the scales that its storage has, if any. */
export function codesAndScales({ storage, layout }: Operand): Operand[] {
  const { codes, scales } = storage.compact!;
  const parts = [{ storage: codes, layout }];
  return scales ? [...parts, { storage: scales, layout: Layout.rowMajor([scales.length]) }] : parts;
}

function lend<Result>(storage: Storage, layout: Layout, use: (temporary: Operand) => Result): Result {
  storage.retain();
  try {
    return use({ storage, layout });
  } finally {
    storage.release();
  }
}

/** Lends an operand with unspecified contents, and frees it afterwards. `layout` must be dense. */
export function withTemporary<Result>(
  dtype: DType,
  layout: Layout,
  use: (temporary: Operand) => Result,
): Result {
  return lend(new Storage(dtype, layout.numel), layout, use);
}

/** Lends an operand of rank 0 that holds `element`. */
export function withConstant<Result>(
  dtype: DType,
  element: number | bigint,
  use: (constant: Operand) => Result,
): Result {
  return lend(Storage.holding(dtype, element), SCALAR_LAYOUT, use);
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

/** Has `write` fill `target`, by way of a contiguous stand-in if it needs one. */
export function throughContiguous(target: Operand, write: (contiguous: Operand) => void): void {
  if (target.layout.isContiguous) return write(target);
  withBuffer(target, target.layout.shape, (standIn) => {
    write(standIn);
    kernels.copy(target, standIn);
  });
}

/** The operands among the arguments of a kernel, of which the first is an output. */
export function operandsAmong(values: readonly unknown[], found: Operand[] = []): Operand[] {
  for (const value of values) {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    if ("storage" in value) found.push(value as Operand);
    else operandsAmong(Object.values(value), found);
  }
  return found;
}
