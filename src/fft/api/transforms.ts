// For why these are overloads, see types/core/arguments.ts.
import type { AxisList, CheckKeys } from "../../../types/core/arguments.js";
import type { Checked, Fail } from "../../../types/core/fail.js";
import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { ResolveAxes } from "../../../types/rules/core/axis.js";
import type { SizeOption } from "../../../types/rules/core/parameter.js";
import type { ToFloat } from "../../../types/rules/core/promote.js";
import type {
  AskedPlane,
  AskedSize,
  LineRule,
  PlaneRule,
  SignalDType,
  SignalSizes,
} from "../../../types/rules/fft/lengths.js";
import type { AsSetting } from "../../../types/rules/spatial/window.js";
import type { Shape } from "../../../types/shape.js";
import { call } from "../../ops/seam.js";
import type { Result } from "../../tensor/tensor.js";
import * as ops from "../transforms.js";
import type { ComplexResult, SignalLike } from "./complex.js";

export type { Fft2Options, FftOptions } from "../transforms.js";

type TransformShape<Operation extends string, Signal, Options> = Operation extends "fft2" | "ifft2"
  ? PlaneRule<Operation, SignalSizes<Operation, Signal>, AskedPlane<Options, Signal>>
  : LineRule<
      Operation,
      SignalSizes<Operation, Signal>,
      AsSetting<SizeOption<Options, "dim", -1, Signal>, Signal>,
      AskedSize<Options, "n", Signal>
    >;

type Transformed<Operation extends string, Signal, Options> = Operation extends "irfft"
  ? Result<TransformShape<Operation, Signal, Options>, ToFloat<SignalDType<Signal>>>
  : ComplexResult<TransformShape<Operation, Signal, Options>, ToFloat<SignalDType<Signal>>>;

interface FourierTransform<Operation extends string, Known = ops.FftOptions, Accepted = SignalLike> {
  <Signal extends Accepted>(
    signal: Checked<TransformShape<Operation, Signal, undefined>, Signal>,
  ): Transformed<Operation, Signal, undefined>;

  <Signal extends Accepted, const Options extends Known | undefined>(
    signal: Checked<SignalSizes<Operation, Signal>, Signal>,
    options: Checked<
      TransformShape<Operation, Signal, Options> | CheckKeys<Operation, Options, Known, Signal>,
      Options
    >,
  ): Transformed<Operation, Signal, Options>;
}

/**
 * The discrete Fourier transform along the last axis, or `dim`. It keeps the shape, unless `n` gives that axis another
 * length. Its time grows as n log n at every length. Integers give `float32`.
 *
 * @example
 * ```ts
 * fft(randn([8, 100])).real; // Tensor<[8, 100], "float32">
 * fft({ real: randn([100]), imag: randn([100]) }, { n: 128 }).imag; // Tensor<[128], "float32">
 * ```
 */
export const fft: FourierTransform<"fft"> = (...values: unknown[]) =>
  call<typeof fft>("fft", ops.fft, values);

/**
 * The inverse of `fft`.
 *
 * @example
 * ```ts
 * ifft(fft(randn([100]))).real; // Tensor<[100], "float32">
 * ```
 */
export const ifft: FourierTransform<"ifft"> = (...values: unknown[]) =>
  call<typeof ifft>("ifft", ops.ifft, values);

/**
 * `fft` of a real signal, without the negative frequencies, which mirror the others. `n` points give `n // 2 + 1`.
 *
 * @example
 * ```ts
 * rfft(randn([8, 100])).real; // Tensor<[8, 51], "float32">
 * ```
 */
export const rfft: FourierTransform<"rfft", ops.FftOptions, TensorLike> = (...values: unknown[]) =>
  call<typeof rfft>("rfft", ops.rfft, values);

/**
 * The inverse of `rfft`, which is real. `m` frequencies give `2 * (m - 1)` points, so pass `n` to get back an odd length.
 *
 * @example
 * ```ts
 * irfft(rfft(randn([100]))); // Tensor<[100], "float32">
 * irfft(rfft(randn([101])), { n: 101 }); // Tensor<[101], "float32">
 * ```
 */
export const irfft: FourierTransform<"irfft"> = (...values: unknown[]) =>
  call<typeof irfft>("irfft", ops.irfft, values);

/**
 * `fft` along the last two axes. It keeps the shape, unless `s` gives them other lengths.
 *
 * @example
 * ```ts
 * fft2(randn([3, 28, 28]), { s: [32, 32] }).real; // Tensor<[3, 32, 32], "float32">
 * ```
 */
export const fft2: FourierTransform<"fft2", ops.Fft2Options> = (...values: unknown[]) =>
  call<typeof fft2>("fft2", ops.fft2, values);

/**
 * The inverse of `fft2`.
 *
 * @example
 * ```ts
 * ifft2(fft2(randn([28, 28]))).real; // Tensor<[28, 28], "float32">
 * ```
 */
export const ifft2: FourierTransform<"ifft2", ops.Fft2Options> = (...values: unknown[]) =>
  call<typeof ifft2>("ifft2", ops.ifft2, values);

type Shift<Operation extends string> = <
  Signal extends SignalLike,
  const Axes extends number | Shape | undefined = undefined,
>(
  signal: Checked<SignalSizes<Operation, Signal>, Signal>,
  axes?: Checked<
    ResolveAxes<Operation, Exclude<SignalSizes<Operation, Signal>, Fail>, AxisList<Axes, Signal>>,
    Axes
  >,
) => Signal;

/**
 * Moves the zero frequency to the middle of the given axes, or of all of them. It keeps the shape and the dtype.
 *
 * @example
 * ```ts
 * fftshift(fftfreq(8)); // Tensor<[8], "float32">
 * fftshift(fft2(randn([3, 28, 28])), [-2, -1]).real; // Tensor<[3, 28, 28], "float32">
 * ```
 */
export const fftshift: Shift<"fftshift"> = (...values: unknown[]) =>
  call<typeof fftshift>("fftshift", ops.fftshift, values);

/**
 * The inverse of `fftshift`, which differs from it at odd lengths.
 *
 * @example
 * ```ts
 * ifftshift(fftshift(fftfreq(7))); // Tensor<[7], "float32">
 * ```
 */
export const ifftshift: Shift<"ifftshift"> = (...values: unknown[]) =>
  call<typeof ifftshift>("ifftshift", ops.ifftshift, values);
