// The little arithmetic that the backward pass does itself, straight on the kernels.
import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { kernels } from "../backends/dispatch.js";
import { sameShape } from "../core/rules/sizes.js";
import { RawTensor } from "./raw-tensor.js";

export function zeroGradient(shape: Shape, dtype: DType): RawTensor {
  const zeros = RawTensor.allocate(shape, dtype);
  kernels.fill(zeros, 0);
  return zeros;
}

/** A row-major copy of `source` in `dtype`, outside the graph. */
export function copyAs(source: RawTensor, dtype: DType): RawTensor {
  const copy = RawTensor.allocate(source.layout.shape, dtype);
  kernels.copy(copy, source);
  return copy;
}

/** Sums over the axes along which a value of `shape` was broadcast, and drops the leading ones. */
function sumBroadcastAxes(grad: RawTensor, shape: Shape): RawTensor {
  const sizes = grad.layout.shape;
  const lead = sizes.length - shape.length;
  const axes = [...sizes.keys()];
  const summed = axes.filter((axis) => sizes[axis] !== 1 && (axis < lead || shape[axis - lead] === 1));
  const remaining = axes.filter((axis) => axis >= lead);
  if (summed.length === 0) return grad.withLayout(grad.layout.pickAxes(remaining));
  const totalShape = remaining.map((axis) => (summed.includes(axis) ? 1 : sizes[axis]));
  const total = RawTensor.allocate(totalShape, grad.dtype);
  kernels.reduce("sum", total, grad, summed);
  return total;
}

/** Gives `grad` the shape and dtype of the value that it belongs to. The result may be `grad` itself. */
export function fitGradient(grad: RawTensor, shape: Shape, dtype: DType): RawTensor {
  const summed = sameShape(grad.layout.shape, shape) ? grad : sumBroadcastAxes(grad, shape);
  const converted = summed.dtype === dtype ? summed : copyAs(summed, dtype);
  if (sameShape(converted.layout.shape, shape)) return converted;
  return converted.withLayout(converted.layout.broadcastTo(shape));
}

/** Whether `grad` fills its storage in row-major order and nothing else can see it, so that it may be reused. */
export function isExclusive(grad: RawTensor): boolean {
  const { storage, layout } = grad;
  return !storage.isShared && layout.isContiguous && layout.numel === storage.length;
}

/** `total + term`, written over `total` if that may be reused. */
export function addGradients(total: RawTensor, term: RawTensor): RawTensor {
  const sum = isExclusive(total) ? total : RawTensor.allocate(total.layout.shape, total.dtype);
  kernels.binary("add", sum, total, term);
  return sum;
}
