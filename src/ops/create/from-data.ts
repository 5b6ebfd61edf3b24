// Copies a caller's values, nested lists or typed arrays into a new tensor.
import type { DType } from "../../../types/dtype.js";
import { isTensor, RawTensor } from "../../autograd/raw-tensor.js";
import {
  type AnyTypedArray,
  ARRAY_TYPES,
  dtypeOfArray,
  type ElementSink,
  isFloat,
  isTypedArray,
  toElement,
} from "../../core/dtype.js";
import { DTypeError } from "../../core/errors.js";
import { promote } from "../../core/rules/promote.js";
import { elementCount } from "../../core/rules/sizes.js";
import { showValue } from "../../core/show.js";
import { reshapeShape } from "../view/rules/reshape.js";
import { created, creationDType, type CreationOptions } from "./creation-options.js";
import { isList, nestedShape } from "./rules/nested.js";

/** The dtype that a JavaScript value has when none is asked for. */
export function dtypeOfValue(operation: string, value: unknown): DType {
  if (typeof value === "number") return "float32";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "bigint") return "int64";
  const got = isTensor(value) ? "a tensor. Use clone(), stack() or item()" : showValue(value);
  throw new DTypeError(`${operation}: expected a number, bigint or boolean; got ${got}`);
}

/** Visits the innermost lists of data that is not ragged, in row-major order. */
function forEachInnerList(data: unknown, visit: (row: ArrayLike<unknown>) => void): void {
  if (!isList(data)) visit([data]);
  else if (!isList(data[0])) visit(data);
  else for (let index = 0; index < data.length; index++) forEachInnerList(data[index], visit);
}

/** The dtype that holds every kind of value in the data. Anything else in it is refused. */
function dtypeOfData(data: unknown): DType {
  let found: DType | undefined;
  forEachInnerList(data, (row) => {
    if (isTypedArray(row)) {
      found = promote(found ?? "bool", dtypeOfArray(row));
      return;
    }
    let lastKind = "";
    for (let index = 0; index < row.length; index++) {
      if (typeof row[index] === lastKind) continue;
      lastKind = typeof row[index];
      found = promote(found ?? "bool", dtypeOfValue("tensor", row[index]));
    }
  });
  return found ?? "float32";
}

/** Whether the engine's own bulk copy gives what `toElement` would, which never wraps or truncates. */
function copiesInBulk(row: AnyTypedArray, dtype: DType): boolean {
  if (dtype === "int64") return row[Symbol.toStringTag] === "BigInt64Array";
  if (typeof row[0] !== "number") return false;
  return isFloat(dtype) || promote(dtypeOfArray(row), dtype) === dtype;
}

export function tensor(data: unknown, options?: CreationOptions & { readonly shape?: unknown }): RawTensor {
  const dataShape = nestedShape(data);
  const dtype = creationDType("tensor", options, dtypeOfData(data), "shape");
  const shape = options?.shape === undefined ? dataShape : reshapeShape("tensor", dataShape, options.shape);
  const takesAnyNumber = isFloat(dtype);
  const elements = new ARRAY_TYPES[dtype](elementCount(shape));
  const sink: ElementSink = elements;
  let start = 0;
  forEachInnerList(data, (row) => {
    if (isTypedArray(row) && copiesInBulk(row, dtype)) sink.set(row, start);
    else {
      for (let index = 0; index < row.length; index++) {
        const value = row[index];
        sink[start + index] =
          takesAnyNumber && typeof value === "number" ? value : toElement("tensor", value, dtype);
      }
    }
    start += row.length;
  });
  return created(RawTensor.adopt(elements, shape, dtype), options);
}
