import { part } from "../../autograd/basic-ops.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { resolveAxes } from "../../core/rules/axis.js";
import { diagonalLayout, flipLayout } from "../../core/view-layouts.js";
import { diagonalShape } from "./rules/diagonal.js";
import { movedimOrder } from "./rules/movedim.js";
import { permuteOrder } from "./rules/permute.js";
import { matrixTransposeOrder, transposeOrder } from "./rules/transpose.js";

type Axes = readonly number[];

const reorder: Defined<[RawTensor], Axes> = defineOp({
  name: "permute",
  forward: ([input], order) => input.withLayout(input.layout.pickAxes(order)),
  gradient: (grad, { settings: order }) => [
    reorder(
      [grad],
      order.map((_, axis) => order.indexOf(axis)),
    ),
  ],
  locate: (order) => (whole) => whole.pickAxes(order),
});

const reverse: Defined<[RawTensor], Axes> = defineOp({
  name: "flip",
  forward: ([input], axes) => input.withLayout(flipLayout(input.layout, axes)),
  gradient: (grad, { settings: axes }) => [reverse([grad], axes)],
  locate: (axes) => (whole) => flipLayout(whole, axes),
});

export function permute(input: RawTensor, axes: Axes): RawTensor {
  return reorder([input], permuteOrder(input.layout.shape, axes));
}

export function transpose(input: RawTensor, first: number, second: number): RawTensor {
  return reorder([input], transposeOrder(input.layout.shape, first, second));
}

/** `mT`: the last two axes swapped. */
export function matrixTranspose(input: RawTensor): RawTensor {
  return reorder([input], matrixTransposeOrder(input.layout.shape));
}

/** `T`: all the axes in reverse order. */
export function reverseAxes(input: RawTensor): RawTensor {
  const order = input.layout.shape.map((_, axis, shape) => shape.length - 1 - axis);
  return reorder([input], order);
}

export function movedim(input: RawTensor, source: number | Axes, destination: number | Axes): RawTensor {
  return reorder([input], movedimOrder(input.layout.shape, source, destination));
}

export function flip(input: RawTensor, axes: number | Axes): RawTensor {
  return reverse([input], resolveAxes("flip", input.layout.shape, typeof axes === "number" ? [axes] : axes));
}

export function diagonal(input: RawTensor, offset = 0, rowAxis = 0, columnAxis = 1): RawTensor {
  const { rows, columns, sizes } = diagonalShape(input.layout.shape, offset, rowAxis, columnAxis);
  return part([input], (whole) => diagonalLayout(whole, sizes, offset, rows, columns));
}
