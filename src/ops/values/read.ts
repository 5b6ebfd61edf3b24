// Copies a tensor's values out to JavaScript.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { noteRead } from "../../autograd/history.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { withBuffer } from "../../backends/operands.js";
import type { TypedArray } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { elementCount } from "../../core/rules/sizes.js";
import { showShape } from "../../core/show.js";
import { checkItem } from "./rules/item.js";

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
  noteRead(x);
  return toValue("item", x.storage.at(x.layout.offset), x.dtype);
}

/** A copy, in an array of its own. */
export function rowMajorElements(source: Operand): TypedArray {
  const { storage, layout } = source;
  if (layout.isContiguous && !storage.compact) {
    return storage.elements().slice(layout.offset, layout.offset + layout.numel);
  }
  return withBuffer(source, layout.shape, (rowMajor) => {
    kernels.copy(rowMajor, source);
    return rowMajorElements(rowMajor);
  });
}

export function toTypedArray(x: RawTensor): TypedArray {
  noteRead(x);
  return rowMajorElements(x);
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

/** The innermost list of `toArray`. Each kind of array has a loop of its own, which is then several times quicker. */
function listOfRun(elements: TypedArray, dtype: DType, at: number, step: number, length: number): Value[] {
  if (elements instanceof Float32Array) {
    const numbers = new Array<number>(length);
    for (let index = 0; index < length; index++, at += step) numbers[index] = elements[at];
    return numbers;
  }
  if (elements instanceof Float64Array) {
    const numbers = new Array<number>(length);
    for (let index = 0; index < length; index++, at += step) numbers[index] = elements[at];
    return numbers;
  }
  const list = new Array<Value>(length);
  for (let index = 0; index < length; index++, at += step)
    list[index] = toValue("toArray", elements[at], dtype);
  return list;
}

export function toArray(x: RawTensor): Nested {
  const { compact } = x.storage;
  const { shape, strides, offset } = compact ? Layout.rowMajor(x.layout.shape) : x.layout;
  checkFitsArrays("toArray", shape);
  noteRead(x);
  const elements = compact ? rowMajorElements(x) : x.storage.elements();
  if (shape.length === 0) return toValue("toArray", elements[offset], x.dtype);
  const build = (axis: number, start: number): Nested => {
    if (axis === shape.length - 1) return listOfRun(elements, x.dtype, start, strides[axis], shape[axis]);
    const list = new Array<Nested>(shape[axis]);
    for (let index = 0; index < list.length; index++)
      list[index] = build(axis + 1, start + index * strides[axis]);
    return list;
  };
  return build(0, offset);
}
