// PyTorch hands out random draws in the order that a tensor's elements lie in memory, not in row-major order.
import type { DType } from "../../../types/dtype.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import type { FloatArray } from "../../backends/js/random/continuous.js";
import type { TypedArray } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { writeInPlace } from "../elementwise/write.js";

/** A layout without gaps whose axes lie in memory in the same order as those of `layout`. */
export function packedLike(layout: Layout): Layout {
  const { shape } = layout;
  if (layout.isContiguous) return Layout.rowMajor(shape);
  const reach = (axis: number): number => (shape[axis] > 1 ? Math.abs(layout.strides[axis]) : 0);
  const axes = [...shape.keys()];
  const moving = axes.filter((axis) => reach(axis) > 0).sort((left, right) => reach(right) - reach(left));
  // An axis that does not move through memory keeps its place.
  const order = axes.map((axis) => (reach(axis) > 0 ? (moving.shift() ?? axis) : axis));
  return Layout.rowMajor(order.map((axis) => shape[axis])).pickAxes(axes.map((axis) => order.indexOf(axis)));
}

/** The memory of a tensor that has no gaps. */
function memoryOf(x: RawTensor): TypedArray {
  return x.storage.elements().subarray(x.layout.offset, x.layout.offset + x.layout.numel);
}

/** Narrows the elements of a tensor whose dtype has been checked. */
export function asFloats(elements: TypedArray): FloatArray {
  if (elements instanceof Float32Array || elements instanceof Float64Array) return elements;
  throw new TypeError("expected the elements of a float tensor");
}

export type Fill = (elements: TypedArray) => void;

/** A new tensor in a packed layout, whose memory `fill` writes. With `start`, it first holds those values. */
export function sample(layout: Layout, dtype: DType, fill: Fill, start?: RawTensor): RawTensor {
  const result = new RawTensor(new Storage(dtype, layout.numel), layout);
  if (start !== undefined) kernels.copy(result, start);
  fill(memoryOf(result));
  return result;
}

/** Overwrites `target` with what `fill` writes, in the order of its memory. */
export function sampleInto(operation: string, target: RawTensor, fill: Fill): RawTensor {
  return writeInPlace(operation, target, [], {
    compute: () => sample(packedLike(target.layout), target.dtype, fill),
    direct: target.layout.isContiguous ? () => fill(memoryOf(target)) : undefined,
  });
}
