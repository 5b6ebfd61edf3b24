import { kernels } from "../dispatch.js";
import type { BatchNormGradients, Moments, Operand } from "../kernels.js";
import { reshaped, withBuffer, withConstant } from "../operands.js";

/** A vector, to broadcast along the channels of `input`. */
function perChannel(vector: Operand, { layout }: Operand): Operand {
  return reshaped(vector, layout.shape.slice(1).fill(1, 1));
}

function otherAxes({ layout }: Operand): number[] {
  return [...layout.shape.keys()].toSpliced(1, 1);
}

/** Divides totals over the channels of `input` by how many elements each has. */
function average(out: Operand, totals: Operand, { layout }: Operand): void {
  withConstant(out.storage.dtype, layout.numel / layout.shape[1], (count) =>
    kernels.binary("div", out, totals, count),
  );
}

/** Writes the standardized input to `out`, and lends one over the deviation of each channel. */
function standardize(
  out: Operand,
  input: Operand,
  moments: Moments,
  eps: number,
  use: (scale: Operand) => void,
): void {
  withBuffer(out, moments.mean.layout.shape, (scale) => {
    withConstant(out.storage.dtype, eps, (constant) =>
      kernels.binary("add", scale, moments.variance, constant),
    );
    kernels.unary("rsqrt", scale, scale);
    kernels.binary("sub", out, input, perChannel(moments.mean, input));
    kernels.binary("mul", out, out, perChannel(scale, input));
    use(scale);
  });
}

export function channelMoments({ mean, variance }: Moments, input: Operand): void {
  const { numel, shape } = input.layout;
  kernels.reduce("sum", mean, input, otherAxes(input));
  average(mean, mean, input);
  kernels.variance(variance, input, otherAxes(input), { freedom: numel / shape[1], isRoot: false });
}

export function batchNorm(
  out: Operand,
  input: Operand,
  moments: Moments,
  weight: Operand,
  bias: Operand,
  eps: number,
): void {
  standardize(out, input, moments, eps, () => {
    kernels.binary("mul", out, out, perChannel(weight, input));
    kernels.binary("add", out, out, perChannel(bias, input));
  });
}

export function batchNormGradient(
  out: BatchNormGradients,
  grad: Operand,
  input: Operand,
  moments: Moments,
  weight: Operand,
  eps: number,
): void {
  const result = out.input;
  withBuffer(input, input.layout.shape, (standard) =>
    standardize(standard, input, moments, eps, (scale) =>
      withBuffer(scale, scale.layout.shape, (share) => {
        kernels.binary("mul", result, standard, grad);
        kernels.reduce("sum", out.weight, result, otherAxes(input));
        kernels.reduce("sum", out.bias, grad, otherAxes(input));
        // Normalizing discards any stretch of a channel and any shift, so those two parts of the gradient go.
        average(share, out.weight, input);
        kernels.binary("mul", result, standard, perChannel(share, input));
        average(share, out.bias, input);
        kernels.binary("add", result, result, perChannel(share, input));
        kernels.binary("sub", result, grad, result);
        kernels.binary("mul", scale, scale, weight);
        kernels.binary("mul", result, result, perChannel(scale, input));
      }),
    ),
  );
}
