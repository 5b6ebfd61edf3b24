// Kernels that find places in the order that `sort` gives, without sorting.
import type { Operand } from "../kernels.js";
import { atLeast, firstBlock, secondBlock } from "./block.js";
import { forEachLine, lineOf } from "./lines.js";

type Key = number | bigint;

/** NaN is above every number, and level with itself. */
function ranksBelow(left: Key, right: Key): boolean {
  return left < right || (right !== right && left === left);
}

/** Quickselect, which shuffles `keys`. Random pivots keep it linear on any input, and cannot change the result. */
function keyOfRank(keys: Record<number, Key>, length: number, rank: number): Key {
  for (let low = 0, high = length - 1; low < high;) {
    const pivot = keys[low + Math.floor(Math.random() * (high - low + 1))];
    let [left, right] = [low, high];
    while (left <= right) {
      while (ranksBelow(keys[left], pivot)) left++;
      while (ranksBelow(pivot, keys[right])) right--;
      if (left > right) break;
      const held = keys[left];
      keys[left++] = keys[right];
      keys[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return keys[rank];
}

export function findRanks(out: Operand, input: Operand, ranks: Operand, axis: number): void {
  const [target, { elements, length, step }, wanted] = [out, input, ranks].map((each) => lineOf(each, axis));
  const [line, shuffled] = [atLeast(length, firstBlock), atLeast(length, secondBlock)];
  const kind = input.storage.dtype === "int64" ? "bigints" : "numbers";
  const keys = line[kind];
  forEachLine([out.layout, input.layout, ranks.layout], axis, (offsets) => {
    line.load(0, length, elements, offsets[1], step);
    shuffled.load(0, length, elements, offsets[1], step);
    for (let slot = 0; slot < target.length; slot++) {
      let rank = Number(wanted.elements[offsets[2] + slot * wanted.step]);
      const key = keyOfRank(shuffled[kind], length, rank);
      // What is left of the rank counts among the ties.
      for (let at = 0; at < length; at++) if (ranksBelow(keys[at], key)) rank--;
      let index = 0;
      while (!(keys[index] === key || Object.is(keys[index], key)) || rank-- > 0) index++;
      target.elements[offsets[0] + slot * target.step] = BigInt(index);
    }
  });
}

export function searchSorted(out: Operand, sorted: Operand, values: Operand, isRight: boolean): void {
  const axis = out.layout.shape.length - 1;
  const [target, { elements, length, step }, sought] = [out, sorted, values].map((each) =>
    lineOf(each, axis),
  );
  forEachLine([out.layout, sorted.layout, values.layout], axis, (offsets) => {
    for (let slot = 0; slot < target.length; slot++) {
      const key = sought.elements[offsets[2] + slot * sought.step];
      let low = 0;
      for (let high = length; low < high;) {
        const middle = (low + high) >>> 1;
        const met = elements[offsets[1] + middle * step];
        if (isRight ? !ranksBelow(key, met) : ranksBelow(met, key)) low = middle + 1;
        else high = middle;
      }
      target.elements[offsets[0] + slot] = BigInt(low);
    }
  });
}
