import type { Operand } from "../../../../types/core/tensor-like.js";
import { call } from "../../seam.js";
import type { Comparable, Compared, CompareResult } from "./signatures.js";
import * as compare from "../compare.js";

export type { Tolerance } from "../closeness.js";
export type { NanToNumOptions } from "../nan-to-num.js";

export * from "./logic.js";

/**
 * Whether each element of `left` equals that of `right`, as `bool`. Shapes broadcast and dtypes promote.
 * Either operand may be a number. A number is rounded to a float tensor's dtype, and compared exactly with
 * integers.
 *
 * @example
 * ```ts
 * eq(tensor([1, 2, 3]), 2).toArray(); // [false, true, false]
 * ```
 */
export function eq<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"eq", Operand<Left, Gate>, Right>,
): CompareResult<"eq", Operand<Left, Gate>, Right>;
export function eq(...values: unknown[]): unknown {
  return call<typeof eq>("eq", compare.eq, values);
}

/**
 * Whether each element of `left` differs from that of `right`, as `bool`. Shapes broadcast and dtypes
 * promote. Either operand may be a number. NaN differs from everything.
 *
 * @example
 * ```ts
 * ne(tensor([1, 2, 3]), 2).toArray(); // [true, false, true]
 * ```
 */
export function ne<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"ne", Operand<Left, Gate>, Right>,
): CompareResult<"ne", Operand<Left, Gate>, Right>;
export function ne(...values: unknown[]): unknown {
  return call<typeof ne>("ne", compare.ne, values);
}

/**
 * Whether each element of `left` is less than that of `right`, as `bool`. Shapes broadcast and dtypes
 * promote. Either operand may be a number.
 *
 * @example
 * ```ts
 * lt(tensor([1, 2, 3]), 2).toArray(); // [true, false, false]
 * ```
 */
export function lt<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"lt", Operand<Left, Gate>, Right>,
): CompareResult<"lt", Operand<Left, Gate>, Right>;
export function lt(...values: unknown[]): unknown {
  return call<typeof lt>("lt", compare.lt, values);
}

/**
 * Whether each element of `left` is at most that of `right`, as `bool`. Shapes broadcast and dtypes promote.
 * Either operand may be a number.
 *
 * @example
 * ```ts
 * le(tensor([1, 2, 3]), 2).toArray(); // [true, true, false]
 * ```
 */
export function le<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"le", Operand<Left, Gate>, Right>,
): CompareResult<"le", Operand<Left, Gate>, Right>;
export function le(...values: unknown[]): unknown {
  return call<typeof le>("le", compare.le, values);
}

/**
 * Whether each element of `left` is greater than that of `right`, as `bool`. Shapes broadcast and dtypes
 * promote. Either operand may be a number.
 *
 * @example
 * ```ts
 * gt(tensor([1, 2, 3]), 2).toArray(); // [false, false, true]
 * ```
 */
export function gt<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"gt", Operand<Left, Gate>, Right>,
): CompareResult<"gt", Operand<Left, Gate>, Right>;
export function gt(...values: unknown[]): unknown {
  return call<typeof gt>("gt", compare.gt, values);
}

/**
 * Whether each element of `left` is at least that of `right`, as `bool`. Shapes broadcast and dtypes
 * promote. Either operand may be a number.
 *
 * @example
 * ```ts
 * ge(tensor([1, 2, 3]), 2).toArray(); // [false, true, true]
 * ```
 */
export function ge<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"ge", Operand<Left, Gate>, Right>,
): CompareResult<"ge", Operand<Left, Gate>, Right>;
export function ge(...values: unknown[]): unknown {
  return call<typeof ge>("ge", compare.ge, values);
}

/**
 * Another name for `ne`.
 *
 * @example
 * ```ts
 * notEqual(tensor([1, 2, 3]), 2).toArray(); // [true, false, true]
 * ```
 */
export function notEqual<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"notEqual", Operand<Left, Gate>, Right>,
): CompareResult<"notEqual", Operand<Left, Gate>, Right>;
export function notEqual(...values: unknown[]): unknown {
  return call<typeof notEqual>("notEqual", compare.notEqual, values);
}

/**
 * Another name for `lt`.
 *
 * @example
 * ```ts
 * less(tensor([1, 2, 3]), 2).toArray(); // [true, false, false]
 * ```
 */
export function less<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"less", Operand<Left, Gate>, Right>,
): CompareResult<"less", Operand<Left, Gate>, Right>;
export function less(...values: unknown[]): unknown {
  return call<typeof less>("less", compare.less, values);
}

/**
 * Another name for `le`.
 *
 * @example
 * ```ts
 * lessEqual(tensor([1, 2, 3]), 2).toArray(); // [true, true, false]
 * ```
 */
export function lessEqual<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"lessEqual", Operand<Left, Gate>, Right>,
): CompareResult<"lessEqual", Operand<Left, Gate>, Right>;
export function lessEqual(...values: unknown[]): unknown {
  return call<typeof lessEqual>("lessEqual", compare.lessEqual, values);
}

/**
 * Another name for `gt`.
 *
 * @example
 * ```ts
 * greater(tensor([1, 2, 3]), 2).toArray(); // [false, false, true]
 * ```
 */
export function greater<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"greater", Operand<Left, Gate>, Right>,
): CompareResult<"greater", Operand<Left, Gate>, Right>;
export function greater(...values: unknown[]): unknown {
  return call<typeof greater>("greater", compare.greater, values);
}

/**
 * Another name for `ge`.
 *
 * @example
 * ```ts
 * greaterEqual(tensor([1, 2, 3]), 2).toArray(); // [false, true, true]
 * ```
 */
export function greaterEqual<Left extends Comparable, Right extends Comparable, Gate = unknown>(
  left: Left,
  right: Compared<"greaterEqual", Operand<Left, Gate>, Right>,
): CompareResult<"greaterEqual", Operand<Left, Gate>, Right>;
export function greaterEqual(...values: unknown[]): unknown {
  return call<typeof greaterEqual>("greaterEqual", compare.greaterEqual, values);
}
