import type { Operand } from "../kernels.js";
import { atLeast, firstBlock, secondBlock, thirdBlock } from "./block.js";
import { forEachLine, lineOf } from "./lines.js";

/** Whether the element at one position of a line must come strictly before that at another. */
type Precedes = (first: number, second: number) => boolean;

function isBelow(keys: Float64Array | BigInt64Array, left: number, right: number): boolean {
  return keys[left] < keys[right] || (Number.isNaN(keys[right]) && !Number.isNaN(keys[left]));
}

/** A stable, bottom-up merge sort of the first `length` positions in `order`. */
function mergeSort(order: Int32Array, spare: Int32Array, length: number, precedes: Precedes): void {
  for (let width = 1; width < length; width *= 2) {
    for (let slot = 0; slot < length; slot++) spare[slot] = order[slot];
    for (let start = 0; start < length; start += 2 * width) {
      const middle = Math.min(start + width, length);
      const end = Math.min(middle + width, length);
      for (let slot = start, left = start, right = middle; slot < end; slot++) {
        const rightFirst = left === middle || (right < end && precedes(spare[right], spare[left]));
        order[slot] = spare[rightFirst ? right++ : left++];
      }
    }
  }
}

/**
 * Leaves the first `wanted` of `length` positions in `order`, sorted. Whenever that fills up it is sorted and cut
 * back, and from then on it admits only what beats the last one kept.
 */
function findLeaders(
  order: Int32Array,
  spare: Int32Array,
  wanted: number,
  length: number,
  precedes: Precedes,
): void {
  let held = 0;
  for (let position = 0; position < length; position++) {
    if (held === order.length) {
      mergeSort(order, spare, held, precedes);
      held = wanted;
    }
    if (position < order.length || precedes(position, order[wanted - 1])) order[held++] = position;
  }
  mergeSort(order, spare, held, precedes);
}

export function sort(
  values: Operand,
  indices: Operand,
  input: Operand,
  axis: number,
  descending: boolean,
): void {
  const { elements, length, step } = lineOf(input, axis);
  const [valueLine, indexLine] = [lineOf(values, axis), lineOf(indices, axis)];
  const wanted = valueLine.length;
  const [line, sorted, positions] = [
    atLeast(length, firstBlock),
    atLeast(wanted, secondBlock),
    atLeast(wanted, thirdBlock),
  ];
  const keys = input.storage.dtype === "int64" ? line.bigints : line.numbers;
  const precedes: Precedes = (first, second) =>
    descending ? isBelow(keys, second, first) : isBelow(keys, first, second);
  const order = new Int32Array(Math.min(2 * wanted, length));
  const spare = new Int32Array(order.length);
  forEachLine([values.layout, indices.layout, input.layout], axis, (offsets) => {
    line.load(0, length, elements, offsets[2], step);
    findLeaders(order, spare, wanted, length, precedes);
    for (let slot = 0; slot < wanted; slot++) {
      sorted.words[2 * slot] = line.words[2 * order[slot]];
      sorted.words[2 * slot + 1] = line.words[2 * order[slot] + 1];
      positions.numbers[slot] = order[slot];
    }
    positions.convert(wanted, "int32", "int64");
    sorted.store(0, wanted, valueLine.elements, offsets[0], valueLine.step);
    positions.store(0, wanted, indexLine.elements, offsets[1], indexLine.step);
  });
}
