import type { TensorLike } from "../../../../types/core/tensor-like.js";
import { call } from "../../seam.js";
import type { Tolerance } from "../closeness.js";
import type { Compared, CompareResult } from "./signatures.js";
import * as closeness from "../closeness.js";
import * as compare from "../compare.js";

/**
 * Whether both elements of each pair are true, as `bool`. Shapes broadcast, and anything but 0 is true.
 *
 * @example
 * ```ts
 * logicalAnd(tensor([true, true, false]), tensor([true, false, false])).toArray(); // [true, false, false]
 * ```
 */
export function logicalAnd<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Compared<"logicalAnd", Left, Right>,
): CompareResult<"logicalAnd", Left, Right>;
export function logicalAnd(...values: unknown[]): unknown {
  return call<typeof logicalAnd>("logicalAnd", compare.logicalAnd, values);
}

/**
 * Whether either element of each pair is true, as `bool`. Shapes broadcast, and anything but 0 is true.
 *
 * @example
 * ```ts
 * logicalOr(tensor([true, true, false]), tensor([true, false, false])).toArray(); // [true, true, false]
 * ```
 */
export function logicalOr<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Compared<"logicalOr", Left, Right>,
): CompareResult<"logicalOr", Left, Right>;
export function logicalOr(...values: unknown[]): unknown {
  return call<typeof logicalOr>("logicalOr", compare.logicalOr, values);
}

/**
 * Whether just one element of each pair is true, as `bool`. Shapes broadcast, and anything but 0 is true.
 *
 * @example
 * ```ts
 * logicalXor(tensor([true, true, false]), tensor([true, false, false])).toArray(); // [false, true, false]
 * ```
 */
export function logicalXor<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Compared<"logicalXor", Left, Right>,
): CompareResult<"logicalXor", Left, Right>;
export function logicalXor(...values: unknown[]): unknown {
  return call<typeof logicalXor>("logicalXor", compare.logicalXor, values);
}

/**
 * Whether two tensors have the same shape and the same values. Their dtypes may differ. NaN equals nothing.
 *
 * @example
 * ```ts
 * equal(tensor([1, 2]), tensor([[1, 2]])); // false
 * ```
 */
export function equal(left: TensorLike, right: TensorLike): boolean;
export function equal(...values: unknown[]): unknown {
  return call<typeof equal>("equal", closeness.equal, values);
}

/**
 * Whether `|left - right| <= atol + rtol * |right|` for each element, as `bool`. Shapes broadcast. Unlike in
 * PyTorch, the dtypes may differ.
 *
 * @example
 * ```ts
 * isclose(tensor([1, 2]), tensor([1, 2.01])).toArray(); // [true, false]
 * ```
 */
export function isclose<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Compared<"isclose", Left, Right>,
  options?: Tolerance,
): CompareResult<"isclose", Left, Right>;
export function isclose(...values: unknown[]): unknown {
  return call<typeof isclose>("isclose", closeness.isclose, values);
}

/**
 * Whether `isclose` holds for every element. Shapes broadcast.
 *
 * @example
 * ```ts
 * allclose(tensor([1, 2]), tensor([1, 2.01]), { atol: 0.1 }); // true
 * ```
 */
export function allclose<Left extends TensorLike, Right extends TensorLike>(
  left: Left,
  right: Compared<"allclose", Left, Right>,
  options?: Tolerance,
): boolean;
export function allclose(...values: unknown[]): unknown {
  return call<typeof allclose>("allclose", closeness.allclose, values);
}
