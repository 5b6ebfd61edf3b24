// The public transforms, as the one transform of lines between moves and resizes.
import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { ShapeError } from "../core/errors.js";
import { isRecord } from "../core/records.js";
import { resolveAxes } from "../core/rules/axis.js";
import { toFloat } from "../core/rules/promote.js";
import { checkLimits, checkSizes } from "../core/rules/sizes.js";
import { withTemporaries } from "../core/scope.js";
import { showShape } from "../core/show.js";
import { checkOptions, expectPartner, expectTensor, readChoice } from "../ops/arguments.js";
import { clone, contiguous, to } from "../ops/copy/copy.js";
import { cat } from "../ops/copy/join.js";
import { pad } from "../ops/copy/pad.js";
import { roll } from "../ops/copy/roll.js";
import { zerosLike } from "../ops/create/create.js";
import { add, sub } from "../ops/elementwise/arithmetic.js";
import { flip, transpose } from "../ops/view/axes.js";
import { narrow } from "../ops/view/parts.js";
import { resolveRealAxis } from "../ops/view/rules/select.js";
import { checkParts, halfSpectrum, pointCount } from "./rules/lengths.js";
import { transformLines } from "./transform.js";

export interface RawComplex {
  readonly real: RawTensor;
  readonly imag: RawTensor;
}

/** The real part, and the imaginary one if there is one. */
type Parts = readonly RawTensor[];

type Signal = RawTensor | RawComplex;

/** The option that every transform takes. */
export interface ScalingOption {
  /** Which direction divides by the number of points: the inverse by default, or with `"ortho"` each by its root. */
  readonly norm?: "backward" | "forward" | "ortho" | undefined;
}

/** The options of a transform along one axis. */
export interface FftOptions extends ScalingOption {
  /** The number of points. The signal is cut, or padded with zeros, to fit. */
  readonly n?: number | undefined;
  /** The axis; the last by default. */
  readonly dim?: number | undefined;
}

export function readParts(operation: string, given: unknown): Parts {
  if (isTensor(given) || !isRecord(given)) return [expectTensor(operation, given)];
  checkOptions(operation, given, ["real", "imag"]);
  const real = expectTensor(operation, given.real);
  const imag = expectPartner(operation, "imaginary part", given.imag, real);
  checkParts(operation, real.layout.shape, imag.layout.shape);
  return [real, imag];
}

function readScale(
  operation: string,
  options: ScalingOption | undefined,
  points: number,
  isInverse: boolean,
): number {
  const norm = readChoice(operation, "norm", options?.norm, ["backward", "forward", "ortho"]);
  if (norm === "ortho") return 1 / Math.sqrt(points);
  return isInverse === (norm === "backward") ? 1 / points : 1;
}

/** As floats, with `axis` last and `length` long. */
function asLines(part: RawTensor, axis: number, length: number): RawTensor {
  const lines = transpose(to(part, toFloat(part.dtype)), axis, -1);
  const extra = length - part.layout.shape[axis];
  return extra === 0 ? lines : pad(lines, [0, extra]);
}

function putBack(lines: RawTensor, axis: number): RawTensor {
  return contiguous(transpose(lines, axis, -1));
}

function transformAlong(
  operation: string,
  parts: Parts,
  options: FftOptions | undefined,
  isInverse: boolean,
  isOneSided = false,
): Parts {
  const { shape } = parts[0].layout;
  const axis = resolveRealAxis(operation, shape, options?.dim ?? -1);
  const points = pointCount(operation, shape, shape[axis], options?.n);
  checkLimits(operation, shape.with(axis, points));
  const settings = {
    isInverse,
    scale: readScale(operation, options, points, isInverse),
    bins: isOneSided ? halfSpectrum(points) : points,
  };
  return withTemporaries(() =>
    transformLines(
      parts.map((part) => asLines(part, axis, points)),
      settings,
    ).map((lines) => putBack(lines, axis)),
  );
}

function asComplex([real, imag]: Parts): RawComplex {
  return { real, imag };
}

const LINE_OPTIONS = ["n", "dim", "norm"];

