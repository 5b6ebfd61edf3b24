import { rangeOf } from "../../core/dtype.js";
import type { Operand, Sweep, Window } from "../kernels.js";
import { numbersOf } from "./numbers.js";

/** For each of `count` windows along an axis: its first element that is not padding, and where it ends. */
function extentsOf({ kernel, stride, dilation, padding }: Sweep, count: number, size: number): number[][] {
  return Array.from({ length: count }, (_, index) => {
    const start = index * stride - padding;
    const skipped = Math.max(0, Math.ceil(-start / dilation));
    return [start + skipped * dilation, Math.min(start + kernel * dilation, size)];
  });
}

/** Calls `visit` for each element of `pooled`, with the flat indices in `image` that bound its window. */
function forEachWindow(
  pooled: Operand,
  image: Operand,
  [down, across]: Window,
  visit: (index: number, first: number, end: number, width: number, rowStep: number) => void,
): void {
  const [height, width] = image.layout.shape.slice(-2);
  const [rows, columns] = pooled.layout.shape.slice(-2);
  const [rowExtents, columnExtents] = [extentsOf(down, rows, height), extentsOf(across, columns, width)];
  for (let index = 0, plane = 0; index < pooled.layout.numel; plane += height * width) {
    for (const [top, bottom] of rowExtents) {
      for (const extent of columnExtents) {
        const left = plane + extent[0];
        visit(
          index++,
          left + top * width,
          left + bottom * width,
          extent[1] - extent[0],
          down.dilation * width,
        );
      }
    }
  }
}

export function maxPool(out: Operand, positions: Operand, input: Operand, window: Window): void {
  const places = numbersOf(positions);
  const [results, values]: Record<number, number | bigint>[] = [out, input].map(({ storage, layout }) =>
    storage.elements().subarray(layout.offset),
  );
  const [lowest] = rangeOf(input.storage.dtype);
  const { dilation } = window[1];
  forEachWindow(out, input, window, (index, first, end, width, rowStep) => {
    let largest = lowest;
    let place = -1;
    for (let row = first; row < end; row += rowStep) {
      for (let at = row; at < row + width; at += dilation) {
        if (place < 0 || values[at] > largest || Number.isNaN(values[at])) largest = values[(place = at)];
      }
    }
    results[index] = largest;
    places[index] = place;
  });
}

export function sumPool(out: Operand, input: Operand, window: Window): void {
  const [results, values] = [out, input].map(numbersOf);
  forEachWindow(out, input, window, (index, first, end, width, rowStep) => {
    let total = 0;
    for (let row = first; row < end; row += rowStep) {
      for (let at = row; at < row + width; at++) total += values[at];
    }
    results[index] = total;
  });
}

export function sumPoolGradient(out: Operand, grad: Operand, window: Window): void {
  const [results, grads] = [out, grad].map(numbersOf);
  results.fill(0);
  forEachWindow(grad, out, window, (index, first, end, width, rowStep) => {
    for (let row = first; row < end; row += rowStep) {
      for (let at = row; at < row + width; at++) results[at] += grads[index];
    }
  });
}

export function maxPoolGradient(out: Operand, positions: Operand, grad: Operand): void {
  const [results, places, grads] = [out, positions, grad].map(numbersOf);
  results.fill(0);
  for (let index = 0; index < grads.length; index++) {
    if (places[index] >= 0) results[places[index]] += grads[index];
  }
}
