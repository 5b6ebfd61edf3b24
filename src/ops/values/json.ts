// A tensor as JSON. Values that JSON numbers cannot carry exactly are written as strings.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkDType, isFloat, toElement } from "../../core/dtype.js";
import { FormatError } from "../../core/errors.js";
import { checkShape, elementCount } from "../../core/rules/sizes.js";
import { showShape, showValue } from "../../core/show.js";
import { tensor } from "../create/from-data.js";
import { checkFitsArrays, toTypedArray } from "./read.js";

/**
 * A tensor as plain data, which `JSON.stringify` and `JSON.parse` keep exactly.
 *
 * @example
 * ```ts
 * const json: TensorJSON = { shape: [2], dtype: "float32", data: [1, "NaN"] };
 * ```
 */
export interface TensorJSON {
  /** The size of each axis. */
  shape: number[];
  /** The element type. */
  dtype: DType;
  /**
   * The elements in row-major order. `"NaN"`, `"Infinity"`, `"-Infinity"`, `"-0"` and integers from 2^53 up
   * in size are strings.
   */
  data: (number | boolean | string)[];
}

function encode(element: number | bigint): number | string {
  if (typeof element === "bigint")
    return Number.isSafeInteger(Number(element)) ? Number(element) : String(element);
  if (Object.is(element, -0)) return "-0";
  return Number.isFinite(element) ? element : String(element);
}

function decodeElement(value: unknown, dtype: DType): number | bigint {
  if (typeof value !== "string") return toElement("tensorFromJSON", value, dtype);
  if (isFloat(dtype) && /^(NaN|-?Infinity|-0)$/.test(value)) return Number(value);
  if (dtype === "int64" && /^-?\d{1,19}$/.test(value))
    return toElement("tensorFromJSON", BigInt(value), dtype);
  throw new FormatError(`tensorFromJSON: ${showValue(value)} is no ${dtype} value`);
}

export function toJSON(x: RawTensor): TensorJSON {
  checkFitsArrays("toJSON", [x.layout.numel]);
  const elements: ArrayLike<number | bigint> = toTypedArray(x);
  const data = x.dtype === "bool" ? Array.from(elements, Boolean) : Array.from(elements, encode);
  return { shape: [...x.layout.shape], dtype: x.dtype, data };
}

export function tensorFromJSON(json: Partial<TensorJSON> | null | undefined): RawTensor {
  if (!Array.isArray(json?.data)) {
    throw new FormatError(
      `tensorFromJSON: expected an object with shape, dtype and data; got ${showValue(json)}`,
    );
  }
  const shape: Shape = checkShape("tensorFromJSON", json.shape);
  const dtype = checkDType("tensorFromJSON", json.dtype);
  if (json.data.length !== elementCount(shape)) {
    throw new FormatError(
      `tensorFromJSON: ${showShape(shape)} needs ${elementCount(shape)} values; got ${json.data.length}`,
    );
  }
  return tensor(
    Array.from(json.data, (value) => decodeElement(value, dtype)),
    { shape, dtype },
  );
}
