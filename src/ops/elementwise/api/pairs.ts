import type { Operand, TensorLike } from "../../../../types/core/tensor-like.js";
import { call } from "../../seam.js";
import type {
  ArithmeticOptions,
  ArithmeticResult,
  LeftOperand,
  RightOperand,
  TensorOrNumber,
} from "./signatures.js";

import * as parts from "../parts-of-numbers.js";
import * as special from "../special.js";
import * as trigonometry from "../trigonometry.js";

export type { LogitOptions } from "../special.js";

/**
 * The angle in radians, from -π to π, of each point whose y is in `left` and whose x is in `right`. Shapes
 * broadcast; integers and `bool` give float32. Either operand may be a number.
 *
 * @example
 * ```ts
 * atan2(tensor([1, 1]), tensor([1, -1])).toArray(); // [0.7854, 2.3562]
 * ```
 */
export function atan2<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"atan2", Left, Right, Gate>,
  right: RightOperand<"atan2", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"atan2", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"atan2", Operand<Left, Gate>, Right>;
export function atan2(...values: unknown[]): unknown {
  return call<typeof atan2>("atan2", trigonometry.atan2, values);
}

/**
 * `sqrt(x² + y²)` of each pair, with no overflow on the way. Shapes broadcast and dtypes promote, and one
 * operand must be a float. Either operand may be a number.
 *
 * @example
 * ```ts
 * hypot(tensor([3, 5]), tensor([4, 12])).toArray(); // [5, 13]
 * ```
 */
export function hypot<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"hypot", Left, Right, Gate>,
  right: RightOperand<"hypot", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"hypot", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"hypot", Operand<Left, Gate>, Right>;
export function hypot(...values: unknown[]): unknown {
  return call<typeof hypot>("hypot", trigonometry.hypot, values);
}

/**
 * `log(exp(x) + exp(y))` of each pair, with no overflow on the way. Shapes broadcast and dtypes promote, and
 * one operand must be a float. Either operand may be a number.
 *
 * @example
 * ```ts
 * logaddexp(tensor([0, 1000]), 0).toArray(); // [0.6931, 1000]
 * ```
 */
export function logaddexp<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"logaddexp", Left, Right, Gate>,
  right: RightOperand<"logaddexp", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"logaddexp", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"logaddexp", Operand<Left, Gate>, Right>;
export function logaddexp(...values: unknown[]): unknown {
  return call<typeof logaddexp>("logaddexp", special.logaddexp, values);
}

/**
 * `x * log(y)` of each pair, and 0 where `x` is 0, unless `y` is NaN. Shapes broadcast; integers and `bool`
 * give float32. Either operand may be a number.
 *
 * @example
 * ```ts
 * xlogy(tensor([0, 2]), tensor([0, 10])).toArray(); // [0, 4.6052]
 * ```
 */
export function xlogy<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"xlogy", Left, Right, Gate>,
  right: RightOperand<"xlogy", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"xlogy", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"xlogy", Operand<Left, Gate>, Right>;
export function xlogy(...values: unknown[]): unknown {
  return call<typeof xlogy>("xlogy", special.xlogy, values);
}

/**
 * The remainder of each division, with the sign of the dividend, as `%` gives it; `remainder` has that of the
 * divisor. Shapes broadcast and dtypes promote. An integer divisor of 0 is a `RangeError`. Either operand may
 * be a number.
 *
 * @example
 * ```ts
 * fmod(tensor([-7, 7]), 3).toArray(); // [-1, 1]
 * ```
 */
export function fmod<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"fmod", Left, Right, Gate>,
  right: RightOperand<"fmod", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"fmod", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"fmod", Operand<Left, Gate>, Right>;
export function fmod(...values: unknown[]): unknown {
  return call<typeof fmod>("fmod", parts.fmod, values);
}

/**
 * The magnitude of each element of `left`, with the sign of `right`. Shapes broadcast; integers and `bool`
 * give float32. Either operand may be a number.
 *
 * @example
 * ```ts
 * copysign(tensor([1, -2]), tensor([-1, 1])).toArray(); // [-1, 2]
 * ```
 */
