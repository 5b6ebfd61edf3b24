import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike, dense, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount, expectFloats, optionalParameter, readNumber } from "../arguments.js";
import { add, div, mul, sub } from "../elementwise/arithmetic.js";
import { clamp } from "../elementwise/clamp.js";
import { rsqrt, square } from "../elementwise/unary.js";
import { norm } from "../reduce/norm.js";
import { variance } from "../reduce/statistics.js";
import { mean } from "../reduce/totals.js";
import { flatten, reshape } from "../view/reshape.js";
import { channelsOf, checkChannelGroups, checkNormalizedShape } from "./rules/normalize.js";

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

const scaleRows = defineOp<[input: RawTensor, weight: RawTensor], number>({
  name: "rmsNorm",
  forward([input, weight], eps) {
    const out = allocateLike(input.layout, input.dtype);
    kernels.rmsNorm(out, dense(input), dense(weight), eps);
    return out;
  },
  save: ({ inputs }) => inputs,
  gradient(grad, { saved: [input, weight], needs, settings: eps }) {
    const scale = rsqrt(add(mean(square(input), -1, { keepdim: true }), eps));
    const [unit, weighted] = [mul(input, scale), mul(grad, weight)];
    const stretch = mean(mul(weighted, unit), -1, { keepdim: true });
    return [needs[0] && mul(sub(weighted, mul(unit, stretch)), scale), needs[1] && mul(unit, grad)];
  },
});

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
  const sizes = checkNormalizedShape(operation, shape, givenSizes);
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

/** A weight or bias of `[channels]`, as it broadcasts against `[batch, channels, ...]`. */
export function alongChannels(vector: RawTensor, input: RawTensor): RawTensor {
  return reshape(vector, input.layout.shape.slice(1).fill(1, 1));
}

export function groupNorm(
  given: unknown,
  givenGroups: unknown,
  options?: LayerNormOptions,
  operation = "groupNorm",
): RawTensor {
  checkOptions(operation, options, ["weight", "bias", "eps"]);
  const input = expectFloats(operation, given);
  const { shape } = input.layout;
  const channels = channelsOf(operation, shape);
  const groups = checkChannelGroups(operation, givenGroups, channels);
  const weight = optionalParameter(operation, "weight", options?.weight, [channels], input);
  const bias = optionalParameter(operation, "bias", options?.bias, [channels], input);
  const eps = expectAmount(operation, "eps", options?.eps ?? 1e-5);
  return withTemporaries(() => {
    const rows = reshape(input, [shape[0] * groups, elementCount(shape.slice(1)) / groups]);
    const standard = reshape(standardize(rows, eps), shape);
    const stretched = weight ? mul(standard, alongChannels(weight, input)) : standard;
    return bias ? add(stretched, alongChannels(bias, input)) : stretched;
  });
}

export function rmsNorm(
  given: unknown,
  givenSizes: unknown,
  options?: LayerNormOptions,
  operation = "rmsNorm",
): RawTensor {
  checkOptions(operation, options, ["weight", "eps"]);
  const input = expectFloats(operation, given);
  const sizes = checkNormalizedShape(operation, input.layout.shape, givenSizes);
  const weight = optionalParameter(operation, "weight", options?.weight, sizes, input);
  const spacingAtOne = input.dtype === "float32" ? 2 ** -23 : Number.EPSILON;
  const eps = expectAmount(operation, "eps", options?.eps ?? spacingAtOne);
  return withTemporaries(() => {
    if (sizes.length === 1) return scaleRows([input, weight ?? constantRow(input, 1)], eps);
    const rows = flatten(input, -sizes.length);
    return reshape(
      scaleRows([rows, weight ? flatten(weight) : constantRow(rows, 1)], eps),
      input.layout.shape,
    );
  });
}

export function normalize(
  given: unknown,
  options?: { readonly p?: unknown; readonly dim?: unknown; readonly eps?: unknown },
): RawTensor {
  const operation = "normalize";
  checkOptions(operation, options, ["p", "dim", "eps"]);
  const input = expectFloats(operation, given);
  const axis = resolveAxis(operation, input.layout.shape, options?.dim ?? 1);
  const p = readNumber(operation, "p", options?.p, 2);
  const eps = expectAmount(operation, "eps", options?.eps ?? 1e-12);
  return withTemporaries(() => div(input, clamp(norm(input, axis, { p, keepdim: true }), eps)));
}
