import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { call } from "../../seam.js";
import type { ScaleOptions } from "../blend.js";
import type { Blended, ThirdOperand } from "./blend-methods.js";
import type { Compared, TensorOrNumber, WithOut, WithOutAnd } from "./signatures.js";

import * as blend from "../blend.js";

export type { ScaleOptions } from "../blend.js";

/**
 * `x + weight * (end - x)`: the point that lies `weight` of the way from each float to `end`. It is exact at
 * both ends. All three shapes broadcast, and dtypes promote.
 *
 * @example
 * ```ts
 * lerp(tensor([0, 10]), tensor([4, 20]), 0.25).toArray(); // [1, 12.5]
 * ```
 */
export function lerp<
  Self extends TensorLike,
  Second extends TensorLike,
  Third extends TensorOrNumber,
  Out extends TensorLike = never,
>(
  x: Self,
  end: Compared<"lerp", Self, Second>,
  weight: ThirdOperand<"lerp", Self, Second, Third>,
  options?: WithOut<"lerp", Blended<"lerp", Self, Second, Third>, Out>,
): Blended<"lerp", Self, Second, Third>;
export function lerp(...values: unknown[]): unknown {
  return call<typeof lerp>("lerp", blend.lerp, values);
}

/**
 * `x + value * left * right`, elementwise. All three shapes broadcast, and dtypes promote.
 *
 * @example
 * ```ts
 * addcmul(tensor([1, 1]), tensor([2, 3]), tensor([4, 5]), { value: 2 }).toArray(); // [17, 31]
 * ```
 */
export function addcmul<
  Self extends TensorLike,
  Second extends TensorLike,
  Third extends TensorOrNumber,
  Out extends TensorLike = never,
>(
  x: Self,
  left: Compared<"addcmul", Self, Second>,
  right: ThirdOperand<"addcmul", Self, Second, Third>,
  options?: WithOutAnd<ScaleOptions, "addcmul", Blended<"addcmul", Self, Second, Third>, Out>,
): Blended<"addcmul", Self, Second, Third>;
export function addcmul(...values: unknown[]): unknown {
  return call<typeof addcmul>("addcmul", blend.addcmul, values);
}

/**
 * `x + value * left / right`, elementwise. All three shapes broadcast and dtypes promote, and one operand
 * must be a float.
 *
 * @example
 * ```ts
 * addcdiv(tensor([1, 1]), tensor([2, 3]), tensor([4, 2]), { value: 2 }).toArray(); // [2, 4]
 * ```
 */
export function addcdiv<
  Self extends TensorLike,
  Second extends TensorLike,
  Third extends TensorOrNumber,
  Out extends TensorLike = never,
>(
  x: Self,
  left: Compared<"addcdiv", Self, Second>,
  right: ThirdOperand<"addcdiv", Self, Second, Third>,
  options?: WithOutAnd<ScaleOptions, "addcdiv", Blended<"addcdiv", Self, Second, Third>, Out>,
): Blended<"addcdiv", Self, Second, Third>;
export function addcdiv(...values: unknown[]): unknown {
  return call<typeof addcdiv>("addcdiv", blend.addcdiv, values);
}
