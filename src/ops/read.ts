// Copies a tensor's values out to JavaScript.
import { RawTensor } from "../autograd/raw-tensor.js";
import { kernels } from "../kernels/index.js";
import { checkItem } from "../shape/item.js";
import type { TypedArray } from "../storage/dtype.js";

/** One element as callers get it. */
export type Value = number | boolean;

export type Nested<Leaf> = Leaf | Nested<Leaf>[];

function toNumber(operation: string, element: number | bigint): number {
  if (typeof element === "number") return element;
  if (element > 2n ** 53n || element < -(2n ** 53n)) {
    throw new RangeError(
      `${operation}: ${element} is beyond 2^53, where a number is no longer exact. Use toTypedArray()`,
    );
  }
  return Number(element);
}

export function item(x: RawTensor): Value {
  checkItem(x.layout.shape);
  const element = x.storage.elements()[x.layout.offset];
  return x.dtype === "bool" ? element !== 0 : toNumber("item", element);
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

/** The elements as nested arrays, each passed through `convert`. */
export function mapNested<Leaf>(x: RawTensor, convert: (element: number | bigint) => Leaf): Nested<Leaf> {
  const { shape, strides, offset } = x.layout;
  const elements = x.storage.elements();
  const build = (axis: number, start: number): Nested<Leaf> => {
    if (axis === shape.length) return convert(elements[start]);
    const list: Nested<Leaf>[] = [];
    for (let index = 0; index < shape[axis]; index++)
      list.push(build(axis + 1, start + index * strides[axis]));
    return list;
  };
  return build(0, offset);
}

export function toArray(x: RawTensor): Nested<Value> {
  return x.dtype === "bool"
    ? mapNested(x, (element) => element !== 0)
    : mapNested(x, (element) => toNumber("toArray", element));
}
