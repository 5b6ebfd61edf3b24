import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { defineMethods } from "../../seam.js";
import type { LogicMethods } from "./logic-methods.js";
import type { Comparable, Compared, CompareResult } from "./signatures.js";
import * as compare from "../compare.js";
import "./logic-methods.js";

export interface CompareMethods extends LogicMethods {
  /**
   * Whether each element equals that of `other`, as `bool`. Shapes broadcast and dtypes promote. A number is
   * rounded to a float tensor's dtype, and compared exactly with integers.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).eq(2).toArray(); // [false, true, false]
   * ```
   */
  eq<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"eq", Self, Other>,
  ): CompareResult<"eq", Self, Other>;

  /**
   * Whether each element differs from that of `other`, as `bool`. Shapes broadcast and dtypes promote. NaN
   * differs from everything.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).ne(2).toArray(); // [true, false, true]
   * ```
   */
  ne<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"ne", Self, Other>,
  ): CompareResult<"ne", Self, Other>;

  /**
   * Whether each element is less than that of `other`, as `bool`. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).lt(2).toArray(); // [true, false, false]
   * ```
   */
  lt<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"lt", Self, Other>,
  ): CompareResult<"lt", Self, Other>;

  /**
   * Whether each element is at most that of `other`, as `bool`. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).le(2).toArray(); // [true, true, false]
   * ```
   */
  le<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"le", Self, Other>,
  ): CompareResult<"le", Self, Other>;

  /**
   * Whether each element is greater than that of `other`, as `bool`. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).gt(2).toArray(); // [false, false, true]
   * ```
   */
  gt<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"gt", Self, Other>,
  ): CompareResult<"gt", Self, Other>;

  /**
   * Whether each element is at least that of `other`, as `bool`. Shapes broadcast and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).ge(2).toArray(); // [false, true, true]
   * ```
   */
  ge<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"ge", Self, Other>,
  ): CompareResult<"ge", Self, Other>;

  /**
   * Another name for `ne`.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).notEqual(2).toArray(); // [true, false, true]
   * ```
   */
  notEqual<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"notEqual", Self, Other>,
  ): CompareResult<"notEqual", Self, Other>;

  /**
   * Another name for `lt`.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).less(2).toArray(); // [true, false, false]
   * ```
   */
  less<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"less", Self, Other>,
  ): CompareResult<"less", Self, Other>;

  /**
   * Another name for `le`.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).lessEqual(2).toArray(); // [true, true, false]
   * ```
   */
  lessEqual<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"lessEqual", Self, Other>,
  ): CompareResult<"lessEqual", Self, Other>;

  /**
   * Another name for `gt`.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).greater(2).toArray(); // [false, false, true]
   * ```
   */
  greater<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"greater", Self, Other>,
  ): CompareResult<"greater", Self, Other>;

  /**
   * Another name for `ge`.
   *
   * @example
   * ```ts
   * tensor([1, 2, 3]).greaterEqual(2).toArray(); // [false, true, true]
   * ```
   */
  greaterEqual<Self extends TensorLike, Other extends Comparable>(
    this: Self,
    other: Compared<"greaterEqual", Self, Other>,
  ): CompareResult<"greaterEqual", Self, Other>;
}

defineMethods<Omit<CompareMethods, keyof LogicMethods>>({
  eq: compare.eq,
  ne: compare.ne,
  lt: compare.lt,
  le: compare.le,
  gt: compare.gt,
  ge: compare.ge,
  notEqual: compare.notEqual,
  less: compare.less,
  lessEqual: compare.lessEqual,
  greater: compare.greater,
  greaterEqual: compare.greaterEqual,
});
