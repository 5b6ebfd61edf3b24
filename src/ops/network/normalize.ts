import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike, dense, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { checkSizes, elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount, expectFloats, optionalParameter } from "../arguments.js";
import { add, mul, sub } from "../elementwise/arithmetic.js";
import { rsqrt } from "../elementwise/unary.js";
import { variance } from "../reduce/statistics.js";
import { mean } from "../reduce/totals.js";
import { reshape } from "../view/reshape.js";
import { checkEndsWith } from "./rules/linear.js";

function constantRow({ layout, dtype }: RawTensor, value: number): RawTensor {
  return filledWith(layout.shape.slice(-1), dtype, value);
}

const normalizeRows = defineOp<[input: RawTensor, weight: RawTensor, bias: RawTensor], number>({
  name: "layerNorm",
  forward([input, weight, bias], eps) {
    const out = allocateLike(input.layout, input.dtype);
    kernels.layerNorm(out, dense(input), dense(weight), dense(bias), eps);
    return out;
  },
  save: ({ inputs: [input, weight], needs }) => [(needs[0] || needs[1]) && input, needs[0] && weight],
  gradient: (grad, { saved: [input, weight], needs, settings: eps }) => [
    needs[0] && rowsGradient(mul(grad, weight), input, eps),
    needs[1] && mul(standardize(input, eps), grad),
    grad,
  ],
  fusedGradient(grad, { saved: [input, weight], needs, settings: eps }) {
    const grads = dense(grad);
    const out = needs[0] && allocateLike(grad.layout, grad.dtype);
    if (out) kernels.layerNormGradient(out, dense(input), dense(weight), grads, eps);
    const ofWeight = needs[1] && RawTensor.allocate(input.layout.shape.slice(-1), grad.dtype);
    if (ofWeight) kernels.layerNormWeightGradient(ofWeight, dense(input), grads, eps);
    return [out, ofWeight, grads];
  },
});

/** Normalizing discards any shift of a row and any stretch, so those two parts of the gradient go. */
function rowsGradient(grad: RawTensor, input: RawTensor, eps: number): RawTensor {
  const rowMean = (values: RawTensor): RawTensor => mean(values, -1, { keepdim: true });
  const standard = standardize(input, eps);
  const scale = rsqrt(add(variance(input, -1, { keepdim: true, correction: 0 }), eps));
  return mul(sub(sub(grad, rowMean(grad)), mul(standard, rowMean(mul(grad, standard)))), scale);
}

/** Normalizes along the last axis. The caller's scope frees the temporaries. */
function standardize(input: RawTensor, eps: number, weight?: RawTensor, bias?: RawTensor): RawTensor {
  return normalizeRows([input, weight ?? constantRow(input, 1), bias ?? constantRow(input, 0)], eps);
}

export interface LayerNormOptions {
  readonly weight?: unknown;
  readonly bias?: unknown;
  readonly eps?: unknown;
}

export function layerNorm(
  given: unknown,
  givenSizes: unknown,
  options?: LayerNormOptions,
  operation = "layerNorm",
): RawTensor {
  checkOptions(operation, options, ["weight", "bias", "eps"]);
  const input = expectFloats(operation, given);
  const { shape } = input.layout;
  const sizes = checkSizes(operation, givenSizes);
  if (sizes.length === 0) throw new ShapeError(`${operation}: the normalized shape needs at least one size`);
  checkEndsWith(operation, shape, sizes);
  const weight = optionalParameter(operation, "weight", options?.weight, sizes, input);
  const bias = optionalParameter(operation, "bias", options?.bias, sizes, input);
  const eps = expectAmount(operation, "eps", options?.eps ?? 1e-5);
  return withTemporaries(() => {
    if (sizes.length === 1) return standardize(input, eps, weight, bias);
    const row = [elementCount(sizes)];
    const rows = reshape(input, [...shape.slice(0, -sizes.length), ...row]);
    return reshape(standardize(rows, eps, weight && reshape(weight, row), bias && reshape(bias, row)), shape);
  });
}
