import type { Shape } from "../../../types/shape.js";
import { part } from "../../autograd/basic-ops.js";
import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { Layout } from "../../core/layout.js";
import { checkSizes } from "../../core/rules/sizes.js";
import { repeatShape } from "./rules/repeat.js";

/** A layout of the result as `[...counts, ...shape]`: which copy, then where in it. */
function copiesIn({ strides, offset }: Layout, counts: Shape, shape: Shape): Layout {
  const lead = counts.length - shape.length;
  const betweenCopies = strides.map((stride, axis) => stride * (shape[axis - lead] ?? 1));
  return new Layout([...counts, ...shape], [...betweenCopies, ...strides.slice(lead)], offset);
}

const copies = defineOp<[RawTensor], Shape>({
  name: "repeat",
  forward([input], counts) {
    const { shape } = input.layout;
    const out = RawTensor.allocate(repeatShape("repeat", shape, counts), input.dtype);
    kernels.copy({ storage: out.storage, layout: copiesIn(out.layout, counts, shape) }, input);
    return out;
  },
  // The backward pass sums over the leading axes.
  gradient: (grad, { shapes: [shape], settings: counts }) => [
    part([grad], (whole) => copiesIn(whole, counts, shape)),
  ],
});

export function repeat(input: RawTensor, counts: unknown): RawTensor {
  return copies([input], checkSizes("repeat", counts));
}

export function tile(input: RawTensor, given: unknown): RawTensor {
  const counts = checkSizes("tile", given);
  while (counts.length < input.ndim) counts.unshift(1);
  repeatShape("tile", input.layout.shape, counts);
  return copies([input], counts);
}
