// The primitives under every operation that reads or writes at run-time indices.
import type { Shape } from "../../../types/shape.js";
import { copyAs, zeroGradient } from "../../autograd/fit.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import type { Selection } from "../../backends/kernels.js";
import { selectSlices } from "../../backends/selection.js";
import type { Layout } from "../../core/layout.js";

/** Some elements of a tensor. Its indices are checked and private, so the backward pass need not save them. */
export interface Choice {
  /** Finds the elements in any layout of the tensor's shape. */
  readonly locate: (whole: Layout) => Selection;
  /** The shape that they make when taken out. */
  readonly shape: Shape;
}

function takeOut(whole: RawTensor, { locate, shape }: Choice): RawTensor {
  const out = RawTensor.allocate(shape, whole.dtype);
  kernels.take(out, whole.storage, locate(whole.layout));
  return out;
}

/** Writes or adds `values` to the chosen elements of `whole`, and records nothing. */
export function putInto(
  whole: RawTensor,
  { locate }: Choice,
  values: RawTensor,
  accumulate: boolean,
): RawTensor {
  const isReady = values.layout.isContiguous && values.storage !== whole.storage;
  const copy = isReady ? undefined : copyAs(values, values.dtype);
  kernels.put(whole.storage, locate(whole.layout), copy ?? values, accumulate);
  copy?.dispose();
  return whole;
}

/** A copy of the chosen elements. */
export const take: (inputs: [whole: RawTensor], choice: Choice) => RawTensor = primitive<[RawTensor], Choice>(
  {
    name: "gather",
    forward: ([whole], choice) => takeOut(whole, choice),
    gradient({ inputs: [whole], settings: choice }) {
      const { shape } = whole.layout;
      return (grad) => putInto(zeroGradient(shape, grad.dtype), choice, grad, true);
    },
  },
);

interface Put {
  readonly choice: Choice;
  readonly accumulate: boolean;
}

/** A copy of a tensor with values written over the chosen elements, or added to them. */
export const put: (inputs: [whole: RawTensor, values: RawTensor], settings: Put) => RawTensor = primitive<
  [RawTensor, RawTensor],
  Put
>({
  name: "scatter",
  forward: ([whole, values], { choice, accumulate }) =>
    putInto(copyAs(whole, whole.dtype), choice, values, accumulate),
  gradient({ index, settings: { choice, accumulate } }) {
    if (index === 1) return (grad) => takeOut(grad, choice);
    if (accumulate) return (grad) => grad;
    return (grad) => putInto(copyAs(grad, grad.dtype), choice, zeroGradient(choice.shape, grad.dtype), false);
  },
});

/** The slices at `positions` along an axis, which the caller has checked and will not change. */
export function takeSlices(input: RawTensor, axis: number, positions: Int32Array): RawTensor {
  const shape = input.layout.shape.with(axis, positions.length);
  return take([input], { shape, locate: (whole) => selectSlices(whole, axis, positions) });
}
