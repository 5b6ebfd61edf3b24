import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { BroadcastToRule } from "../../../../types/rules/core/broadcast.js";
import type { CheckStorable } from "../../../../types/rules/core/destination.js";
import type { CheckRight } from "../../../../types/rules/elementwise/arithmetic.js";
import { defineMethods } from "../../seam.js";
import type { ScaleOptions } from "../blend.js";
import type {
  ArithmeticResult,
  Compared,
  OperandSizes,
  RightOperand,
  TensorOrNumber,
  WithOut,
  WithOutAnd,
} from "./signatures.js";

import * as blend from "../blend.js";

export type Blended<Operation extends string, Self, Second, Third> = ArithmeticResult<
  Operation,
  ArithmeticResult<Operation, Self, Second>,
  Third
>;

/** Only with the last operand is the dtype known, so it takes the blame for that. */
export type ThirdOperand<Operation extends string, Self, Second, Third> = RightOperand<
  Operation,
  ArithmeticResult<Operation, Self, Second>,
  Third
>;

type ThirdInPlace<Operation extends string, Self, Second, Third> = Checked<
  Then<
    BroadcastToRule<Operation, OperandSizes<Third, Self>, SizesOf<Self>>,
    Then<
      CheckRight<Operation, ArithmeticResult<Operation, Self, Second>, Operand<Third, Self>>,
      CheckStorable<Operation, DTypeOf<Blended<Operation, Self, Second, Third>>, DTypeOf<Self>>
    >
  >,
  Third
>;

export interface BlendMethods {
  /**
   * `x + weight * (end - x)`: the point that lies `weight` of the way from each float to `end`. It is exact
   * at both ends. All three shapes broadcast, and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([0, 10]).lerp(tensor([4, 20]), 0.25).toArray(); // [1, 12.5]
   * ```
   */
  lerp<
    Self extends TensorLike,
    Second extends TensorLike,
    Third extends TensorOrNumber,
    Out extends TensorLike = never,
  >(
    this: Self,
    end: Compared<"lerp", Self, Second>,
    weight: ThirdOperand<"lerp", Self, Second, Third>,
    options?: WithOut<"lerp", Blended<"lerp", Self, Second, Third>, Out>,
  ): Blended<"lerp", Self, Second, Third>;

  /**
   * `lerp` in place. The operands must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([0, 10]).lerp_(tensor([4, 20]), 0.25).toArray(); // [1, 12.5]
   * ```
   */
  lerp_<Self extends TensorLike, Second extends TensorLike, Third extends TensorOrNumber>(
    this: Self,
    end: Checked<BroadcastToRule<"lerp_", SizesOf<Second>, SizesOf<Self>>, Second>,
    weight: ThirdInPlace<"lerp_", Self, Second, Third>,
  ): Self;

  /**
   * `x + value * left * right`, elementwise. All three shapes broadcast, and dtypes promote.
   *
   * @example
   * ```ts
   * tensor([1, 1]).addcmul(tensor([2, 3]), tensor([4, 5]), { value: 2 }).toArray(); // [17, 31]
   * ```
   */
  addcmul<
    Self extends TensorLike,
    Second extends TensorLike,
    Third extends TensorOrNumber,
    Out extends TensorLike = never,
  >(
    this: Self,
    left: Compared<"addcmul", Self, Second>,
    right: ThirdOperand<"addcmul", Self, Second, Third>,
    options?: WithOutAnd<ScaleOptions, "addcmul", Blended<"addcmul", Self, Second, Third>, Out>,
  ): Blended<"addcmul", Self, Second, Third>;

  /**
   * `addcmul` in place. The operands must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1, 1]).addcmul_(tensor([2, 3]), tensor([4, 5]), { value: 2 }).toArray(); // [17, 31]
   * ```
   */
  addcmul_<Self extends TensorLike, Second extends TensorLike, Third extends TensorOrNumber>(
    this: Self,
    left: Checked<BroadcastToRule<"addcmul_", SizesOf<Second>, SizesOf<Self>>, Second>,
    right: ThirdInPlace<"addcmul_", Self, Second, Third>,
    options?: ScaleOptions,
  ): Self;

  /**
   * `x + value * left / right`, elementwise. All three shapes broadcast and dtypes promote, and one operand
   * must be a float.
   *
   * @example
   * ```ts
   * tensor([1, 1]).addcdiv(tensor([2, 3]), tensor([4, 2]), { value: 2 }).toArray(); // [2, 4]
   * ```
   */
  addcdiv<
    Self extends TensorLike,
    Second extends TensorLike,
    Third extends TensorOrNumber,
    Out extends TensorLike = never,
  >(
    this: Self,
    left: Compared<"addcdiv", Self, Second>,
    right: ThirdOperand<"addcdiv", Self, Second, Third>,
    options?: WithOutAnd<ScaleOptions, "addcdiv", Blended<"addcdiv", Self, Second, Third>, Out>,
  ): Blended<"addcdiv", Self, Second, Third>;

  /**
   * `addcdiv` in place. The operands must broadcast to this tensor's shape.
   *
   * @example
   * ```ts
   * tensor([1, 1]).addcdiv_(tensor([2, 3]), tensor([4, 2]), { value: 2 }).toArray(); // [2, 4]
   * ```
   */
  addcdiv_<Self extends TensorLike, Second extends TensorLike, Third extends TensorOrNumber>(
    this: Self,
    left: Checked<BroadcastToRule<"addcdiv_", SizesOf<Second>, SizesOf<Self>>, Second>,
    right: ThirdInPlace<"addcdiv_", Self, Second, Third>,
    options?: ScaleOptions,
  ): Self;
}

defineMethods<BlendMethods>({
  lerp: blend.lerp,
  lerp_: [blend.lerp_, 2],
  addcmul: blend.addcmul,
  addcmul_: blend.addcmul_,
  addcdiv: blend.addcdiv,
  addcdiv_: blend.addcdiv_,
});
