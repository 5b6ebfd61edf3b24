import type { Shape } from "../../../types/shape.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { ShapeError } from "../../core/errors.js";
import { expandShape } from "./rules/expand.js";
import { flattenShape } from "./rules/flatten.js";
import { reshapeShape } from "./rules/reshape.js";
import { showShape } from "../../core/show.js";
import { squeezeShape } from "./rules/squeeze.js";
import { unflattenShape } from "./rules/unflatten.js";
import { unsqueezeShape } from "./rules/unsqueeze.js";
import { Layout } from "../../core/layout.js";
import { reshapeLayout } from "../../core/view-layouts.js";

const reshapeTo: (inputs: [RawTensor], shape: Shape) => RawTensor = primitive<[RawTensor], Shape>({
  name: "reshape",
  forward([input], shape) {
    const layout = reshapeLayout(input.layout, shape);
    if (layout !== undefined) return input.withLayout(layout);
    const copy = RawTensor.allocate(shape, input.dtype);
    kernels.copy({ storage: copy.storage, layout: Layout.rowMajor(input.layout.shape) }, input);
    return copy;
  },
  gradient({ inputs: [input] }) {
    const { shape } = input.layout;
    return (grad) => reshapeTo([grad], shape);
  },
});

const expandTo = primitive<[RawTensor], Shape>({
  name: "expand",
  forward: ([input], shape) => input.withLayout(input.layout.broadcastTo(shape)),
  // The backward pass sums a gradient that is larger than its input.
  gradient: () => (grad) => grad,
});

export function reshape(input: RawTensor, shape: Shape): RawTensor {
  return reshapeTo([input], reshapeShape("reshape", input.layout.shape, shape));
}

export function view(input: RawTensor, shape: Shape): RawTensor {
  const { layout } = input;
  const target = reshapeShape("view", layout.shape, shape);
  if (!layout.isContiguous && reshapeLayout(layout, target) === undefined) {
    throw new ShapeError(
      `view: strides ${showShape(layout.strides)} need a copy: ${showShape(layout.shape)} to ${showShape(target)}. ` +
        "Use reshape, which copies when it must",
    );
  }
  return reshapeTo([input], target);
}

export function flatten(input: RawTensor, start = 0, end = -1): RawTensor {
  return reshapeTo([input], flattenShape(input.layout.shape, start, end));
}

export function unflatten(input: RawTensor, axis: number, sizes: Shape): RawTensor {
  return reshapeTo([input], unflattenShape(input.layout.shape, axis, sizes));
}

export function squeeze(input: RawTensor, axis?: number): RawTensor {
  return reshapeTo([input], squeezeShape(input.layout.shape, axis));
}

export function unsqueeze(input: RawTensor, axis: number): RawTensor {
  return reshapeTo([input], unsqueezeShape("unsqueeze", input.layout.shape, axis));
}

export function expandDims(input: RawTensor, axis: number): RawTensor {
  return reshapeTo([input], unsqueezeShape("expandDims", input.layout.shape, axis));
}

export function expand(input: RawTensor, shape: Shape): RawTensor {
  return expandTo([input], expandShape("expand", input.layout.shape, shape));
}

export function broadcastTo(input: RawTensor, shape: Shape): RawTensor {
  return expandTo([input], expandShape("broadcastTo", input.layout.shape, shape));
}
