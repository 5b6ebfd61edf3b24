// The parts of the elementwise signatures, shared by methods and functions.
//
// `Left` is always settled: a method's receiver, or a function's first argument after `Operand`.
import type { MapDType } from "../../../../types/core/dtype.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DTypeOf, Operand, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { DType, FloatDType } from "../../../../types/dtype.js";
import type { BroadcastRule, BroadcastToRule } from "../../../../types/rules/core/broadcast.js";
import type {
  CheckOutDType,
  CheckOutShape,
  CheckStorable,
  StoreRefusal,
} from "../../../../types/rules/core/destination.js";
import type { BoolRefusal, ToFloat } from "../../../../types/rules/core/promote.js";
import type {
  ArithmeticDType,
  CheckNumber,
  CheckRight,
  PlainNumber,
} from "../../../../types/rules/elementwise/arithmetic.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { Result } from "../../../tensor/tensor.js";

export type TensorOrNumber = TensorLike | PlainNumber;

/** Comparisons also take `true` and `false`, as 1 and 0. */
export type Comparable = TensorOrNumber | boolean;

type OrNumber<Value> = Value extends bigint | boolean | null | undefined ? number : Value;

/** The boxed shape of an operand. Whatever is not a tensor has rank 0. */
export type OperandSizes<Value, Gate> = SizesOf<OrNumber<Operand<Value, Gate>>>;

type Broadcast<Operation extends string, Left, Right> = BroadcastRule<
  Operation,
  SizesOf<OrNumber<Left>>,
  OperandSizes<Right, Left>
>;

/** The first argument of an arithmetic function. */
export type LeftOperand<Operation extends string, Left, Right, Gate> = Checked<
  CheckNumber<Operation, Operand<Left, Gate>, Operand<Right, Gate>>,
  Left
>;

/** The second operand of arithmetic. */
export type RightOperand<Operation extends string, Left, Right> = Checked<
  Then<CheckRight<Operation, Left, Operand<Right, Left>>, Broadcast<Operation, Left, Right>>,
  Right
>;

export type ArithmeticResult<Operation extends string, Left, Right> = Result<
  Broadcast<Operation, Left, Right>,
  ArithmeticDType<Operation, Left, Operand<Right, Left>>
>;

/** The second operand of a comparison, which may have any dtype. */
export type Compared<Operation extends string, Left, Right> = Checked<
  Broadcast<Operation, Left, Right>,
  Right
>;

export type CompareResult<Operation extends string, Left, Right> = Result<
  Broadcast<Operation, Left, Right>,
  "bool"
>;

/** A `bool` tensor in the shape of `Self`. */
export type MaskOf<Self> = Result<SizesOf<Self>, "bool">;

/** The options of arithmetic. */
export interface OutOptions<Out> {
  /** A tensor of exactly the result's shape and dtype, to write into and return. It may overlap an operand. */
  readonly out?: Out | undefined;
}

type CheckOut<Operation extends string, Wanted, Out> = [Out] extends [never]
  ? never
  : Then<
      CheckOutShape<Operation, SizesOf<Wanted>, SizesOf<Out>>,
      CheckOutDType<Operation, DTypeOf<Wanted>, DTypeOf<Out>>
    >;

/** The options of an operation whose result is the tensor `Wanted`. */
export type WithOut<Operation extends string, Wanted, Out> = Checked<
  CheckOut<Operation, Wanted, Out>,
  OutOptions<Out>
>;

/** `WithOut`, for an operation that has `Others` too. */
export type WithOutAnd<Others, Operation extends string, Wanted, Out> = Checked<
  CheckOut<Operation, Wanted, Out>,
  Others & OutOptions<Out>
>;

export type ArithmeticOptions<Operation extends string, Left, Right, Out> = WithOut<
  Operation,
  ArithmeticResult<Operation, Left, Right>,
  Out
>;

type CheckInPlace<Operation extends string, Self, Other> = Then<
  BroadcastToRule<Operation, SizesOf<OrNumber<Other>>, SizesOf<Self>>,
  Then<
    CheckRight<Operation, Self, Other>,
    CheckStorable<Operation, ArithmeticDType<Operation, Self, Other>, DTypeOf<Self>>
  >
>;

/** The operand of in-place arithmetic, which can change neither the shape nor the dtype of `Self`. */
export type InPlaceOperand<Operation extends string, Self, Other> = Checked<
  CheckInPlace<Operation, Self, Operand<Other, Self>>,
  Other
>;

/** A bound of `clamp`, or none. */
export type Bound = TensorOrNumber | null | undefined;

type Present<Value, Gate> = Exclude<Operand<Value, Gate>, null | undefined>;

/** `Self` after one side of a clamp. */
export type Bounded<Self, Limit> =
  Operand<Limit, Self> extends infer Member
    ? Member extends null | undefined
      ? Self
      : ArithmeticResult<"clamp", Self, Member>
    : never;

export type ClampBound<Self, Limit> = Checked<
  Then<CheckRight<"clamp", Self, Present<Limit, Self>>, Broadcast<"clamp", Self, Limit>>,
  Limit
>;

export type InPlaceBound<Self, Limit> = Checked<
  Present<Limit, Self> extends never ? never : CheckInPlace<"clamp_", Self, Present<Limit, Self>>,
  Limit
>;

// The functions of one tensor ask only what is provable of its dtype, so they also work on `X extends Tensor`.
type HasDType<Self, Allowed extends DType, Gate> = Provably<Gated<Self, Gate>, { readonly dtype: Allowed }>;

/** The dtype `any`, which follows a mistake, counts as a float. */
type IsFloat<Self, Gate> = HasDType<Self, FloatDType, Gate>;

type IsRefused<Self, Refused extends DType, Gate> =
  IsFloat<Self, Gate> extends true ? false : HasDType<Self, Refused, Gate>;

/** A receiver that is not `bool`. */
export type Numeric<Operation extends string, Self, Gate> = Checked<
  IsRefused<Self, "bool", Gate> extends true ? BoolRefusal<Operation> : never,
  Self
>;

/** A receiver that gets the `Refusal` if its dtype is certainly among `Refused`. */
export type Refusing<Self, Refused extends DType, Refusal, Gate> = Checked<
  HasDType<Self, Refused, Gate> extends true ? Refusal : never,
  Self
>;

/** A receiver that can store the result of its own operation, which is a `Computed` where it has a `Refused` dtype. */
export type Storing<Operation extends string, Self, Refused extends DType, Computed, Gate> = Checked<
  IsRefused<Self, Refused, Gate> extends true ? StoreRefusal<Operation, Computed, DTypeOf<Self>> : never,
  Self
>;

/** A receiver that can store a fraction. */
export type Floating<Operation extends string, Self, Gate> = Storing<
  Operation,
  Self,
  Exclude<DType, FloatDType>,
  "float32",
  Gate
>;

/** `Self`, as float32 unless it is a float already. */
export type FloatResult<Self, Gate> =
  IsFloat<Self, Gate> extends true ? Self : Result<SizesOf<Self>, ToFloat<DTypeOf<Self>>>;

export type SquareOf = { [Name in DType]: Name extends "bool" ? "int64" : Name };

export type SquareResult<Self, Gate> =
  IsFloat<Self, Gate> extends true ? Self : Result<SizesOf<Self>, MapDType<DTypeOf<Self>, SquareOf>>;
