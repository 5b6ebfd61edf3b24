// The two operations under everything that reads or writes at run-time indices. Their `positions` are `int32`,
// in range and private, so the backward pass can rely on them.
import type { Shape } from "../../../types/shape.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { Increment } from "../../autograd/terms.js";
import { compactCopy, copyAs, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Combine } from "../../backends/kernels.js";
import { ShapeError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { asTensor } from "../elementwise/operands.js";

/** A caller's indices as positions, each from 0 to `size - 1`. `range` describes that in the error. */
export function checkedPositions(
  operation: string,
  index: RawTensor,
  size: number,
  range: () => string,
): RawTensor {
  kernels.checkRange(index, 0, size - 1, (value) => {
    const hint = value < 0 ? ". An index in a tensor cannot be negative" : "";
    return new ShapeError(`${operation}: index ${value} is out of range for ${range()}${hint}`);
  });
  return withTemporaries(() => {
    const distinct = compactCopy(index, "int32");
    return distinct.withLayout(distinct.layout.broadcastTo(index.layout.shape));
  });
}

/** A vector of positions that were worked out on the host. */
export function listedPositions(positions: Int32Array): RawTensor {
  return RawTensor.adopt(positions, [positions.length], "int32");
}

/** One element for each of `positions`, which says where it lies along an axis. */
export const gatherAlong: Defined<[source: RawTensor, positions: RawTensor], number> = defineOp({
  name: "gather",
  forward([source, positions], axis) {
    const out = RawTensor.allocate(positions.layout.shape, source.dtype);
    kernels.gather(out, source, axis, positions);
    return out;
  },
  save: ({ inputs: [, positions] }) => [positions],
  isReusable: true,
  gradient: (grad, { saved: [positions], shapes: [shape], settings: axis }) => [
    scatterAlong([filledWith(shape, grad.dtype, 0), positions, grad], { axis, combine: "add" }),
  ],
  fusedGradient: (grad, { saved: [positions], settings: axis }) => [
    new Increment((total) => kernels.scatter(total, grad, axis, positions, "add")),
  ],
});

export interface Scattering {
  readonly axis: number;
  readonly combine: Combine;
}

/** Writes or adds `values`, which have the shape of `positions`, into `target`. It records nothing. */
export function scatterInto(
  target: RawTensor,
  positions: RawTensor,
  values: RawTensor,
  { axis, combine }: Scattering,
): RawTensor {
  const copy = values.sharesStorageWith(target) ? copyAs(values, values.dtype) : undefined;
  kernels.scatter(target, copy ?? values, axis, positions, combine);
  copy?.dispose();
  return target;
}

/** One number in the shape of `positions`, to scatter. The caller's scope frees it. */
export function repeatedFor(
  operation: string,
  positions: RawTensor,
  value: number | bigint,
  { dtype }: RawTensor,
): RawTensor {
  const single = asTensor(operation, value, dtype);
  return single.withLayout(single.layout.broadcastTo(positions.layout.shape));
}

/** A copy of a tensor with values written over the chosen elements, or added to them. */
export const scatterAlong: Defined<[whole: RawTensor, positions: RawTensor, values: RawTensor], Scattering> =
  defineOp({
    name: "scatter",
    forward: ([whole, positions, values], settings) =>
      scatterInto(copyAs(whole, whole.dtype), positions, values, settings),
    save: ({ inputs: [, positions] }) => [positions],
    isReusable: true,
    gradient: (grad, { saved: [positions], needs, settings }) => [
      needs[0] &&
        (settings.combine === "add"
          ? grad
          : scatterAlong([grad, positions, repeatedFor("scatter", positions, 0, grad)], settings)),
      undefined,
      needs[2] && gatherAlong([grad, positions], settings.axis),
    ],
  });

/** A vector of positions along an axis of `shape`, repeated along the other axes. */
export function spreadOut(positions: RawTensor, shape: Shape, axis: number): RawTensor {
  const {
    strides: [step = 0],
    offset,
  } = positions.layout;
  const strides = shape.map((_, other) => (other === axis ? step : 0));
  return positions.withLayout(new Layout(shape.with(axis, positions.numel), strides, offset));
}

/** The whole slices along an axis at `positions`, a vector. */
export function takeSlices(input: RawTensor, axis: number, positions: RawTensor): RawTensor {
  const expanded = spreadOut(positions, input.layout.shape, axis);
  try {
    return gatherAlong([input, expanded], axis);
  } finally {
    expanded.dispose();
  }
}
