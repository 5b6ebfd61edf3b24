import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { part } from "../../autograd/basic-ops.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import type { Layout } from "../../core/layout.js";
import { resolveNewAxis } from "../../core/rules/axis.js";
import { promote } from "../../core/rules/promote.js";
import { narrowLayout, selectLayout } from "../../core/view-layouts.js";
import { expectTensors } from "../arguments.js";
import { resolveRealAxis } from "../view/rules/select.js";
import { catShape, checkAnyToJoin, stackShape } from "./rules/join.js";

interface Assembly {
  readonly shape: Shape;
  /** Where an input goes, in any layout of the result's shape. */
  readonly place: (whole: Layout, input: number) => Layout;
  /** What the result holds where no input goes, if there is such a place. */
  readonly background?: number | bigint;
}

/** A new tensor with each input copied to its own part of it. */
export const assemble: Defined<readonly RawTensor[], Assembly> = defineOp({
  name: "cat",
  forward(inputs, { shape, place, background }) {
    const dtype = inputs.reduce<DType>((widest, input) => promote(widest, input.dtype), "bool");
    const out = RawTensor.allocate(shape, dtype);
    const { storage, layout } = out;
    if (background !== undefined) kernels.fill(out, background);
    inputs.forEach((input, index) => kernels.copy({ storage, layout: place(layout, index) }, input));
    return out;
  },
  gradient: (grad, { needs, settings: { place } }) =>
    needs.map((isNeeded, index) => isNeeded && part([grad], (whole) => place(whole, index))),
  fusedGradient: (grad, { needs, settings: { place } }) =>
    needs.map((isNeeded, index) => isNeeded && grad.withLayout(place(grad.layout, index))),
});

export function cat(list: unknown, axis: unknown = 0): RawTensor {
  const inputs = expectTensors("cat", list);
  checkAnyToJoin("cat", inputs.length);
  const shapes = inputs.map((input) => input.layout.shape);
  const position = resolveRealAxis("cat", shapes[0], axis);
  const shape = catShape(shapes, position);
  const edges = [0];
  for (const [index, sizes] of shapes.entries()) edges.push(edges[index] + sizes[position]);
  return assemble(inputs, {
    shape,
    place: (whole, index) => narrowLayout(whole, position, edges[index], shapes[index][position]),
  });
}

export function stack(list: unknown, axis: unknown = 0): RawTensor {
  const inputs = expectTensors("stack", list);
  checkAnyToJoin("stack", inputs.length);
  const shapes = inputs.map((input) => input.layout.shape);
  const shape = stackShape(shapes, axis);
  const position = resolveNewAxis("stack", shapes[0], axis);
  return assemble(inputs, { shape, place: (whole, index) => selectLayout(whole, position, index) });
}
