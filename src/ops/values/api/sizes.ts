import type { Checked } from "../../../../types/core/fail.js";
import type { CheckDivisor, CheckSubtrahend } from "../../../../types/rules/values/sizes.js";
import type { MultipleOf } from "../../../../types/size/multiple.js";
import type {
  CeilDiv,
  Div,
  Drop,
  FloorDiv,
  Min,
  Minus,
  Plus,
  Times,
} from "../../../../types/size/operators.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { DimNamed, Dims } from "../../../../types/size/symbols.js";
import { call } from "../../seam.js";
import * as ops from "../sizes.js";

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
export function dim<Name extends string>(name: Name, size: number): DimNamed<Name>;
export function dim(...values: unknown[]): unknown {
  return call<typeof dim>("dim", ops.dim, values);
}

/**
 * `dim` for each size of a configuration, named by its key. A model that takes its sizes from the result needs no
 * type parameter for them.
 *
 * @example
 * ```ts
 * const { width, heads } = dims({ width: 768, heads: 12 });
 * zeros([width]).reshape([heads, -1]); // Tensor<[Dim<"heads">, DimDiv<Dim<"width">, Dim<"heads">>], "float32">
 * ```
 */
export function dims<Name extends string>(sizes: Readonly<Record<Name, number>>): Dims<Name>;
export function dims(...values: unknown[]): unknown {
  return call<typeof dims>("dims", ops.dims, values);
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
): Times<Left, Right>;
export function times(...values: unknown[]): unknown {
  return call<typeof times>("times", ops.times, values);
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
export function plus<Left extends number, Right extends number>(left: Left, right: Right): Plus<Left, Right>;
export function plus(...values: unknown[]): unknown {
  return call<typeof plus>("plus", ops.plus, values);
}

/**
 * Subtracts one size from another, and throws a `ShapeError` if the result is negative. `drop` stops at 0 instead.
 *
 * @example
 * ```ts
 * const time = dim("time", 7);
 * zeros([time]).narrow(0, 1, minus(time, 1)); // Tensor<[DimMinus<Dim<"time">, 1>], "float32">
 * ```
 */
export function minus<Left extends number, Right extends number, Gate = unknown>(
  left: Left,
  right: Checked<CheckSubtrahend<BoxSize<Left, Gate>, BoxSize<Right, Gate>>, Right>,
): Minus<Left, Right>;
export function minus(...values: unknown[]): unknown {
  return call<typeof minus>("minus", ops.minus, values);
}

/**
 * Subtracts one size from another, and gives 0 if the result is negative, as a slice does.
 *
 * @example
 * ```ts
 * zeros([drop(5, 2), drop(2, 5)]); // Tensor<[3, 0], "float32">
 * ```
 */
export function drop<Left extends number, Right extends number>(left: Left, right: Right): Drop<Left, Right>;
export function drop(...values: unknown[]): unknown {
  return call<typeof drop>("drop", ops.drop, values);
}

/**
 * Divides one size by another, and throws a `ShapeError` if there is a remainder. `floorDiv` rounds down instead.
 *
 * @example
 * ```ts
 * zeros([exactDiv(768, 12)]); // Tensor<[64], "float32">
 * //@ts-expect-error 770 is not a multiple of 12
 * const mistake = () => exactDiv(770, 12);
 * ```
 */
export function exactDiv<Left extends number, Right extends number, Gate = unknown>(
  left: MultipleOf<Left, Right>,
  right: Checked<CheckDivisor<"exactDiv", BoxSize<Right, Gate>>, Right>,
): Div<Left, Right>;
export function exactDiv(...values: unknown[]): unknown {
  return call<typeof exactDiv>("exactDiv", ops.exactDiv, values);
}

/**
 * Divides one size by another, and rounds down.
 *
 * @example
 * ```ts
 * zeros([floorDiv(7, 2)]); // Tensor<[3], "float32">
 * ```
 */
export function floorDiv<Left extends number, Right extends number, Gate = unknown>(
  left: Left,
  right: Checked<CheckDivisor<"floorDiv", BoxSize<Right, Gate>>, Right>,
): FloorDiv<Left, Right>;
export function floorDiv(...values: unknown[]): unknown {
  return call<typeof floorDiv>("floorDiv", ops.floorDiv, values);
}

/**
 * Divides one size by another, and rounds up.
 *
 * @example
 * ```ts
 * zeros([ceilDiv(7, 2)]); // Tensor<[4], "float32">
 * ```
 */
export function ceilDiv<Left extends number, Right extends number, Gate = unknown>(
  left: Left,
  right: Checked<CheckDivisor<"ceilDiv", BoxSize<Right, Gate>>, Right>,
): CeilDiv<Left, Right>;
export function ceilDiv(...values: unknown[]): unknown {
  return call<typeof ceilDiv>("ceilDiv", ops.ceilDiv, values);
}

/**
 * The smaller of two sizes.
 *
 * @example
 * ```ts
 * zeros([minSize(dim("time", 7), 1024)]); // Tensor<[DimMin<Dim<"time">, 1024>], "float32">
 * ```
 */
export function minSize<Left extends number, Right extends number>(
  left: Left,
  right: Right,
): Min<Left, Right>;
export function minSize(...values: unknown[]): unknown {
  return call<typeof minSize>("minSize", ops.minSize, values);
}