export function copysign<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"copysign", Left, Right, Gate>,
  right: RightOperand<"copysign", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"copysign", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"copysign", Operand<Left, Gate>, Right>;
export function copysign(...values: unknown[]): unknown {
  return call<typeof copysign>("copysign", parts.copysign, values);
}

/**
 * The bits that are set in both elements of each pair. Shapes broadcast and dtypes promote, and floats are
 * refused. Either operand may be a number.
 *
 * @example
 * ```ts
 * bitwiseAnd(tensor([12n, 5n]), 6).toArray(); // [4, 4]
 * ```
 */
export function bitwiseAnd<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"bitwiseAnd", Left, Right, Gate>,
  right: RightOperand<"bitwiseAnd", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"bitwiseAnd", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"bitwiseAnd", Operand<Left, Gate>, Right>;
export function bitwiseAnd(...values: unknown[]): unknown {
  return call<typeof bitwiseAnd>("bitwiseAnd", parts.bitwiseAnd, values);
}

/**
 * The bits that are set in either element of each pair. Shapes broadcast and dtypes promote, and floats are
 * refused. Either operand may be a number.
 *
 * @example
 * ```ts
 * bitwiseOr(tensor([12n, 5n]), 6).toArray(); // [14, 7]
 * ```
 */
export function bitwiseOr<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"bitwiseOr", Left, Right, Gate>,
  right: RightOperand<"bitwiseOr", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"bitwiseOr", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"bitwiseOr", Operand<Left, Gate>, Right>;
export function bitwiseOr(...values: unknown[]): unknown {
  return call<typeof bitwiseOr>("bitwiseOr", parts.bitwiseOr, values);
}

/**
 * The bits that are set in just one element of each pair. Shapes broadcast and dtypes promote, and floats are
 * refused. Either operand may be a number.
 *
 * @example
 * ```ts
 * bitwiseXor(tensor([12n, 5n]), 6).toArray(); // [10, 3]
 * ```
 */
export function bitwiseXor<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"bitwiseXor", Left, Right, Gate>,
  right: RightOperand<"bitwiseXor", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"bitwiseXor", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"bitwiseXor", Operand<Left, Gate>, Right>;
export function bitwiseXor(...values: unknown[]): unknown {
  return call<typeof bitwiseXor>("bitwiseXor", parts.bitwiseXor, values);
}

/**
 * Each integer of `left` shifted left by `right` bits. A count that is negative, or the dtype's width or
 * more, gives 0. Shapes broadcast and dtypes promote. Either operand may be a number.
 *
 * @example
 * ```ts
 * bitwiseLeftShift(tensor([1n, 3n]), 2).toArray(); // [4, 12]
 * ```
 */
export function bitwiseLeftShift<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"bitwiseLeftShift", Left, Right, Gate>,
  right: RightOperand<"bitwiseLeftShift", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"bitwiseLeftShift", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"bitwiseLeftShift", Operand<Left, Gate>, Right>;
export function bitwiseLeftShift(...values: unknown[]): unknown {
  return call<typeof bitwiseLeftShift>("bitwiseLeftShift", parts.bitwiseLeftShift, values);
}

/**
 * Each integer of `left` shifted right by `right` bits, keeping its sign. A count that is negative, or the
 * dtype's width or more, gives 0 or -1. Shapes broadcast and dtypes promote. Either operand may be a number.
 *
 * @example
 * ```ts
 * bitwiseRightShift(tensor([12n, -12n]), 2).toArray(); // [3, -3]
 * ```
 */
export function bitwiseRightShift<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"bitwiseRightShift", Left, Right, Gate>,
  right: RightOperand<"bitwiseRightShift", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"bitwiseRightShift", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"bitwiseRightShift", Operand<Left, Gate>, Right>;
export function bitwiseRightShift(...values: unknown[]): unknown {
  return call<typeof bitwiseRightShift>("bitwiseRightShift", parts.bitwiseRightShift, values);
}
