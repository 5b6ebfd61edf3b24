import type { RawTensor } from "../../autograd/raw-tensor.js";
import { toFloat } from "../../core/rules/promote.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectTensor, readChoice, readFlag } from "../arguments.js";
import { clone } from "../copy/copy.js";
import { arange } from "../create/create.js";
import { add, mul, sub } from "../elementwise/arithmetic.js";
import { takeSlices } from "../index/selection.js";
import { permute } from "../view/axes.js";
import { reshape } from "../view/reshape.js";
import { asAxis, meansAlong } from "./adaptive.js";
import { filterAlong } from "./antialias.js";
import { checkResizing, checkScaleFactors, interpolateShape, pixelShuffleShape } from "./rules/resize.js";
import { checkSetting } from "./rules/window.js";
import { nearestPositions, tapsAround } from "./taps.js";

export interface InterpolateOptions {
  readonly size?: unknown;
  readonly scaleFactor?: unknown;
  readonly mode?: unknown;
  readonly alignCorners?: unknown;
  readonly recomputeScaleFactor?: unknown;
  readonly antialias?: unknown;
}

const MODES = ["nearest", "nearest-exact", "area", "linear", "bilinear", "trilinear", "bicubic"] as const;

interface Resampling {
  readonly mode: (typeof MODES)[number];
  readonly alignCorners: boolean;
  readonly antialias: boolean;
}

/** Gives an axis `count` elements, which are `step` of the old ones apart unless the corners are aligned. */
function resampleAlong(
  input: RawTensor,
  axis: number,
  count: number,
  step: number,
  { mode, alignCorners, antialias }: Resampling,
): RawTensor {
  if (mode === "area") return meansAlong(input, axis, count);
  const size = input.layout.shape[axis];
  const alignedStep = count > 1 ? (size - 1) / (count - 1) : 0;
  if (antialias)
    return filterAlong(input, axis, count, alignCorners ? alignedStep : step, mode === "bicubic");
  const elementsAt = (places: RawTensor): RawTensor =>
    takeSlices(input, axis, nearestPositions(places, size));
  // Coordinates round as PyTorch's do, which decides the pixel wherever one falls on a border.
  const indices = arange(count, { dtype: toFloat(input.dtype) });
  if (mode === "nearest") return elementsAt(mul(indices, count === 2 * size ? 0.5 : step));
  const centres = mul(add(indices, 0.5), step);
  if (mode === "nearest-exact") return elementsAt(centres);
  const coordinates = alignCorners ? mul(indices, alignedStep) : sub(centres, 0.5);
  return tapsAround(coordinates, mode === "bicubic")
    .map(({ place, weight }) => mul(elementsAt(place), asAxis(weight, input, axis)))
    .reduce((total, term) => add(total, term));
}

/** Checks the options of `interpolate`, and gives it as a function of its input. */
export function interpolator(operation: string, options?: InterpolateOptions): (input: unknown) => RawTensor {
  checkOptions(operation, options, [
    "size",
    "scaleFactor",
    "mode",
    "alignCorners",
    "recomputeScaleFactor",
    "antialias",
  ]);
  const mode = readChoice(operation, "mode", options?.mode, MODES);
  const [size, scaleFactor] = [options?.size, options?.scaleFactor].map((given) =>
    Array.isArray(given) ? [...given] : given,
  );
  const resizing = { mode, size, scaleFactor };
  checkResizing(operation, resizing);
  const alignCorners = readFlag(operation, "alignCorners", options?.alignCorners);
  const isNearest = mode.startsWith("nearest");
  if (alignCorners && (isNearest || mode === "area")) {
    throw new TypeError(`${operation}: alignCorners needs a linear or cubic mode; got "${mode}"`);
  }
  const antialias = readFlag(operation, "antialias", options?.antialias);
  if (antialias && !mode.startsWith("bi")) {
    throw new TypeError(`${operation}: antialias needs the mode "bilinear" or "bicubic"; got "${mode}"`);
  }
  const recomputes = readFlag(operation, "recomputeScaleFactor", options?.recomputeScaleFactor);

  return (given) => {
    const input = isNearest ? expectTensor(operation, given) : expectFloats(operation, given);
    const before = input.layout.shape;
    const sizes = interpolateShape(operation, before, resizing).slice(2);
    const factors =
      size !== undefined || recomputes ? [] : checkScaleFactors(operation, scaleFactor, sizes.length);
    // Axes that shrink go first, so that no step is larger than both the input and the result.
    const growth = (axis: number): number => sizes[axis] / before[axis + 2];
    const order = [...sizes.keys()].reverse().sort((left, right) => growth(left) - growth(right));
    return withTemporaries(() => {
      const result = order.reduce((resized, axis) => {
        if (growth(axis) === 1) return resized;
        const step = axis in factors ? 1 / factors[axis] : before[axis + 2] / sizes[axis];
        return resampleAlong(resized, axis + 2, sizes[axis], step, { mode, alignCorners, antialias });
      }, input);
      return result === input ? clone(input) : result;
    });
  };
}

export function interpolate(input: unknown, options?: InterpolateOptions): RawTensor {
  return interpolator("interpolate", options)(input);
}

export function pixelShuffle(given: unknown, givenFactor: unknown, operation = "pixelShuffle"): RawTensor {
  const input = expectTensor(operation, given);
  const factor = checkSetting(operation, "the factor", givenFactor, 1);
  const shape = pixelShuffleShape(operation, input.layout.shape, factor);
  const planes = elementCount(shape.slice(0, -2));
  return withTemporaries(() => {
    const blocks = reshape(input, [planes, factor, factor, ...input.layout.shape.slice(-2)]);
    return reshape(clone(permute(blocks, [0, 3, 1, 4, 2])), shape);
  });
}
