import type { Layout } from "../core/layout.js";
import type { Storage } from "../core/storage.js";

/** All that a kernel knows of a tensor. Its dtype is the storage's. */
export interface Operand {
  readonly storage: Storage;
  readonly layout: Layout;
}

/** Elements chosen from a storage, in order: `length` of them, `step` apart, from each of `starts`. */
export interface Selection {
  readonly starts: Int32Array;
  readonly length: number;
  readonly step: number;
}

export type UnaryOp =
  | "neg"
  | "abs"
  | "sign"
  | "square"
  | "relu"
  | "floor"
  | "ceil"
  | "round"
  | "trunc"
  // These take floats only.
  | "exp"
  | "expm1"
  | "log"
  | "log1p"
  | "log2"
  | "sqrt"
  | "rsqrt"
  | "reciprocal"
  | "sin"
  | "cos"
  | "tanh"
  | "sigmoid"
  | "erf";

/**
 * On `bool`, `add` and `maximum` are "or", and `mul` and `minimum` are "and". `div` takes floats only.
 * An integer `remainder` or `floorDivide` by zero gives 0.
 */
export type BinaryOp =
  | "add"
  | "sub"
  | "mul"
  | "div"
  | "pow"
  | "remainder"
  | "floorDivide"
  | "maximum"
  | "minimum";

export type CompareOp = "eq" | "ne" | "lt" | "le" | "gt" | "ge";

/** `max` and `min` propagate NaN, and are never given an empty axis. On `bool` they are "any" and "all". */
export type ReduceOp = "sum" | "prod" | "max" | "min";

/**
 * What a back end provides. Every kernel writes all of `out`, its first tensor argument, and checks nothing:
 * the caller has already settled shapes and dtypes.
 *
 * - Inputs may have any layout, empty ones included. Unless a kernel says otherwise, `out` is contiguous,
 *   shares no storage with an input, and has the inputs' dtype.
 * - Elementwise kernels (`fill` to `where`) broadcast each input to the shape of `out`. Their `out` may have
 *   any layout that does not overlap itself, and may be an input, element for element.
 * - Integers wrap around, and never pass through a float.
 */
export interface Kernels {
  fill(out: Operand, value: number | bigint): void;
  /**
   * Converts between any two dtypes. Anything but 0 is true. To an integer, a float truncates toward zero and
   * wraps around, and NaN and the infinities give 0.
   */
  copy(out: Operand, source: Operand): void;
  unary(op: UnaryOp, out: Operand, input: Operand): void;
  binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): void;
  /** `out` is `bool`; the inputs share a dtype. */
  compare(op: CompareOp, out: Operand, left: Operand, right: Operand): void;
  where(out: Operand, mask: Operand, whenTrue: Operand, whenFalse: Operand): void;

  /**
   * Reduces distinct `axes`, in ascending order. `out` holds the other axes in row-major order, under any
   * shape. It is `int64` for a sum or product of integers or `bool`. Float sums are pairwise or wider.
   */
  reduce(op: ReduceOp, out: Operand, input: Operand, axes: readonly number[]): void;
  /** The `int64` index of the first extreme along a non-empty axis, where NaN beats every number. */
  argReduce(op: "max" | "min", out: Operand, input: Operand, axis: number): void;
  /** Softmax of floats along an axis, or its logarithm. */
  softmax(out: Operand, input: Operand, axis: number, logarithm: boolean): void;
  /** Running totals along an axis. `out` is `int64` for integers or `bool`. */
  cumsum(out: Operand, input: Operand, axis: number): void;
  /**
   * A stable sort along an axis, where NaN is largest. `indices` is a second output, of `int64`. The outputs may
   * be shorter than the input along that axis, and then get only the start of the order.
   */
  sort(values: Operand, indices: Operand, input: Operand, axis: number, descending: boolean): void;

  /** Copies the selected elements of `source` to `out`. */
  take(out: Operand, source: Storage, selection: Selection): void;
  /**
   * Writes contiguous `values` over the selected elements of `target`, or adds them, and leaves the rest alone.
   * It goes in order, so that the last write to an element wins. On `bool`, adding is "or".
   */
  put(target: Storage, selection: Selection, values: Operand, accumulate: boolean): void;

  /** `[...batch, m, k] @ [...batch, k, n]`, each batch broadcast to that of `out`. Ranks are 2 or more. */
  matmul(out: Operand, left: Operand, right: Operand): void;
}
