// Copies a tensor's values out to JavaScript.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { checkItem } from "./rules/item.js";
import { showShape } from "../../core/show.js";
import { elementCount } from "../../core/rules/sizes.js";
import type { TypedArray } from "../../core/dtype.js";

/** One element as callers get it. */
type Value = number | boolean;

type Nested = Value | Nested[];

function toValue(operation: string, element: number | bigint, dtype: DType): Value {
  if (typeof element === "number") return dtype === "bool" ? element !== 0 : element;
  if (element > 2n ** 53n || element < -(2n ** 53n)) {
    throw new RangeError(
      `${operation}: ${element} is beyond 2^53, where a number is no longer exact. Use toTypedArray()`,
    );
  }
  return Number(element);
}

export function item(x: RawTensor): Value {
  checkItem(x.layout.shape);
  return toValue("item", x.storage.elements()[x.layout.offset], x.dtype);
}

export function toTypedArray(x: RawTensor): TypedArray {
  const { storage, layout } = x;
  if (layout.isContiguous) return storage.elements().slice(layout.offset, layout.offset + layout.numel);
  const rowMajor = RawTensor.allocate(layout.shape, x.dtype);
  try {
    kernels.copy(rowMajor, x);
    return toTypedArray(rowMajor);
  } finally {
    rowMajor.dispose();
  }
}

/** The most values that are copied into ordinary arrays. Not far beyond it, engines abort rather than throw. */
const MAX_ARRAY_VALUES = 2 ** 25;

export function checkFitsArrays(operation: string, shape: Shape): void {
  // An empty tensor can still need very many empty arrays.
  const end = shape.indexOf(0);
  if (elementCount(end === -1 ? shape : shape.slice(0, end)) <= MAX_ARRAY_VALUES) return;
  throw new RangeError(
    `${operation}: ${showShape(shape)} is beyond the limit of ${MAX_ARRAY_VALUES} values. Use toTypedArray()`,
  );
}

export function toArray(x: RawTensor): Nested {
  const { shape, strides, offset } = x.layout;
  checkFitsArrays("toArray", shape);
  const elements = x.storage.elements();
  const build = (axis: number, start: number): Nested => {
    if (axis === shape.length) return toValue("toArray", elements[start], x.dtype);
    const list = new Array<Nested>(shape[axis]);
    for (let index = 0; index < list.length; index++)
      list[index] = build(axis + 1, start + index * strides[axis]);
    return list;
  };
  return build(0, offset);
}
