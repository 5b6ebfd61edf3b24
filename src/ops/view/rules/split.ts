import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkSize } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { checkAtLeast } from "./select.js";

/** The most tensors that `split`, `chunk` or `unbind` returns. An expanded axis could ask for billions. */
export const MAX_PARTS: number = 2 ** 20;

export function checkPartCount(operation: string, count: number): number {
  if (count <= MAX_PARTS) return count;
  throw new ShapeError(`${operation}: ${count} parts are beyond the limit of ${MAX_PARTS}`);
}

/** `count` parts of size `each`, the last of them cut short so that they add up to `total`. */
function evenSizes(operation: string, total: number, each: number, count: number): number[] {
  return Array.from({ length: checkPartCount(operation, count) }, (_, part) =>
    Math.min(each, total - part * each),
  );
}

/** The size of each part of `axis`, from a list of sizes or from one size for all. */
export function splitSizes(shape: Shape, axis: number, sizes: unknown): number[] {
  const total = shape[axis];
  if (Array.isArray(sizes)) {
    checkPartCount("split", sizes.length);
    const listed = Array.from(sizes, (size) => checkSize("split", size));
    const sum = listed.reduce((sofar, size) => sofar + size, 0);
    if (sum === total) return listed;
    throw new ShapeError(
      `split: the parts do not add up to the axis (${sum} and ${total}): ${showShape(listed)} of ${showShape(shape)}`,
    );
  }
  const each = checkSize("split", sizes);
  if (total === 0) return [0];
  if (each === 0) throw new ShapeError(`split: parts of size 0 cannot cover an axis of ${showShape(shape)}`);
  return evenSizes("split", total, each, Math.ceil(total / each));
}

/** The size of each chunk. As in PyTorch, sizes round up, so there may be fewer than `count`. */
export function chunkSizes(shape: Shape, axis: number, given: unknown): number[] {
  const count = checkAtLeast("chunk", "the count", given, 1);
  const total = shape[axis];
  const each = Math.ceil(total / count);
  return evenSizes("chunk", total, each, total === 0 ? count : Math.ceil(total / each));
}
