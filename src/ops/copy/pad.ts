import { part } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { toElement } from "../../core/dtype.js";
import { ShapeError } from "../../core/errors.js";
import type { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { narrowLayout } from "../../core/view-layouts.js";
import { checkOptions } from "../arguments.js";
import { listedPositions, takeSlices } from "../index/selection.js";
import { clone } from "./copy.js";
import { assemble } from "./join.js";
import { type Margin, padShape, resolveMargins } from "./rules/pad.js";

/** A way to pad with a tensor's own elements. */
interface Extension {
  /** The widest margin that an axis of `size` can supply. */
  readonly limit: (size: number) => number;
  /** Which element stands at `place`, which may lie beyond either end of the axis. */
  readonly source: (place: number, size: number) => number;
}

const EXTENSIONS = new Map<unknown, Extension>([
  [
    "reflect",
    {
      limit: (size) => Math.max(size - 1, 0),
      source: (place, size) => (place < size ? Math.abs(place) : 2 * (size - 1) - place),
    },
  ],
  [
    "replicate",
    {
      limit: (size) => (size === 0 ? 0 : Infinity),
      source: (place, size) => Math.min(Math.max(place, 0), size - 1),
    },
  ],
  ["circular", { limit: (size) => size, source: (place, size) => (place + size) % size }],
]);

/** `layout` without the margins whose amounts have the given sign. */
function trim(layout: Layout, margins: readonly Margin[], sign: 1 | -1): Layout {
  return margins.reduce((rest, margin, axis) => {
    const [before, after] = margin.map((amount) => Math.max(sign * amount, 0));
    return narrowLayout(rest, axis, before, rest.shape[axis] - before - after);
  }, layout);
}

function crop(input: RawTensor, margins: readonly Margin[]): RawTensor {
  return margins.flat().some((amount) => amount < 0)
    ? part([input], (whole) => trim(whole, margins, -1))
    : input;
}

function extend(
  input: RawTensor,
  margins: readonly Margin[],
  mode: string,
  { limit, source }: Extension,
): RawTensor {
  const padded = margins.reduce((result, [before, after], axis) => {
    const size = result.layout.shape[axis];
    const widest = Math.max(before, after);
    if (widest > limit(size)) {
      throw new ShapeError(
        `pad: ${mode} mode can add at most ${limit(size)} at each end of size ${size}; got ${widest}`,
      );
    }
    if (before === 0 && after === 0) return result;
    const positions = new Int32Array(before + size + after).map((_, place) => source(place - before, size));
    return takeSlices(result, axis, listedPositions(positions));
  }, input);
  return padded === input ? clone(input) : padded;
}

export function pad(
  input: RawTensor,
  padding: unknown,
  options?: { mode?: unknown; value?: unknown },
): RawTensor {
  checkOptions("pad", options, ["mode", "value"]);
  const { mode = "constant", value } = options ?? {};
  const margins = resolveMargins(input.layout.shape, padding);
  const shape = padShape(input.layout.shape, margins);
  if (mode === "constant") {
    const background = toElement("pad", value === undefined ? 0 : value, input.dtype);
    return withTemporaries(() =>
      assemble([crop(input, margins)], { shape, background, place: (whole) => trim(whole, margins, 1) }),
    );
  }

  const extension = EXTENSIONS.get(mode);
  if (extension === undefined || typeof mode !== "string") {
    throw new TypeError(`pad: the mode is constant, reflect, replicate or circular; got ${showValue(mode)}`);
  }
  if (value !== undefined) throw new TypeError(`pad: ${mode} mode takes no value`);
  if (mode !== "circular") return withTemporaries(() => extend(input, margins, mode, extension));
  // PyTorch wraps around what is left after cropping, but reflects and replicates the original.
  const gains = margins.map(([before, after]): Margin => [Math.max(before, 0), Math.max(after, 0)]);
  return withTemporaries(() => extend(crop(input, margins), gains, mode, extension));
}
