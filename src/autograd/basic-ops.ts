// The few operations that the backward pass itself is made of. The gradient of each is made of the others, so the
// pass can be recorded and differentiated any number of times.
import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { kernels } from "../backends/index.js";
import type { Operand } from "../backends/kernels.js";
import { sameShape } from "../core/rules/sizes.js";
import { type Defined, defineOp } from "./define-op.js";
import { RawTensor } from "./raw-tensor.js";
import { type Locate, Region } from "./terms.js";
import { allocateLike, copyAs, filledWith } from "./unrecorded.js";

/** A row-major copy in a dtype. */
export const convert: Defined<[RawTensor], DType> = defineOp({
  name: "copy",
  forward: ([input], dtype) => copyAs(input, dtype),
  gradient: (grad) => [grad],
});

/** Another handle on the same elements. */
export const alias: Defined<[RawTensor]> = defineOp({
  name: "alias",
  forward: ([input]) => input.withLayout(input.layout),
  gradient: (grad) => [grad],
  locate: () => (whole) => whole,
});

export const expandTo: Defined<[RawTensor], Shape> = defineOp({
  name: "expand",
  forward: ([input], shape) => input.withLayout(input.layout.broadcastTo(shape)),
  gradient: (grad) => [grad],
});

/** Sums over the axes along which a value of a shape was broadcast, and drops the leading ones. */
const sumBroadcastAxes: Defined<[RawTensor], Shape> = defineOp({
  name: "sum",
  forward([input], shape) {
    const sizes = input.layout.shape;
    const lead = sizes.length - shape.length;
    const axes = [...sizes.keys()];
    const summed = axes.filter((axis) => sizes[axis] !== 1 && (axis < lead || shape[axis - lead] === 1));
    const remaining = axes.filter((axis) => axis >= lead);
    if (summed.length === 0) return input.withLayout(input.layout.pickAxes(remaining));
    const total = RawTensor.allocate(
      remaining.map((axis) => (summed.includes(axis) ? 1 : sizes[axis])),
      input.dtype,
    );
    kernels.reduce("sum", total, input, summed);
    return total;
  },
  gradient: (grad) => [grad],
});

/** Gives `grad` the shape and dtype of the value that it belongs to. The result may be `grad` itself. */
export function fitGradient(grad: RawTensor, shape: Shape, dtype: DType): RawTensor {
  const summed = sameShape(grad.layout.shape, shape) ? grad : sumBroadcastAxes([grad], shape);
  const converted = summed.dtype === dtype ? summed : convert([summed], dtype);
  return sameShape(converted.layout.shape, shape) ? converted : expandTo([converted], shape);
}

/** The sum of two tensors of one shape and dtype. */
export const addAlike: Defined<[RawTensor, RawTensor]> = defineOp({
  name: "add",
  forward([left, right]) {
    const out = allocateLike(left.layout, left.dtype);
    kernels.binary("add", out, left, right);
    return out;
  },
  gradient: (grad) => [grad, grad],
});

/** A view of `whole` for a kernel. `whole` is row-major, unless `locate` is known not to reshape. */
export function regionOf({ storage, layout }: Operand, locate: Locate): Operand {
  return { storage, layout: locate(layout)! };
}

/** Adds in place to a row-major `total`. Nothing records it. */
export function addToRegion(total: RawTensor, { values, locate }: Region): void {
  const region = regionOf(total, locate);
  kernels.binary("add", region, region, values);
}

/** A view of some of a tensor's elements, under the same condition as `regionOf`. */
export const part: Defined<[RawTensor], Locate> = defineOp({
  name: "slice",
  forward: ([input], locate) => input.withLayout(regionOf(input, locate).layout),
  gradient: (grad, { settings: locate }) => [new Region(grad, locate)],
  locate: (locate) => locate,
});

/** Zeros of a shape, with each input added to its own region. */
export const sumOfRegions: Defined<readonly RawTensor[], { shape: Shape; places: readonly Locate[] }> =
  defineOp({
    name: "slice",
    forward(inputs, { shape, places }) {
      const total = filledWith(shape, inputs[0].dtype, 0);
      inputs.forEach((values, index) => addToRegion(total, { values, locate: places[index] }));
      return total;
    },
    gradient(grad, { needs, settings: { places } }) {
      const rowMajor = grad.layout.isContiguous ? grad : convert([grad], grad.dtype);
      return places.map((locate, index) => needs[index] && part([rowMajor], locate));
    },
  });

/** A row-major copy with zeros in one region. */
export const withoutRegion: Defined<[RawTensor], Locate> = defineOp({
  name: "zero_",
  forward([input], locate) {
    const rest = copyAs(input, input.dtype);
    kernels.fill(regionOf(rest, locate), 0);
    return rest;
  },
  gradient: (grad, { settings: locate }) => [withoutRegion([grad], locate)],
});
