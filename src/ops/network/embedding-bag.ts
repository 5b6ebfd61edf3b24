import type { Shape } from "../../../types/shape.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, optionalParameter, readChoice, readFlag } from "../arguments.js";
import { to } from "../copy/copy.js";
import { repeatInterleave } from "../copy/interleave.js";
import { cat } from "../copy/join.js";
import { arange } from "../create/create.js";
import { div, maximum, mul, sub } from "../elementwise/arithmetic.js";
import { eq, isnan, logicalOr } from "../elementwise/compare.js";
import { expectIndex } from "../index/indexing.js";
import { where } from "../index/masks.js";
import { gatherAlong, scatterAlong, spreadOut } from "../index/selection.js";
import { searchsorted, tally } from "../reduce/counting.js";
import { diff } from "../reduce/running.js";
import { narrow } from "../view/parts.js";
import { flatten, reshape, unsqueeze } from "../view/reshape.js";
import { embedding, resolvePaddingIndex } from "./linear.js";
import { embeddingBagShape } from "./rules/linear.js";

export interface EmbeddingBagOptions {
  readonly offsets?: unknown;
  readonly mode?: unknown;
  readonly perSampleWeights?: unknown;
  readonly includeLastOffset?: unknown;
  readonly paddingIdx?: unknown;
}

export function readBagMode(operation: string, mode: unknown): "mean" | "sum" | "max" {
  return readChoice(operation, "mode", mode, ["mean", "sum", "max"]);
}

/** The `int32` bag of each of `length` indices, given where each bag starts. */
function bagsFromOffsets(operation: string, offsets: RawTensor, length: number): RawTensor {
  if (offsets.numel === 0) return filledWith([length], "int32", 0);
  const starts = to(offsets, "int64");
  const refusal = (problem: string) => (value: number | bigint) =>
    new ShapeError(`${operation}: ${problem}; got ${value}`);
  kernels.checkRange(narrow(starts, 0, 0, 1), 0, 0, refusal("the first offset must be 0"));
  kernels.checkRange(
    starts,
    0,
    length,
    refusal(`an offset must be from 0 to ${length}, the number of indices`),
  );
  kernels.checkRange(diff(starts), 0, length, refusal("each offset must exceed the one before by 0 or more"));
  return to(sub(searchsorted(starts, arange(length, { dtype: "int64" }), { right: true }), 1), "int32");
}

/** Of each column, the first largest among the rows of each bag; or 0 for an empty bag. */
function bagMaxima(rows: RawTensor, bags: RawTensor, shape: Shape): RawTensor {
  const [length, width] = rows.layout.shape;
  const peaks = filledWith(shape, rows.dtype, -Infinity);
  kernels.scatterFold("maximum", peaks, rows, 0, bags);
  const isPeak = logicalOr(eq(rows, gatherAlong([peaks, bags], 0)), isnan(rows));
  // An empty bag is left pointing at an added row of zeros.
  const winners = filledWith(shape, "int32", length);
  const order = unsqueeze(arange(length, { dtype: "int32" }), 1);
  kernels.scatterFold("minimum", winners, where(isPeak, order, length), 0, bags);
  return gatherAlong([cat([rows, filledWith([1, width], rows.dtype, 0)], 0), winners], 0);
}

export function embeddingBag(
  givenIndices: unknown,
  givenWeight: unknown,
  options?: EmbeddingBagOptions,
  operation = "embeddingBag",
): RawTensor {
  checkOptions(operation, options, [
    "offsets",
    "mode",
    "perSampleWeights",
    "includeLastOffset",
    "paddingIdx",
  ]);
  const indices = expectIndex(operation, givenIndices);
  const weight = expectFloats(operation, givenWeight);
  const offsets = options?.offsets === undefined ? undefined : expectIndex(operation, options.offsets);
  const hasEnd = readFlag(operation, "includeLastOffset", options?.includeLastOffset);
  const { shape } = indices.layout;
  const [count, width] = embeddingBagShape(
    operation,
    shape,
    weight.layout.shape,
    offsets?.layout.shape,
    hasEnd,
  );
  const mode = readBagMode(operation, options?.mode);
  const factors = optionalParameter(operation, "perSampleWeights", options?.perSampleWeights, shape, weight);
  if (factors && mode !== "sum") throw new TypeError(`${operation}: perSampleWeights needs the mode "sum"`);
  const padding = resolvePaddingIndex(operation, options?.paddingIdx, weight.layout.shape);
  return withTemporaries(() => {
    const listed = flatten(indices);
    const found = embedding(listed, weight, undefined, operation);
    const rows = factors ? mul(found, reshape(factors, [listed.numel, 1])) : found;
    const owners = offsets
      ? bagsFromOffsets(operation, offsets, listed.numel)
      : repeatInterleave(arange(count, { dtype: "int32" }), shape[1]);
    // Padding, and whatever follows the last bag, goes to one more bag that is then dropped.
    const bags = padding === undefined ? owners : where(eq(listed, padding), count, owners);
    const places = spreadOut(bags, rows.layout.shape, 0);
    const withSpare = [count + 1, width];
    const pooled =
      mode === "max"
        ? bagMaxima(rows, places, withSpare)
        : scatterAlong([filledWith(withSpare, rows.dtype, 0), places, rows], { axis: 0, combine: "add" });
    const scaled = mode === "mean" ? div(pooled, unsqueeze(maximum(tally(count + 1, bags), 1), 1)) : pooled;
    return narrow(scaled, 0, 0, count);
  });
}
