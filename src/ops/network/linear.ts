import type { Shape } from "../../../types/shape.js";
import { defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { transposed, withContiguous } from "../../backends/operands.js";
import { ShapeError } from "../../core/errors.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { checkOptions, expectFloats, expectPartner, expectTensor, optionalParameter } from "../arguments.js";
import { eq } from "../elementwise/compare.js";
import { detach } from "../gradients/gradients.js";
import { expectIndex } from "../index/indexing.js";
import { where } from "../index/masks.js";
import { checkedPositions, takeSlices } from "../index/selection.js";
import { matmul, multiply } from "../products/matmul.js";
import { matrixTranspose } from "../view/axes.js";
import { flatten, reshape, unsqueeze } from "../view/reshape.js";
import { embeddingShape, linearShape } from "./rules/linear.js";

/** All but the last axis merged into one. */
function asRows(tensor: RawTensor): RawTensor {
  const { shape } = tensor.layout;
  return reshape(tensor, [elementCount(shape.slice(0, -1)), shape[shape.length - 1]]);
}

const affine = defineOp<RawTensor[], Shape>({
  name: "linear",
  forward([input, weight, bias], shape) {
    if (bias === undefined) return multiply(input, transposed(weight), shape);
    return withContiguous(bias, (row) => multiply(input, transposed(weight), shape, row));
  },
  save: ({ inputs: [input, weight], needs }) => [needs[1] && input, needs[0] && weight],
  gradient: (grad, { saved: [input, weight], needs }) => [
    needs[0] && matmul(grad, weight),
    // In this order the result has the weight's own layout, and needs no copy to become its `grad`.
    needs[1] && matmul(matrixTranspose(asRows(grad)), asRows(input)),
    grad,
  ],
});

export function linear(
  givenInput: unknown,
  givenWeight: unknown,
  givenBias?: unknown,
  operation = "linear",
): RawTensor {
  const input = expectFloats(operation, givenInput);
  const weight = expectPartner(operation, "weight", givenWeight, input);
  const shape = linearShape(operation, input.layout.shape, weight.layout.shape);
  const bias = optionalParameter(operation, "bias", givenBias, shape.slice(-1), input);
  return affine(bias === undefined ? [input, weight] : [input, weight, bias], shape);
}

/** A caller's `paddingIdx` as a row of the table. */
export function resolvePaddingIndex(operation: string, index: unknown, [count]: Shape): number | undefined {
  if (index === undefined) return undefined;
  if (typeof index !== "number" || !Number.isInteger(index) || index < -count || index >= count) {
    throw new ShapeError(`${operation}: paddingIdx ${showValue(index)} is out of range for ${count} rows`);
  }
  return index < 0 ? index + count : index;
}

export function embedding(
  givenIndices: unknown,
  givenWeight: unknown,
  options?: { readonly paddingIdx?: unknown },
  operation = "embedding",
): RawTensor {
  checkOptions(operation, options, ["paddingIdx"]);
  const indices = expectIndex(operation, givenIndices);
  const weight = expectTensor(operation, givenWeight);
  const shape = embeddingShape(operation, indices.layout.shape, weight.layout.shape);
  const padding = resolvePaddingIndex(operation, options?.paddingIdx, weight.layout.shape);
  const [count] = weight.layout.shape;
  return withTemporaries(() => {
    const positions = checkedPositions(operation, indices, count, () => `${count} rows`);
    const rows = reshape(takeSlices(weight, 0, flatten(positions)), shape);
    if (padding === undefined) return rows;
    return where(unsqueeze(eq(positions, padding), -1), detach(rows), rows);
  });
}
