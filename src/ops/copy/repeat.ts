import type { Shape } from "../../../types/shape.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { repeatShape } from "./rules/repeat.js";
import { checkSizes } from "../../core/rules/sizes.js";
import { Layout } from "../../core/layout.js";

/** A layout of the result as `[...counts, ...shape]`: which copy, then where in it. */
function copiesIn({ strides, offset }: Layout, counts: Shape, shape: Shape): Layout {
  const lead = counts.length - shape.length;
  const betweenCopies = strides.map((stride, axis) => stride * (shape[axis - lead] ?? 1));
  return new Layout([...counts, ...shape], [...betweenCopies, ...strides.slice(lead)], offset);
}

const tile = primitive<[RawTensor], Shape>({
  name: "repeat",
  forward([input], counts) {
    const { shape } = input.layout;
    const out = RawTensor.allocate(repeatShape(shape, counts), input.dtype);
    kernels.copy({ storage: out.storage, layout: copiesIn(out.layout, counts, shape) }, input);
    return out;
  },
  gradient({ inputs: [input], settings: counts }) {
    const { shape } = input.layout;
    // The backward pass sums over the leading axes.
    return (grad) => grad.withLayout(copiesIn(grad.layout, counts, shape));
  },
});

export function repeat(input: RawTensor, counts: unknown): RawTensor {
  return tile([input], checkSizes("repeat", counts));
}
