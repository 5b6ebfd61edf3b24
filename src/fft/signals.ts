// Frequencies, windows and spectrograms.
import type { RawTensor } from "../autograd/raw-tensor.js";
import { ShapeError } from "../core/errors.js";
import { needFloat } from "../core/rules/dtype-needs.js";
import { checkLimits, checkShape, checkSize } from "../core/rules/sizes.js";
import { withTemporaries } from "../core/scope.js";
import {
  checkOptions,
  expectFloats,
  optionalParameter,
  readChoice,
  readFlag,
  readNumber,
} from "../ops/arguments.js";
import { contiguous } from "../ops/copy/copy.js";
import { pad } from "../ops/copy/pad.js";
import { ones } from "../ops/create/create.js";
import { creationDType, type CreationOptions } from "../ops/create/creation-options.js";
import { tensor } from "../ops/create/from-data.js";
import { mul } from "../ops/elementwise/arithmetic.js";
import { checkSetting } from "../ops/spatial/rules/window.js";
import { matrixTranspose } from "../ops/view/axes.js";
import { resolveRealAxis } from "../ops/view/rules/select.js";
import { checkReflection, frameCount } from "./rules/frames.js";
import { halfSpectrum } from "./rules/lengths.js";
import { fft, type RawComplex, rfft } from "./transforms.js";
import { unfold } from "../ops/view/windows.js";

interface FrequencySettings extends CreationOptions {
  readonly d?: unknown;
}

/** A float vector with `valueAt` each index. */
function tabulated(
  operation: string,
  length: number,
  options: CreationOptions | undefined,
  own: string,
  valueAt: (index: number) => number,
): RawTensor {
  const dtype = creationDType(operation, options, "float32", own);
  needFloat(operation, dtype);
  const values = new Float64Array(checkShape(operation, [length])[0]).map((_, index) => valueAt(index));
  return tensor(values, { dtype, requiresGrad: options?.requiresGrad });
}

export function fftfreq(points: number, options?: FrequencySettings): RawTensor {
  const duration = checkSize("fftfreq", points) * readNumber("fftfreq", "d", options?.d, 1);
  return tabulated(
    "fftfreq",
    points,
    options,
    "d",
    (index) => (2 * index < points ? index : index - points) / duration,
  );
}

export function rfftfreq(points: number, options?: FrequencySettings): RawTensor {
  const duration = checkSize("rfftfreq", points) * readNumber("rfftfreq", "d", options?.d, 1);
  return tabulated("rfftfreq", halfSpectrum(points), options, "d", (index) => index / duration);
}

export function hannWindow(
  length: number,
  options?: CreationOptions & { readonly periodic?: unknown },
): RawTensor {
  const period = readFlag("hannWindow", "periodic", options?.periodic, true) ? length : length - 1;
  return tabulated("hannWindow", length, options, "periodic", (index) =>
    length === 1 ? 1 : Math.sin((Math.PI * index) / period) ** 2,
  );
}

interface StftSettings {
  readonly hopLength?: unknown;
  readonly winLength?: unknown;
  readonly window?: unknown;
  readonly center?: unknown;
  readonly padMode?: unknown;
  readonly normalized?: unknown;
  readonly onesided?: unknown;
}

/** The window, in the middle of a frame of zeros. */
function frameWindow(signal: RawTensor, size: number, options: StftSettings | undefined): RawTensor {
  const length = checkSetting("stft", "winLength", options?.winLength ?? size, 1);
  if (length > size) throw new ShapeError(`stft: winLength is more than a frame (${length} and ${size})`);
  const window =
    optionalParameter("stft", "window", options?.window, [length], signal) ??
    ones([length], { dtype: signal.dtype });
  return pad(window, [Math.floor((size - length) / 2), Math.ceil((size - length) / 2)]);
}

export function stft(given: RawTensor, givenSize: number, options?: StftSettings): RawComplex {
  checkOptions("stft", options, [
    "hopLength",
    "winLength",
    "window",
    "center",
    "padMode",
    "normalized",
    "onesided",
  ]);
  const signal = expectFloats("stft", given);
  const { shape } = signal.layout;
  const length = shape[resolveRealAxis("stft", shape, -1)];
  const size = checkSetting("stft", "nFft", givenSize, 1);
  const hop = checkSetting("stft", "hopLength", options?.hopLength ?? Math.floor(size / 4), 1);
  const margin = readFlag("stft", "center", options?.center, true) ? Math.floor(size / 2) : 0;
  const mode = readChoice("stft", "padMode", options?.padMode, [
    "reflect",
    "constant",
    "replicate",
    "circular",
  ]);
  if (mode === "reflect") checkReflection(length, margin);
  const frames = frameCount(shape, length + 2 * margin, size, hop);
  checkLimits("stft", [...shape.slice(0, -1), frames, size]);
  const scaling = {
    norm: readFlag("stft", "normalized", options?.normalized) ? "ortho" : "backward",
  } as const;
  const transform = readFlag("stft", "onesided", options?.onesided, true) ? rfft : fft;
  return withTemporaries(() => {
    const window = frameWindow(signal, size, options);
    const { real, imag } = transform(
      mul(unfold(pad(signal, [margin, margin], { mode }), -1, size, hop), window),
      scaling,
    );
    return { real: contiguous(matrixTranspose(real)), imag: contiguous(matrixTranspose(imag)) };
  });
}
