import type { Operand, TensorLike } from "../../../../types/core/tensor-like.js";
import { call } from "../../seam.js";
import type {
  ArithmeticOptions,
  ArithmeticResult,
  LeftOperand,
  RightOperand,
  TensorOrNumber,
} from "./signatures.js";
import * as arithmetic from "../arithmetic.js";
import * as power from "../power.js";

export type { OutOptions } from "./signatures.js";

/**
 * The elementwise sum. Shapes broadcast and dtypes promote. Either operand may be a number. A number takes
 * the tensor's dtype: an integer tensor refuses a fraction or a value out of its range, and `bool` becomes
 * float32.
 *
 * @example
 * ```ts
 * add(tensor([[1], [2]]), tensor([10, 20, 30])).toArray(); // [[11, 21, 31], [12, 22, 32]]
 * ```
 */
export function add<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"add", Left, Right, Gate>,
  right: RightOperand<"add", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"add", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"add", Operand<Left, Gate>, Right>;
export function add(...values: unknown[]): unknown {
  return call<typeof add>("add", arithmetic.add, values);
}

/**
 * The elementwise difference. Shapes broadcast and dtypes promote. Either operand may be a number. Between
 * two tensors, neither may be `bool`.
 *
 * @example
 * ```ts
 * sub(2, tensor([5, 7])).toArray(); // [-3, -5]
 * ```
 */
export function sub<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"sub", Left, Right, Gate>,
  right: RightOperand<"sub", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"sub", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"sub", Operand<Left, Gate>, Right>;
export function sub(...values: unknown[]): unknown {
  return call<typeof sub>("sub", arithmetic.sub, values);
}

/**
 * The elementwise product. Shapes broadcast and dtypes promote. Either operand may be a number. Integers
 * wrap around.
 *
 * @example
 * ```ts
 * mul(tensor([1, 2]), tensor([[3], [4]])).toArray(); // [[3, 6], [4, 8]]
 * ```
 */
export function mul<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"mul", Left, Right, Gate>,
  right: RightOperand<"mul", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"mul", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"mul", Operand<Left, Gate>, Right>;
export function mul(...values: unknown[]): unknown {
  return call<typeof mul>("mul", arithmetic.mul, values);
}

/**
 * The elementwise quotient. Shapes broadcast and dtypes promote. Either operand may be a number. Integers
 * give float32; `floorDivide` keeps them whole.
 *
 * @example
 * ```ts
 * div(tensor([2, 5], { dtype: "int32" }), 2).toArray(); // [1, 2.5]
 * ```
 */
export function div<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"div", Left, Right, Gate>,
  right: RightOperand<"div", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"div", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"div", Operand<Left, Gate>, Right>;
export function div(...values: unknown[]): unknown {
  return call<typeof div>("div", arithmetic.div, values);
}

/**
 * Each element raised to a power. Shapes broadcast and dtypes promote. Either operand may be a number.
 * Integers refuse a negative number as exponent; negative exponents in a tensor give the result rounded
 * toward zero.
 *
 * @example
 * ```ts
 * pow(2, tensor([2, 3])).toArray(); // [4, 8]
 * ```
 */
export function pow<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"pow", Left, Right, Gate>,
  right: RightOperand<"pow", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"pow", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"pow", Operand<Left, Gate>, Right>;
export function pow(...values: unknown[]): unknown {
  return call<typeof pow>("pow", power.pow, values);
}

/**
 * The remainder with the sign of the divisor, as Python's `%` gives and JavaScript's does not. Shapes
 * broadcast and dtypes promote. Either operand may be a number. An integer divisor of zero throws a
 * `RangeError`.
 *
 * @example
 * ```ts
 * remainder(tensor([7, -7]), 3).toArray(); // [1, 2]
 * ```
 */
export function remainder<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"remainder", Left, Right, Gate>,
  right: RightOperand<"remainder", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"remainder", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"remainder", Operand<Left, Gate>, Right>;
export function remainder(...values: unknown[]): unknown {
  return call<typeof remainder>("remainder", arithmetic.remainder, values);
}

/**
 * The quotient, rounded down. Shapes broadcast and dtypes promote. Either operand may be a number. An
 * integer divisor of zero throws a `RangeError`. The gradient is zero, where PyTorch has none.
 *
 * @example
 * ```ts
 * floorDivide(tensor([7, -7]), 2).toArray(); // [3, -4]
 * ```
 */
export function floorDivide<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"floorDivide", Left, Right, Gate>,
  right: RightOperand<"floorDivide", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"floorDivide", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"floorDivide", Operand<Left, Gate>, Right>;
export function floorDivide(...values: unknown[]): unknown {
  return call<typeof floorDivide>("floorDivide", arithmetic.floorDivide, values);
}

/**
 * The larger of each pair of elements, or NaN if either is. Shapes broadcast and dtypes promote. Either
 * operand may be a number. A tie splits the gradient evenly.
 *
 * @example
 * ```ts
 * maximum(tensor([1, 5]), 3).toArray(); // [3, 5]
 * ```
 */
export function maximum<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"maximum", Left, Right, Gate>,
  right: RightOperand<"maximum", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"maximum", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"maximum", Operand<Left, Gate>, Right>;
export function maximum(...values: unknown[]): unknown {
  return call<typeof maximum>("maximum", arithmetic.maximum, values);
}

/**
 * The smaller of each pair of elements, or NaN if either is. Shapes broadcast and dtypes promote. Either
 * operand may be a number. A tie splits the gradient evenly.
 *
 * @example
 * ```ts
 * minimum(tensor([1, 5]), 3).toArray(); // [1, 3]
 * ```
 */
export function minimum<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"minimum", Left, Right, Gate>,
  right: RightOperand<"minimum", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"minimum", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"minimum", Operand<Left, Gate>, Right>;
export function minimum(...values: unknown[]): unknown {
  return call<typeof minimum>("minimum", arithmetic.minimum, values);
}

/**
 * The larger of each pair. Unlike `maximum`, it passes over a NaN. Shapes broadcast and dtypes promote.
 * Either operand may be a number.
 *
 * @example
 * ```ts
 * fmax(tensor([1, NaN, 5]), 3).toArray(); // [3, 3, 5]
 * ```
 */
export function fmax<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"fmax", Left, Right, Gate>,
  right: RightOperand<"fmax", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"fmax", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"fmax", Operand<Left, Gate>, Right>;
export function fmax(...values: unknown[]): unknown {
  return call<typeof fmax>("fmax", arithmetic.fmax, values);
}

/**
 * The smaller of each pair. Unlike `minimum`, it passes over a NaN. Shapes broadcast and dtypes promote.
 * Either operand may be a number.
 *
 * @example
 * ```ts
 * fmin(tensor([1, NaN, 5]), 3).toArray(); // [1, 3, 3]
 * ```
 */
export function fmin<
  Left extends TensorOrNumber,
  Right extends TensorOrNumber,
  Out extends TensorLike = never,
  Gate = unknown,
>(
  left: LeftOperand<"fmin", Left, Right, Gate>,
  right: RightOperand<"fmin", Operand<Left, Gate>, Right>,
  options?: ArithmeticOptions<"fmin", Operand<Left, Gate>, Right, Out>,
): ArithmeticResult<"fmin", Operand<Left, Gate>, Right>;
export function fmin(...values: unknown[]): unknown {
  return call<typeof fmin>("fmin", arithmetic.fmin, values);
}
