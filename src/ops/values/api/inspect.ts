import { isTensor as isBranded } from "../../../autograd/raw-tensor.js";
import type { AnyTensor } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import * as json from "../json.js";

export type { NestedArray } from "../../../../types/rules/values/read.js";
export type { TensorJSON } from "../json.js";
export type { TensorLike } from "../../../../types/core/tensor-like.js";
export type { FrozenShape } from "../../../../types/shape.js";

/**
 * Whether a value is a tensor. It also knows those of another copy of the package, as when one file uses
 * `import` and another `require`.
 *
 * @example
 * ```ts
 * const value: unknown = zeros([2, 3]);
 * if (isTensor(value)) console.log(value.shape);
 * ```
 */
export function isTensor(value: unknown): value is AnyTensor {
  return isBranded(value);
}

/**
 * The tensor that `toJSON()` described. Its shape and dtype are known only at run time: narrow them with
 * `assertShape`.
 *
 * @example
 * ```ts
 * const text = JSON.stringify(tensor([1, NaN]));
 * tensorFromJSON(JSON.parse(text)).assertShape([2], "float32");
 * ```
 */
export function tensorFromJSON(data: json.TensorJSON): AnyTensor;
export function tensorFromJSON(...values: unknown[]): unknown {
  return call<typeof tensorFromJSON>("tensorFromJSON", json.tensorFromJSON, values);
}
