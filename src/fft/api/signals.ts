import type { CheckKeys, DTypeOr, KnownOptions } from "../../../types/core/arguments.js";
import type { Checked } from "../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../types/core/tensor-like.js";
import type { FloatDType } from "../../../types/dtype.js";
import type { StftRule } from "../../../types/rules/fft/frames.js";
import type { TableRule } from "../../../types/rules/fft/lengths.js";
import type { AsSetting } from "../../../types/rules/spatial/window.js";
import type { BoxSize } from "../../../types/size/size.js";
import type { TensorOptions } from "../../ops/create/api/creation-types.js";
import type { FloatInput } from "../../ops/network/api/floats.js";
import { call } from "../../ops/seam.js";
import type { Result } from "../../tensor/tensor.js";
import * as ops from "../signals.js";
import type { ComplexResult } from "./complex.js";

/** The options of `fftfreq` and `rfftfreq`. */
export interface FrequencyOptions extends TensorOptions<FloatDType> {
  /** The time between samples; 1 by default. */
  readonly d?: number | undefined;
}

/** The options of `hannWindow`. */
export interface WindowOptions extends TensorOptions<FloatDType> {
  /** Leaves out the last point of the period, as `stft` wants. With `false` the window is symmetric. */
  readonly periodic?: boolean | undefined;
}

// `Gate` is inferred from nothing: see `Gated`.
interface Tabulate<Operation extends string, Known> {
  <Points extends number, Gate = unknown>(
    points: Checked<TableRule<Operation, BoxSize<Points, Gate>>, Points>,
  ): Result<TableRule<Operation, BoxSize<Points, Gate>>, "float32">;

  <Points extends number, const Options extends Known | undefined, Gate = unknown>(
    points: Checked<TableRule<Operation, BoxSize<Points, Gate>>, Points>,
    options: KnownOptions<Operation, Options, Known, Gate>,
  ): Result<TableRule<Operation, BoxSize<Points, Gate>>, DTypeOr<"float32", Options, Gate>>;
}

/**
 * The frequency of each result of an `fft` of so many points: 0, the positive ones, and then the negative ones.
 *
 * @example
 * ```ts
 * fftfreq(100, { d: 1 / 44100 }); // Tensor<[100], "float32">
 * ```
 */
export const fftfreq: Tabulate<"fftfreq", FrequencyOptions> = (...values: unknown[]) =>
  call<typeof fftfreq>("fftfreq", ops.fftfreq, values);

/**
 * The frequency of each result of an `rfft`: `n` points give `[n // 2 + 1]`.
 *
 * @example
 * ```ts
 * rfftfreq(100); // Tensor<[51], "float32">
 * ```
 */
export const rfftfreq: Tabulate<"rfftfreq", FrequencyOptions> = (...values: unknown[]) =>
  call<typeof rfftfreq>("rfftfreq", ops.rfftfreq, values);

/**
 * One period of a raised cosine, from 0 up to 1 and back.
 *
 * @example
 * ```ts
 * hannWindow(400); // Tensor<[400], "float32">
 * ```
 */
export const hannWindow: Tabulate<"hannWindow", WindowOptions> = (...values: unknown[]) =>
  call<typeof hannWindow>("hannWindow", ops.hannWindow, values);

/** The options of `stft`. */
export interface StftOptions {
  /** The distance between frames; a quarter of one by default. */
  readonly hopLength?: number | undefined;
  /** The length of the window, which lies in the middle of the frame and by default fills it. */
  readonly winLength?: number | undefined;
  /** What each frame is multiplied by, as `[winLength]`; ones by default. */
  readonly window?: TensorLike | undefined;
  /** Pads each end by half a frame, so that frame `t` is centred on sample `t * hopLength`. On by default. */
  readonly center?: boolean | undefined;
  /** How to pad, as in `pad`; `"reflect"` by default. */
  readonly padMode?: "reflect" | "constant" | "replicate" | "circular" | undefined;
  /** Divides by the square root of `nFft`. Off by default. */
  readonly normalized?: boolean | undefined;
  /** Leaves out the negative frequencies. On by default. */
  readonly onesided?: boolean | undefined;
}

/**
 * The Fourier transform of each frame of `nFft` samples of a real signal. `[..., length]` gives
 * `[..., nFft // 2 + 1, frames]`, where an even, centred frame makes `length // hopLength + 1` frames.
 *
 * @example
 * ```ts
 * const { real, imag } = stft(randn([2, 16000]), 400, { hopLength: 160, window: hannWindow(400) });
 * real.square().add(imag.square()); // Tensor<[2, 201, 101], "float32">
 * ```
 */
export function stft<Signal extends TensorLike, Frame extends number>(
  signal: FloatInput<"stft", Signal>,
  nFft: Checked<StftRule<Signal, AsSetting<Frame, Signal>, undefined>, Frame>,
): ComplexResult<StftRule<Signal, AsSetting<Frame, Signal>, undefined>, DTypeOf<Signal>>;
export function stft<
  Signal extends TensorLike,
  Frame extends number,
  const Options extends StftOptions | undefined,
>(
  signal: FloatInput<"stft", Signal>,
  nFft: Frame,
  options: Checked<
    StftRule<Signal, AsSetting<Frame, Signal>, Options> | CheckKeys<"stft", Options, StftOptions, Signal>,
    Options
  >,
): ComplexResult<StftRule<Signal, AsSetting<Frame, Signal>, Options>, DTypeOf<Signal>>;
export function stft(...values: unknown[]): unknown {
  return call<typeof stft>("stft", ops.stft, values);
}
