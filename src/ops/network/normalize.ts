import { defineOp } from "../../autograd/define-op.js";
import { withoutRecording } from "../../autograd/mode.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike, dense, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { wrongAxes } from "../../core/rules/parameter.js";
import { checkSizes, elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import { checkOptions, expectAmount, expectFloats, optionalParameter, readFlag } from "../arguments.js";
import { contiguous } from "../copy/copy.js";
import { add, add_, mul, mul_, sub } from "../elementwise/arithmetic.js";
import { rsqrt } from "../elementwise/unary.js";
import { checkWritable } from "../elementwise/write.js";
import { detach } from "../gradients/gradients.js";
import { variance } from "../reduce/statistics.js";
import { mean } from "../reduce/totals.js";
import { transpose } from "../view/axes.js";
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
    const out = needs[0] && allocateLike(grad.layout, grad.dtype);
    if (out) kernels.layerNormGradient(out, dense(input), dense(weight), dense(grad), eps);
    return [out, needs[1] && mul_(standardize(input, eps), grad), grad];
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

export interface BatchNormOptions extends LayerNormOptions {
  readonly training?: unknown;
  readonly momentum?: unknown;
}

export function batchNorm(
  given: unknown,
  givenMean: unknown,
  givenVariance: unknown,
  options?: BatchNormOptions,
  operation = "batchNorm",
): RawTensor {
  checkOptions(operation, options, ["weight", "bias", "training", "momentum", "eps"]);
  const input = expectFloats(operation, given);
  const { shape } = input.layout;
  if (shape.length < 2) throw wrongAxes(operation, "input", "[batch, channels, ...]", shape);
  const [batch, channels, ...rest] = shape;
  const [runningMean, runningVariance, weight, bias] = Object.entries({
    "running mean": givenMean,
    "running variance": givenVariance,
    weight: options?.weight,
    bias: options?.bias,
  }).map(([role, value]) => optionalParameter(operation, role, value, [channels], input));
  const training = readFlag(operation, "training", options?.training);
  const momentum = expectAmount(
    operation,
    "momentum",
    options?.momentum === undefined ? 0.1 : options.momentum,
    1,
  );
  const eps = expectAmount(operation, "eps", options?.eps ?? 1e-5);
  const perChannel = (values: RawTensor): RawTensor => reshape(values, [channels, ...rest.map(() => 1)]);

  const byBatchStatistics = (): RawTensor => {
    const count = batch * elementCount(rest);
    if (count === 1) {
      throw new ShapeError(
        `${operation}: training needs more than one value for each channel; got ${showShape(shape)}`,
      );
    }
    for (const running of [runningMean, runningVariance]) if (running) checkWritable(operation, running);
    const rows = contiguous(reshape(transpose(input, 0, 1), [channels, count]));
    withoutRecording(() => {
      if (count === 0) return;
      if (runningMean) add_(mul_(runningMean, 1 - momentum), mul(mean(rows, 1), momentum));
      if (runningVariance) add_(mul_(runningVariance, 1 - momentum), mul(variance(rows, 1), momentum));
    });
    return transpose(reshape(standardize(rows, eps), [channels, batch, ...rest]), 0, 1);
  };

  const byRunningStatistics = (): RawTensor => {
    if (runningMean === undefined || runningVariance === undefined) {
      throw new TypeError(`${operation}: needs a running mean and variance unless training is true`);
    }
    return mul(
      sub(input, perChannel(detach(runningMean))),
      perChannel(rsqrt(add(detach(runningVariance), eps))),
    );
  };

  return withTemporaries(() => {
    const normalized = training ? byBatchStatistics() : byRunningStatistics();
    const scaled = weight ? mul(normalized, perChannel(weight)) : normalized;
    return bias ? add(scaled, perChannel(bias)) : contiguous(scaled);
  });
}
