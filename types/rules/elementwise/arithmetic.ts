// The dtypes of two-operand arithmetic. `Left` and `Right` are `Operand`s: tensors or numbers.
import type { GenericDType, MapDType, ShowDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { DTypeOf } from "../../core/tensor-like.js";
import type { DType, FloatDType, IntDType } from "../../dtype.js";
import type { NeedBits, NeedFloat } from "../core/dtype-needs.js";
import type { CheckNotBool, PromoteRule, PromoteWithNumber, ToFloat } from "../core/promote.js";
import type { CheckElement } from "../values/element.js";

/** A number that stands for a tensor of rank 0. */
export type PlainNumber = number | bigint;

/** The dtype in which two operands meet. A number adopts its partner's. */
export type CommonDType<Left, Right> = Left extends PlainNumber
  ? Right extends PlainNumber
    ? "float32"
    : PromoteWithNumber<DTypeOf<Right>>
  : Right extends PlainNumber
    ? PromoteWithNumber<DTypeOf<Left>>
    : PromoteRule<DTypeOf<Left>, DTypeOf<Right>>;

/** An in-place operation has its trailing underscore. */
type EitherForm<Name extends string> = Name | `${Name}_`;

/** Only a number can have made the operands of a bitwise operation meet as floats. */
export type BitsOf = { [Name in DType]: Name extends FloatDType ? "int64" : Name };

/** The dtype of a result. */
export type ArithmeticDType<Operation, Left, Right> =
  Operation extends EitherForm<"div" | "atan2" | "copysign" | "xlogy">
    ? ToFloat<CommonDType<Left, Right>>
    : Operation extends `bitwise${string}`
      ? MapDType<CommonDType<Left, Right>, BitsOf>
      : CommonDType<Left, Right>;

/** A type parameter that may be an integer is held to the widest one, which refuses only fractions. */
type Strictest<Boxed> =
  Boxed extends GenericDType<any, infer Possible> ? ("int64" extends Possible ? "int64" : Boxed) : Boxed;

/** A failure if `Value` is a literal that the result's dtype cannot hold. */
export type CheckNumber<Operation extends string, Value, Partner> = Value extends number
  ? CheckElement<Operation, Value, Strictest<ArithmeticDType<Operation, Partner, Value>>>
  : never;

type CheckExponent<Operation extends string, Boxed, Exponent> = Exponent extends PlainNumber
  ? `${Exponent}` extends `-${string}`
    ? [Boxed] extends [IntDType]
      ? Fail<`${Operation}: ${ShowDType<Boxed>} cannot be raised to a negative power (${Exponent}). Use a float dtype`>
      : never
    : never
  : CheckNotBool<Operation, Boxed>;

type CheckBits<Operation extends string, Value> = Value extends PlainNumber
  ? never
  : NeedBits<Operation, DTypeOf<Value>>;

type CheckBitwise<Operation extends string, Left, Right> = Then<
  Then<CheckBits<Operation, Left>, CheckBits<Operation, Right>>,
  Operation extends `${string}Shift${string}` ? CheckNotBool<Operation, CommonDType<Left, Right>> : never
>;

/** A failure if the operation has no meaning for these dtypes. Those that take any leave first, which is cheapest. */
export type CheckOperands<Operation extends string, Left, Right> =
  Operation extends EitherForm<"add" | "mul" | "div" | "maximum" | "minimum">
    ? never
    : CheckRestricted<Operation, Left, Right>;

type CheckRestricted<Operation extends string, Left, Right> = Operation extends "sub" | "sub_"
  ? [Extract<Left | Right, PlainNumber>] extends [never]
    ? CheckNotBool<Operation, DTypeOf<Left>> | CheckNotBool<Operation, DTypeOf<Right>>
    : never
  : Operation extends "pow" | "pow_"
    ? CheckExponent<Operation, CommonDType<Left, Right>, Right>
    : Operation extends EitherForm<"remainder" | "floorDivide" | "fmod" | "clamp" | "addcmul">
      ? CheckNotBool<Operation, CommonDType<Left, Right>>
      : Operation extends EitherForm<"hypot" | "logaddexp" | "lerp" | "addcdiv">
        ? NeedFloat<Operation, CommonDType<Left, Right>>
        : Operation extends `bitwise${string}`
          ? CheckBitwise<Operation, Left, Right>
          : never;

/** Every dtype failure that is the fault of the second operand. */
export type CheckRight<Operation extends string, Left, Right> = Right extends number
  ? Then<CheckOperands<Operation, Left, Right>, CheckNumber<Operation, Right, Left>>
  : CheckOperands<Operation, Left, Right>;
