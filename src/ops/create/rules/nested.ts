import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, MAX_RANK } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/** An array or a typed array: one level of nested data. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** The shape that nested data has if it is not ragged: that of its first item at each level. */
function leadingShape(data: unknown): number[] {
  const path: unknown[] = [];
  const sizes: number[] = [];
  for (let item = data; isList(item) && sizes.length <= MAX_RANK; item = item[0]) {
    if (path.includes(item)) throw new ShapeError("tensor: the data contains itself");
    path.push(item);
    sizes.push(item.length);
  }
  return sizes;
}

function refuseRagged(first: Shape, item: unknown): never {
  throw new ShapeError(
    `tensor: the data is ragged: ${showShape(first)} beside ${showShape(leadingShape(item))}. ` +
      "Items of one list must have the same shape",
  );
}

/** Refuses an item that does not have the axes of `shape` from `axis` on. */
function checkNestedItem(item: unknown, shape: Shape, axis: number): void {
  if (!isList(item) || item.length !== shape[axis]) refuseRagged(shape.slice(axis), item);
  const isInnermost = axis === shape.length - 1;
  if (isInnermost && !Array.isArray(item)) return;
  for (let index = 0; index < item.length; index++) {
    const child = item[index];
    if (!isInnermost) checkNestedItem(child, shape, axis + 1);
    else if (typeof child === "object" && isList(child)) refuseRagged([], child);
    else if (child === undefined)
      throw new ShapeError(`tensor: the data has a gap at index ${index} of a list`);
  }
}

/** The shape of a value, or of lists nested to any depth. */
export function nestedShape(data: unknown): Shape {
  const shape = checkLimits("tensor", leadingShape(data));
  if (shape.length > 0) checkNestedItem(data, shape, 0);
  return shape;
}
