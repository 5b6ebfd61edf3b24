import { defineOp, type Gradient } from "../../autograd/define-op.js";
import { differentiating } from "../../autograd/derived-rules.js";
import { withoutRecording } from "../../autograd/mode.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike, copyAs, dense, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import { checkOptions, expectAmount, expectFloats, optionalParameter, readFlag } from "../arguments.js";
import { repeat } from "../copy/repeat.js";
import { add, add_, mul, mul_, sub } from "../elementwise/arithmetic.js";
import { copy_ } from "../elementwise/overwrite.js";
import { rsqrt } from "../elementwise/unary.js";
import { checkWritable } from "../elementwise/write.js";
import { variance as varianceOf } from "../reduce/statistics.js";
import { mean as meanOf } from "../reduce/totals.js";
import { reshape } from "../view/reshape.js";
import { alongChannels, type LayerNormOptions } from "./normalize.js";
import { channelsOf, checkSeveralPerChannel } from "./rules/normalize.js";

interface Normalizing {
  readonly eps: number;
  /** Whether the mean and variance are the input's own, and so depend on it. */
  readonly training: boolean;
}

/** From recorded operations. Takes the input, the weight, the bias, the mean and the variance. */
function normalizeInSteps(
  [input, ...vectors]: readonly RawTensor[],
  { eps, training }: Normalizing,
): RawTensor {
  const { shape } = input.layout;
  const [weight, bias, ...moments] = vectors.map((vector) => alongChannels(vector, input));
  const axes = [...shape.keys()].toSpliced(1, 1);
  const [mean, variance] = training
    ? [meanOf(input, axes, { keepdim: true }), varianceOf(input, axes, { keepdim: true, correction: 0 })]
    : moments;
  return add(mul(sub(input, mean), mul(rsqrt(add(variance, eps)), weight)), bias);
}

/** No gradient depends on the bias, so any will do in its place. */
const gradientInSteps: Gradient<Normalizing> = (grad, context) => {
  const saved = context.saved.with(2, filledWith(context.shapes[2], grad.dtype, 0));
  return differentiating(normalizeInSteps)(grad, { ...context, saved });
};

const normalizeChannels = defineOp<readonly RawTensor[], Normalizing>({
  name: "batchNorm",
  forward([input, weight, bias, mean, variance], { eps }) {
    const out = allocateLike(input.layout, input.dtype);
    kernels.batchNorm(out, dense(input), { mean, variance }, dense(weight), dense(bias), eps);
    return out;
  },
  save: ({ inputs: [input, weight, , ...moments] }) => [input, weight, false, ...moments],
  gradient: gradientInSteps,
  fusedGradient(grad, context) {
    const { saved, settings } = context;
    if (!settings.training) return gradientInSteps(grad, context);
    const [input, weight, , mean, variance] = saved;
    const grads = [input, weight, weight].map(({ layout, dtype }) => allocateLike(layout, dtype));
    const out = { input: grads[0], weight: grads[1], bias: grads[2] };
    kernels.batchNormGradient(
      out,
      dense(grad),
      dense(input),
      { mean, variance },
      dense(weight),
      settings.eps,
    );
    return grads;
  },
});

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
  const {
    dtype,
    layout: { shape },
  } = input;
  const channels = [channelsOf(operation, shape)];
  const runningMean = optionalParameter(operation, "running mean", givenMean, channels, input);
  const runningVariance = optionalParameter(operation, "running variance", givenVariance, channels, input);
  const weight = optionalParameter(operation, "weight", options?.weight, channels, input);
  const bias = optionalParameter(operation, "bias", options?.bias, channels, input);
  const training = readFlag(operation, "training", options?.training);
  const momentum = expectAmount(
    operation,
    "momentum",
    options?.momentum === undefined ? 0.1 : options.momentum,
    1,
  );
  const eps = expectAmount(operation, "eps", options?.eps ?? 1e-5);

  const batchMoments = (): RawTensor[] => {
    const count = elementCount(shape.toSpliced(1, 1));
    if (count === 1) {
      throw new ShapeError(
        `${operation}: training needs more than one value for each channel; got ${showShape(shape)}`,
      );
    }
    for (const running of [runningMean, runningVariance]) if (running) checkWritable(operation, running);
    const [mean, variance] = [RawTensor.allocate(channels, dtype), RawTensor.allocate(channels, dtype)];
    kernels.channelMoments({ mean, variance }, dense(input));
    withoutRecording(() => {
      if (count === 0) return;
      if (runningMean) add_(mul_(runningMean, 1 - momentum), mul(mean, momentum));
      // The running variance is the unbiased one.
      if (runningVariance)
        add_(mul_(runningVariance, 1 - momentum), mul(variance, (momentum * count) / (count - 1)));
    });
    return [mean, variance];
  };

  const runningMoments = (): RawTensor[] => {
    if (runningMean === undefined || runningVariance === undefined) {
      throw new TypeError(`${operation}: needs a running mean and variance unless training is true`);
    }
    // Copies, since training may change these before the backward pass.
    return [copyAs(runningMean, dtype), copyAs(runningVariance, dtype)];
  };

  return withTemporaries(() => {
    const moments = training ? batchMoments() : runningMoments();
    const parameters = [weight ?? filledWith(channels, dtype, 1), bias ?? filledWith(channels, dtype, 0)];
    return normalizeChannels([input, ...parameters, ...moments], { eps, training });
  });
}

export interface InstanceNormOptions extends LayerNormOptions {
  readonly runningMean?: unknown;
  readonly runningVar?: unknown;
  readonly useInputStats?: unknown;
  readonly momentum?: unknown;
}

/** A batch norm of one example, which has the channels of all the examples. */
export function instanceNorm(
  given: unknown,
  options?: InstanceNormOptions,
  operation = "instanceNorm",
): RawTensor {
  checkOptions(operation, options, [
    "weight",
    "bias",
    "runningMean",
    "runningVar",
    "useInputStats",
    "momentum",
    "eps",
  ]);
  const input = expectFloats(operation, given);
  const { shape } = input.layout;
  const channels = channelsOf(operation, shape);
  const perChannel = (role: string, value: unknown): RawTensor | undefined =>
    optionalParameter(operation, role, value, [channels], input);
  const parameters = [perChannel("weight", options?.weight), perChannel("bias", options?.bias)];
  const running = [
    perChannel("running mean", options?.runningMean),
    perChannel("running variance", options?.runningVar),
  ];
  const training = readFlag(operation, "useInputStats", options?.useInputStats, true);
  if (training) {
    checkSeveralPerChannel(operation, shape);
    for (const statistic of running) if (statistic) checkWritable(operation, statistic);
  } else if (running.includes(undefined)) {
    throw new TypeError(`${operation}: needs a running mean and variance unless useInputStats is true`);
  }
  const [batch] = shape;
  return withTemporaries(() => {
    const forEachExample = (vector: RawTensor | undefined): RawTensor | undefined =>
      vector && repeat(vector, [batch]);
    const [weight, bias] = parameters.map(forEachExample);
    const own = withoutRecording(() => running.map(forEachExample));
    const joined = reshape(input, [1, batch * channels, elementCount(shape.slice(2))]);
    const settings = { weight, bias, training, momentum: options?.momentum, eps: options?.eps };
    const result = batchNorm(joined, own[0], own[1], settings, operation);
    withoutRecording(() => {
      if (!training || input.numel === 0) return;
      own.forEach((updated, slot) => {
        const statistic = running[slot];
        if (statistic && updated) copy_(statistic, meanOf(reshape(updated, [batch, channels]), 0));
      });
    });
    return reshape(result, shape);
  });
}
