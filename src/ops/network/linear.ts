import type { Shape } from "../../../types/shape.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { ShapeError } from "../../core/errors.js";
import { embeddingShape, linearShape } from "./rules/linear.js";
import { showValue } from "../../core/show.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectTensor } from "../arguments.js";
import { matrixTranspose } from "../view/axes.js";
import { eq } from "../elementwise/compare.js";
import { to } from "../copy/copy.js";
import { detach } from "../gradients/gradients.js";
import { expectIndex, readIndices } from "../index/indexing.js";
import { where } from "../index/masks.js";
import { matmul } from "../products/matmul.js";
import { reshape, unsqueeze } from "../view/reshape.js";
import { takeSlices } from "../index/selection.js";
import { expectFloats, expectPartner, optionalParameter } from "./arguments.js";

/** All but the last axis merged into one. */
function asRows(tensor: RawTensor): RawTensor {
  const { shape } = tensor.layout;
  return reshape(tensor, [elementCount(shape.slice(0, -1)), shape[shape.length - 1]]);
}

const affine = primitive<RawTensor[]>({
  name: "linear",
  forward([input, weight, bias]) {
    const transposed = weight.withLayout(weight.layout.pickAxes([1, 0]));
    const out = matmul(input, transposed);
    transposed.dispose();
    if (bias !== undefined) kernels.binary("add", out, out, bias);
    return out;
  },
  gradient({ inputs, index, save }) {
    if (index === 2) return (grad) => grad;
    const savedOther = save(inputs[1 - index]);
    if (index === 0) return (grad) => matmul(grad, savedOther());
    // In this order the result has the weight's own layout, and needs no copy to become its `grad`.
    return (grad) => matmul(matrixTranspose(asRows(grad)), asRows(savedOther()));
  },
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
  return affine(bias === undefined ? [input, weight] : [input, weight, bias]);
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
  const positions = readIndices(operation, indices, count, () => `${count} rows`);
  return withTemporaries(() => {
    const rows = reshape(takeSlices(weight, 0, positions), shape);
    if (padding === undefined) return rows;
    return where(unsqueeze(eq(to(indices, "int64"), padding), -1), detach(rows), rows);
  });
}
