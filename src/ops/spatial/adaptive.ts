// Pooling to given sizes. Windows are boxes, so each axis is pooled on its own.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { expectFloats } from "../arguments.js";
import { arange } from "../create/create.js";
import { div } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { lt } from "../elementwise/compare.js";
import { listedPositions, takeSlices } from "../index/selection.js";
import { argmax, pick } from "../reduce/order.js";
import { mean, sum } from "../reduce/totals.js";
import { reshape, squeeze, unflatten } from "../view/reshape.js";
import type { Pooler } from "./pool.js";
import { checkAdaptivePool } from "./rules/resize.js";
import { checkSettings } from "./rules/window.js";

interface Windows {
  /** The input, with the pooled axis split into windows and their elements. */
  readonly elements: RawTensor;
  /** Where windows differ in length: that of each. A shorter one repeats its last element. */
  readonly lengths?: Int32Array;
}

/** Cuts an axis into `count` windows that cover it evenly, and overlap unless `count` divides it. */
function windowsAlong(input: RawTensor, axis: number, count: number): Windows {
  const size = input.layout.shape[axis];
  if (size % count === 0) return { elements: unflatten(input, axis, [count, size / count]) };
  const starts = new Int32Array(count).map((_, index) => Math.floor((index * size) / count));
  const lengths = starts.map((start, index) => Math.ceil(((index + 1) * size) / count) - start);
  const longest = lengths.reduce((most, length) => Math.max(most, length), 1);
  const positions = new Int32Array(count * longest).map((_, place) => {
    const index = Math.floor(place / longest);
    return starts[index] + Math.min(place % longest, lengths[index] - 1);
  });
  return {
    elements: unflatten(takeSlices(input, axis, listedPositions(positions)), axis, [count, longest]),
    lengths,
  };
}

type PoolAlong = (input: RawTensor, axis: number, count: number) => RawTensor;

export const meansAlong: PoolAlong = (input, axis, count) => {
  const { elements, lengths } = windowsAlong(input, axis, count);
  if (lengths === undefined) return mean(elements, axis + 1);
  const counts = asAxis(listedPositions(lengths), elements, axis);
  const places = asAxis(arange(elements.layout.shape[axis + 1], { dtype: "int32" }), elements, axis + 1);
  return div(sum(keepWhere(lt(places, counts), elements), axis + 1), squeeze(counts, 1));
};

const maximaAlong: PoolAlong = (input, axis, count) => {
  const { elements } = windowsAlong(input, axis, count);
  return squeeze(pick(elements, axis + 1, argmax(elements, axis + 1, { keepdim: true })), axis + 1);
};

/** A vector, as it broadcasts along one axis of `other`. */
export function asAxis(vector: RawTensor, other: RawTensor, axis: number): RawTensor {
  return reshape(vector, other.layout.shape.slice(axis).fill(1).with(0, vector.numel));
}

/** Resizes the last axis first, so that of equal maxima the first in row-major order wins. */
function adaptivePooler(poolAlong: PoolAlong): (operation: string, rank: number, sizes: unknown) => Pooler {
  return (operation, rank, givenSizes) => {
    const sizes = checkSettings(operation, "the output size", givenSizes, rank, 0);
    return (given) => {
      const input = expectFloats(operation, given);
      checkAdaptivePool(operation, input.layout.shape, sizes);
      return withTemporaries(() =>
        sizes.reduceRight((pooled, count, axis) => poolAlong(pooled, input.ndim - rank + axis, count), input),
      );
    };
  };
}

export const adaptiveAvgPooler: ReturnType<typeof adaptivePooler> = adaptivePooler(meansAlong);
export const adaptiveMaxPooler: ReturnType<typeof adaptivePooler> = adaptivePooler(maximaAlong);

type AdaptivePool = (input: unknown, sizes: unknown) => RawTensor;

export const adaptiveAvgPool1d: AdaptivePool = (input, size) =>
  adaptiveAvgPooler("adaptiveAvgPool1d", 1, size)(input);
export const adaptiveAvgPool2d: AdaptivePool = (input, sizes) =>
  adaptiveAvgPooler("adaptiveAvgPool2d", 2, sizes)(input);
export const adaptiveMaxPool2d: AdaptivePool = (input, sizes) =>
  adaptiveMaxPooler("adaptiveMaxPool2d", 2, sizes)(input);
