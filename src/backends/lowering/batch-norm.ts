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

/** Lends one over the deviation of each channel. */
function withScale({ variance }: Moments, eps: number, use: (scale: Operand) => void): void {
  withBuffer(variance, variance.layout.shape, (scale) => {
    withConstant(scale.storage.dtype, eps, (constant) => kernels.binary("add", scale, variance, constant));
    kernels.unary("rsqrt", scale, scale);
    use(scale);
  });
}

export function channelMoments({ mean, variance }: Moments, input: Operand): void {
  const averageInto = (out: Operand, values: Operand): void => {
    kernels.reduce("sum", out, values, otherAxes(input));
    average(out, out, input);
  };
  withBuffer(input, input.layout.shape, (distances) => {
    averageInto(mean, input);
    // The distances correct the mean for its rounding, so that equal elements have no variance.
    kernels.binary("sub", distances, input, perChannel(mean, input));
    averageInto(variance, distances);
    kernels.binary("add", mean, mean, variance);
    kernels.binary("sub", distances, input, perChannel(mean, input));
    kernels.unary("square", distances, distances);
    averageInto(variance, distances);
  });
}

export function batchNorm(
  out: Operand,
  input: Operand,
  moments: Moments,
  weight: Operand,
  bias: Operand,
  eps: number,
): void {
  withScale(moments, eps, (scale) => {
    kernels.binary("mul", scale, scale, weight);
    kernels.binary("sub", out, input, perChannel(moments.mean, input));
    kernels.binary("mul", out, out, perChannel(scale, input));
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
  // It serves as the one temporary of this size, too.
  const result = out.input;
  withScale(moments, eps, (scale) =>
    withBuffer(scale, scale.layout.shape, (share) => {
      kernels.binary("sub", result, input, perChannel(moments.mean, input));
      kernels.binary("mul", result, result, grad);
      kernels.reduce("sum", out.weight, result, otherAxes(input));
      kernels.binary("mul", out.weight, out.weight, scale);
      kernels.reduce("sum", out.bias, grad, otherAxes(input));
      // Normalizing discards any stretch of a channel and any shift, so those two parts of the gradient go.
      average(share, out.weight, input);
      kernels.binary("mul", share, share, scale);
      kernels.binary("sub", result, input, perChannel(moments.mean, input));
      kernels.binary("mul", result, result, perChannel(share, input));
      average(share, out.bias, input);
      kernels.binary("add", result, result, perChannel(share, input));
      kernels.binary("sub", result, grad, result);
      kernels.binary("mul", scale, scale, weight);
      kernels.binary("mul", result, result, perChannel(scale, input));
    }),
  );
}
