import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type {
  CheckNumber,
  CommonDType,
  PlainNumber,
} from "../../../../types/rules/elementwise/arithmetic.js";
import type {
  CheckIndexDType,
  CheckMaskDType,
  OneHotRule,
  WhereRule,
} from "../../../../types/rules/index/indexing.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import * as indexing from "../indexing.js";
import * as masks from "../masks.js";

export type { TensorIndex } from "../../../../types/rules/index/advanced.js";
export type { IndexPutOptions } from "../advanced.js";
export type { ScatterReduceOptions } from "../scatter-reduce.js";

/** Without a number of classes, the largest index decides. */
type Encoded<Index, Classes> = OneHotRule<
  SizesOf<Index>,
  Provably<Gated<Classes, Index>, number> extends true ? BoxSize<Classes, Index> : number
>;

/** The checks on one side of `where`: the shape so far, then its value beside the other side. */
type CheckSide<Outcome, Side, OtherSide> = Then<Outcome, CheckNumber<"where", Side, OtherSide>>;

type Chosen<Mask, WhenTrue, WhenFalse> = WhereRule<
  SizesOf<Mask>,
  SizesOf<Operand<WhenTrue, Mask>>,
  SizesOf<Operand<WhenFalse, Mask>>
>;

/**
 * Takes `whenTrue` where the `bool` mask is true, and `whenFalse` elsewhere. All three broadcast together,
 * and the two dtypes promote. A number takes the other side's dtype, as in `add`; two numbers give `float32`.
 *
 * @example
 * ```ts
 * const x = randn([2, 3]);
 * where(x.gt(0), x, 0); // Tensor<[2, 3], "float32">
 * ```
 */
export function where<
  Mask extends TensorLike,
  WhenTrue extends TensorLike | PlainNumber,
  WhenFalse extends TensorLike | PlainNumber,
>(
  mask: Checked<CheckMaskDType<"where", DTypeOf<Mask>>, Mask>,
  whenTrue: Checked<
    CheckSide<Chosen<Mask, WhenTrue, number>, Operand<WhenTrue, Mask>, Operand<WhenFalse, Mask>>,
    WhenTrue
  >,
  whenFalse: Checked<
    CheckSide<Chosen<Mask, WhenTrue, WhenFalse>, Operand<WhenFalse, Mask>, Operand<WhenTrue, Mask>>,
    WhenFalse
  >,
): Result<Chosen<Mask, WhenTrue, WhenFalse>, CommonDType<Operand<WhenTrue, Mask>, Operand<WhenFalse, Mask>>>;
export function where(...values: unknown[]): unknown {
  return call<typeof where>("where", masks.where, values);
}

/**
 * Adds a last axis of size `classes`, which holds 1 at each index and 0 elsewhere. The index may have any
 * integer dtype, and the result is `int64`. Without `classes`, there is one more than the largest index.
 *
 * @example
 * ```ts
 * oneHot(tensor([2, 0], { dtype: "int64" }), 4); // Tensor<[2, 4], "int64">
 * ```
 */
export function oneHot<Index extends TensorLike>(
  index: Checked<CheckIndexDType<"oneHot", DTypeOf<Index>>, Index>,
): Result<Encoded<Index, number>, "int64">;
export function oneHot<Index extends TensorLike, Classes extends number | undefined>(
  index: Checked<CheckIndexDType<"oneHot", DTypeOf<Index>>, Index>,
  classes: Checked<Encoded<Index, Classes>, Classes>,
): Result<Encoded<Index, Classes>, "int64">;
export function oneHot(...values: unknown[]): unknown {
  return call<typeof oneHot>("oneHot", indexing.oneHot, values);
}