function lineTransform(
  operation: string,
  isInverse: boolean,
): (signal: Signal, options?: FftOptions) => RawComplex {
  return (signal, options) => {
    checkOptions(operation, options, LINE_OPTIONS);
    return asComplex(transformAlong(operation, readParts(operation, signal), options, isInverse));
  };
}

export const fft = lineTransform("fft", false);
export const ifft = lineTransform("ifft", true);

export function rfft(signal: RawTensor, options?: FftOptions): RawComplex {
  checkOptions("rfft", options, LINE_OPTIONS);
  return asComplex(transformAlong("rfft", [expectTensor("rfft", signal)], options, false, true));
}

export function irfft(spectrum: Signal, options?: FftOptions): RawTensor {
  checkOptions("irfft", options, LINE_OPTIONS);
  const parts = readParts("irfft", spectrum);
  const { shape } = parts[0].layout;
  const axis = resolveRealAxis("irfft", shape, options?.dim ?? -1);
  const points = pointCount("irfft", shape, 2 * (shape[axis] - 1), options?.n);
  checkLimits("irfft", shape.with(axis, points));
  const settings = { isInverse: false, scale: readScale("irfft", options, points, true), bins: points };
  return withTemporaries(() => {
    const [real, imag = zerosLike(real)] = parts.map((part) => asLines(part, axis, halfSpectrum(points)));
    // The Hartley transform is real, and is its own inverse. So the whole spectrum goes into one real line.
    const pairs = Math.floor((points - 1) / 2);
    const [pairedReal, pairedImag] = [real, imag].map((part) => narrow(part, -1, 1, pairs));
    const middle = narrow(real, -1, 1 + pairs, points - 1 - 2 * pairs);
    const line = cat(
      [narrow(real, -1, 0, 1), sub(pairedReal, pairedImag), middle, flip(add(pairedReal, pairedImag), -1)],
      -1,
    );
    const [cosines, sines] = transformLines([line], settings);
    return putBack(sub(cosines, sines), axis);
  });
}

/** The options of a transform of the last two axes. */
export interface Fft2Options extends ScalingOption {
  /** The number of points along each. The signal is cut, or padded with zeros, to fit. */
  readonly s?: readonly [number, number] | undefined;
}

function planeTransform(
  operation: string,
  isInverse: boolean,
): (signal: Signal, options?: Fft2Options) => RawComplex {
  return (signal, options) => {
    checkOptions(operation, options, ["s", "norm"]);
    const parts = readParts(operation, signal);
    const { shape } = parts[0].layout;
    if (shape.length < 2)
      throw new ShapeError(`${operation}: needs at least 2 axes; got ${showShape(shape)}`);
    const sizes = checkSizes(operation, options?.s ?? shape.slice(-2));
    if (sizes.length !== 2)
      throw new ShapeError(`${operation}: s must be [height, width]; got ${showShape(sizes)}`);
    for (const size of sizes) pointCount(operation, shape, size, undefined);
    const along = (lines: Parts, dim: number): Parts =>
      transformAlong(operation, lines, { dim, n: sizes.at(dim), norm: options?.norm }, isInverse);
    return withTemporaries(() => asComplex(along(along(parts, -1), -2)));
  };
}

export const fft2 = planeTransform("fft2", false);
export const ifft2 = planeTransform("ifft2", true);

function shifting(
  operation: string,
  direction: 1 | -1,
): (signal: Signal, axes?: number | readonly number[]) => Signal {
  return (signal, givenAxes) => {
    const parts = readParts(operation, signal);
    const { shape } = parts[0].layout;
    const axes = resolveAxes(
      operation,
      shape,
      typeof givenAxes === "number" ? [givenAxes] : (givenAxes ?? [...shape.keys()]),
    );
    const shifts = axes.map((axis) => direction * Math.floor(shape[axis] / 2));
    const moved = parts.map((part) => (shape.length === 0 ? clone(part) : roll(part, shifts, axes)));
    return moved.length === 1 ? moved[0] : asComplex(moved);
  };
}

export const fftshift = shifting("fftshift", 1);
export const ifftshift = shifting("ifftshift", -1);
