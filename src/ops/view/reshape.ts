import type { Shape } from "../../../types/shape.js";
import { expandTo } from "../../autograd/basic-ops.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { showShape } from "../../core/show.js";
import { reshapeLayout } from "../../core/view-layouts.js";
import { expectTensor } from "../arguments.js";
import { expandShape } from "./rules/expand.js";
import { flattenShape } from "./rules/flatten.js";
import { reshapeShape } from "./rules/reshape.js";
import { squeezeShape } from "./rules/squeeze.js";
import { unflattenShape } from "./rules/unflatten.js";
import { unsqueezeShape } from "./rules/unsqueeze.js";

/** `reshape` to a shape that is already checked. */
export const reshapeTo: Defined<[RawTensor], Shape> = defineOp({
  name: "reshape",
  forward([input], shape) {
    const layout = reshapeLayout(input.layout, shape);
    if (layout !== undefined) return input.withLayout(layout);
    const copy = RawTensor.allocate(shape, input.dtype);
    kernels.copy({ storage: copy.storage, layout: Layout.rowMajor(input.layout.shape) }, input);
    return copy;
  },
  gradient: (grad, { shapes: [shape] }) => [reshapeTo([grad], shape)],
  locate: (shape) => (whole) => reshapeLayout(whole, shape),
});

export function reshape(input: RawTensor, shape: Shape): RawTensor {
  return reshapeTo([input], reshapeShape("reshape", input.layout.shape, shape));
}

export function reshapeAs(input: RawTensor, other: RawTensor): RawTensor {
  return reshapeTo(
    [input],
    reshapeShape("reshapeAs", input.layout.shape, expectTensor("reshapeAs", other).layout.shape),
  );
}

function viewUnder(operation: string, input: RawTensor, shape: Shape): RawTensor {
  const { layout } = input;
  const target = reshapeShape(operation, layout.shape, shape);
  if (!layout.isContiguous && reshapeLayout(layout, target) === undefined) {
    throw new ShapeError(
      `${operation}: strides ${showShape(layout.strides)} need a copy: ${showShape(layout.shape)} to ${showShape(target)}. ` +
        "Use reshape, which copies when it must",
    );
  }
  return reshapeTo([input], target);
}

export function view(input: RawTensor, shape: Shape): RawTensor {
  return viewUnder("view", input, shape);
}

export function viewAs(input: RawTensor, other: RawTensor): RawTensor {
  return viewUnder("viewAs", input, expectTensor("viewAs", other).layout.shape);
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

export function expandAs(input: RawTensor, other: RawTensor): RawTensor {
  return expandTo(
    [input],
    expandShape("expandAs", input.layout.shape, expectTensor("expandAs", other).layout.shape),
  );
}
