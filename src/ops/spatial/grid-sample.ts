import { expandTo } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectPartner, readChoice, readFlag } from "../arguments.js";
import { contiguous } from "../copy/copy.js";
import { add, mul, remainder, sub } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { ge, logicalAnd, lt } from "../elementwise/compare.js";
import { saturate } from "../elementwise/rectifiers.js";
import { abs, round } from "../elementwise/unary.js";
import { detach } from "../gradients/gradients.js";
import { gatherAlong } from "../index/selection.js";
import { matrixTranspose } from "../view/axes.js";
import { select } from "../view/parts.js";
import { flatten, reshape } from "../view/reshape.js";
import { gridSampleShape } from "./rules/resize.js";
import { nearestPositions, tapsAround } from "./taps.js";

export interface GridSampleOptions {
  readonly mode?: unknown;
  readonly paddingMode?: unknown;
  readonly alignCorners?: unknown;
}

const NAME = "gridSample";

interface Sampling {
  readonly mode: "bilinear" | "nearest" | "bicubic";
  readonly paddingMode: "zeros" | "border" | "reflection";
  readonly alignCorners: boolean;
}

/** For each point, one element that it reads. `isInside` is there only if what lies outside is 0. */
interface Reading {
  readonly positions: RawTensor;
  readonly weight: RawTensor | undefined;
  readonly isInside: RawTensor | undefined;
}

/** Brings coordinates that lie outside an axis of `size` into it, unless the padding is zeros. */
function broughtInside(
  coordinates: RawTensor,
  size: number,
  { paddingMode, alignCorners }: Sampling,
): RawTensor {
  if (paddingMode === "zeros") return coordinates;
  if (paddingMode === "border" || size === 1) return saturate([coordinates], [0, size - 1]);
  const [mirror, span] = alignCorners ? [0, size - 1] : [-0.5, size];
  const phase = remainder(sub(coordinates, mirror), 2 * span);
  return saturate([sub(mirror + span, abs(sub(phase, span)))], [0, size - 1]);
}

/** What the points read along one axis, given their coordinates from -1 to 1. */
function readingsAlong(unit: RawTensor, size: number, sampling: Sampling): Reading[] {
  const { mode, paddingMode, alignCorners } = sampling;
  const given = alignCorners ? mul(add(unit, 1), (size - 1) / 2) : sub(mul(add(unit, 1), size / 2), 0.5);
  const reading = (place: RawTensor, weight?: RawTensor): Reading => ({
    positions: nearestPositions(place, size),
    weight,
    isInside: paddingMode === "zeros" ? logicalAnd(ge(place, 0), lt(place, size)) : undefined,
  });
  if (mode === "bicubic") {
    return tapsAround(given, true).map(({ place, weight }) =>
      reading(broughtInside(place, size, sampling), weight),
    );
  }
  const coordinates = broughtInside(given, size, sampling);
  if (mode === "nearest") return [reading(round(detach(coordinates)))];
  return tapsAround(coordinates, false).map(({ place, weight }) => reading(place, weight));
}

/** One reading of two neighbouring axes, as if they were flattened. The inner one has `size` elements. */
function combineReadings(outer: Reading, inner: Reading, size: number): Reading {
  return {
    positions: add(mul(outer.positions, size), inner.positions),
    weight: outer.weight && inner.weight && mul(outer.weight, inner.weight),
    isInside: outer.isInside && inner.isInside && logicalAnd(outer.isInside, inner.isInside),
  };
}

export function gridSample(givenInput: unknown, givenGrid: unknown, options?: GridSampleOptions): RawTensor {
  checkOptions(NAME, options, ["mode", "paddingMode", "alignCorners"]);
  const input = expectFloats(NAME, givenInput);
  const grid = expectPartner(NAME, "grid", givenGrid, input);
  const shape = gridSampleShape(NAME, input.layout.shape, grid.layout.shape);
  const sampling: Sampling = {
    mode: readChoice(NAME, "mode", options?.mode, ["bilinear", "nearest", "bicubic"]),
    paddingMode: readChoice(NAME, "paddingMode", options?.paddingMode, ["zeros", "border", "reflection"]),
    alignCorners: readFlag(NAME, "alignCorners", options?.alignCorners),
  };
  const [batch, channels, ...sizes] = input.layout.shape;
  const count = elementCount(shape.slice(2));
  // With the channels last, a point reads them all in one step. That repays the copies if there are many of both.
  const hasChannelsLast = channels >= 8 && 4 * count >= elementCount(sizes);
  const turned = (values: RawTensor): RawTensor =>
    hasChannelsLast ? contiguous(matrixTranspose(values)) : values;
  const axis = hasChannelsLast ? 1 : 2;
  return withTemporaries(() => {
    const points = reshape(grid, [batch, 1, 1, sizes.length].with(axis, count));
    const pixels = turned(flatten(input, 2));
    // A point lists its coordinates from the last axis to the first.
    const terms = sizes
      .map((size, side) => readingsAlong(select(points, -1, -1 - side), size, sampling))
      .reduce((outer, inner, side) =>
        outer.flatMap((first) => inner.map((second) => combineReadings(first, second, sizes[side]))),
      )
      .map(({ positions, weight, isInside }) => {
        const found = gatherAlong(
          [pixels, expandTo([positions], pixels.layout.shape.with(axis, count))],
          axis,
        );
        const kept = isInside ? keepWhere(isInside, found) : found;
        return weight ? mul(kept, weight) : kept;
      });
    return reshape(turned(terms.reduce((total, term) => add(total, term))), shape);
  });
}
