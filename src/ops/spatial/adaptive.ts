// Pooling to given sizes. Windows are boxes, so each axis is pooled on its own.
import { wouldRecord } from "../../autograd/history.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { expectFloats } from "../arguments.js";
import { arange } from "../create/create.js";
import { div } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { lt } from "../elementwise/compare.js";
import { listedPositions, takeSlices } from "../index/selection.js";
import { mean, sum } from "../reduce/totals.js";
import { flatten, reshape, unflatten } from "../view/reshape.js";
import { maxPool2d, type Pooler } from "./pool.js";
import { checkAdaptivePool } from "./rules/resize.js";
import { checkSettings } from "./rules/window.js";

/** Replaces an axis by two: windows, and their elements. One that is shorter than the longest repeats its last. */
export function cutWindows(
  input: RawTensor,
  axis: number,
  starts: Int32Array,
  lengths: Int32Array,
): RawTensor {
  const longest = lengths.reduce((most, length) => Math.max(most, length), 1);
  const positions = new Int32Array(starts.length * longest).map((_, place) => {
    const index = Math.floor(place / longest);
    return starts[index] + Math.min(place % longest, lengths[index] - 1);
  });
  return unflatten(takeSlices(input, axis, listedPositions(positions)), axis, [starts.length, longest]);
}

/** What `cutWindows` gave, with 0 in place of each repeat. */
export function zeroRepeats(windows: RawTensor, axis: number, lengths: Int32Array): RawTensor {
  const places = asAxis(arange(windows.layout.shape[axis + 1], { dtype: "int32" }), windows, axis + 1);
  return keepWhere(lt(places, asAxis(listedPositions(lengths), windows, axis)), windows);
}

/** `count` windows that cover an axis evenly. Unless that divides it, they overlap, and come with their lengths. */
function windowsAlong(input: RawTensor, axis: number, count: number): [RawTensor, Int32Array?] {
  const size = input.layout.shape[axis];
  if (size % count === 0) return [unflatten(input, axis, [count, size / count])];
  const starts = new Int32Array(count).map((_, index) => Math.floor((index * size) / count));
  const lengths = starts.map((start, index) => Math.ceil(((index + 1) * size) / count) - start);
  return [cutWindows(input, axis, starts, lengths), lengths];
}

export function meansAlong(input: RawTensor, axis: number, count: number): RawTensor {
  const [windows, lengths] = windowsAlong(input, axis, count);
  if (lengths === undefined) return mean(windows, axis + 1);
  return div(
    sum(zeroRepeats(windows, axis, lengths), axis + 1),
    asAxis(listedPositions(lengths), input, axis),
  );
}

type PoolTo = (input: RawTensor, sizes: readonly number[]) => RawTensor;

const meansTo: PoolTo = (input, sizes) =>
  sizes.reduceRight(
    (pooled, count, axis) => meansAlong(pooled, input.ndim - sizes.length + axis, count),
    input,
  );

/** Once the windows of an axis lie end to end, this is plain pooling. */
const maximaTo: PoolTo = (input, sizes) => {
  if (input.numel === 0 || sizes.includes(0)) return meansTo(input, sizes);
  // Whole rows are the quicker to cut, but a gradient must go to the first of equal maxima in row-major order.
  return (wouldRecord([input]) ? [1, 0] : [0, 1]).reduce((images, side) => {
    const axis = input.ndim - 2 + side;
    const [windows] = windowsAlong(images, axis, sizes[side]);
    return maxPool2d(flatten(windows, axis, axis + 1), [1, 1].with(side, windows.layout.shape[axis + 1]));
  }, input);
};

/** A vector, as it broadcasts along one axis of `other`. */
export function asAxis(vector: RawTensor, other: RawTensor, axis: number): RawTensor {
  return reshape(vector, other.layout.shape.slice(axis).fill(1).with(0, vector.numel));
}

function adaptivePooler(poolTo: PoolTo): (operation: string, rank: number, sizes: unknown) => Pooler {
  return (operation, rank, givenSizes) => {
    const sizes = checkSettings(operation, "the output size", givenSizes, rank, 0);
    return (given) => {
      const input = expectFloats(operation, given);
      checkAdaptivePool(operation, input.layout.shape, sizes);
      return withTemporaries(() => poolTo(input, sizes));
    };
  };
}

export const adaptiveAvgPooler: ReturnType<typeof adaptivePooler> = adaptivePooler(meansTo);
export const adaptiveMaxPooler: ReturnType<typeof adaptivePooler> = adaptivePooler(maximaTo);

type AdaptivePool = (input: unknown, sizes: unknown) => RawTensor;

export const adaptiveAvgPool1d: AdaptivePool = (input, size) =>
  adaptiveAvgPooler("adaptiveAvgPool1d", 1, size)(input);
export const adaptiveAvgPool2d: AdaptivePool = (input, sizes) =>
  adaptiveAvgPooler("adaptiveAvgPool2d", 2, sizes)(input);
export const adaptiveMaxPool2d: AdaptivePool = (input, sizes) =>
  adaptiveMaxPooler("adaptiveMaxPool2d", 2, sizes)(input);
