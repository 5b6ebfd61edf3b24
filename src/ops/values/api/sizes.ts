import type { DimNamed, Plus, Times } from "../../../../types/size/symbols.js";
import { checkSize } from "../../../core/rules/sizes.js";
import { showValue } from "../../../core/show.js";
import { typed } from "../../seam.js";

/**
 * Gives a size that is only known at run time a name, so that shapes made with it stay checked. It is still
 * a plain number. Keep one name for one size at a time.
 *
 * @example
 * ```ts
 * const batch = dim("batch", ["a", "b", "c"].length);
 * zeros([batch, 8]); // Tensor<[Dim<"batch">, 8], "float32">
 * ```
 */
export function dim<Name extends string>(name: Name, size: number): DimNamed<Name> {
  if (typeof name !== "string") throw new TypeError(`dim: a name is a string; got ${showValue(name)}`);
  return typed(checkSize("dim", size));
}

/**
 * Multiplies two sizes and keeps their types, which `*` would widen to `number`.
 *
 * @example
 * ```ts
 * zeros([times(12, 64)]); // Tensor<[768], "float32">
 * ```
 */
export function times<Left extends number, Right extends number>(
  left: Left,
  right: Right,
): Times<Left, Right> {
  return typed(checkSize("times", left) * checkSize("times", right));
}

/**
 * Adds two sizes and keeps their types, which `+` would widen to `number`.
 *
 * @example
 * ```ts
 * const time = dim("time", 7);
 * zeros([plus(time, 1)]); // Tensor<[DimSum<Dim<"time">, 1>], "float32">
 * ```
 */
export function plus<Left extends number, Right extends number>(left: Left, right: Right): Plus<Left, Right> {
  return typed(checkSize("plus", left) + checkSize("plus", right));
}
