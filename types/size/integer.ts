// Exact arithmetic on integer literals. `number` in gives `number` out.
import type {
  AddDigits,
  DivideDigits,
  FromDigits,
  MultiplyDigits,
  SubtractDigits,
  ToDigits,
} from "./digits.js";
import type { Below, Digit } from "./tables.js";

export type IsNegative<Value extends number> = `${Value}` extends `-${string}` ? true : false;

/** Whether a literal is a whole number, written without an exponent. False for `number`. */
export type IsInteger<Value extends number> = `${Value}` extends `${bigint}` ? true : false;

export type Abs<Value extends number> = `${Value}` extends `-${infer Positive extends number}`
  ? Positive
  : Value;

export type Negate<Value extends number> = Value extends 0
  ? 0
  : IsNegative<Value> extends true
    ? Abs<Value>
    : `-${Value}` extends `${infer Negative extends number}`
      ? Negative
      : number;

type AddMagnitudes<Left extends number, Right extends number> = FromDigits<
  AddDigits<ToDigits<Abs<Left>>, ToDigits<Abs<Right>>>
>;

type SubtractMagnitudes<Left extends number, Right extends number> =
  SubtractDigits<ToDigits<Abs<Left>>, ToDigits<Abs<Right>>> extends infer Difference extends string
    ? FromDigits<Difference>
    : Negate<FromDigits<SubtractDigits<ToDigits<Abs<Right>>, ToDigits<Abs<Left>>>>>;

/** `Left + Right`, for either sign. */
export type Add<Left extends number, Right extends number> = false extends IsInteger<Left> | IsInteger<Right>
  ? number
  : IsNegative<Left> extends true
    ? IsNegative<Right> extends true
      ? Negate<AddMagnitudes<Left, Right>>
      : SubtractMagnitudes<Right, Left>
    : IsNegative<Right> extends true
      ? SubtractMagnitudes<Left, Right>
      : AddMagnitudes<Left, Right>;

/** `Left - Right`, for either sign. */
export type Subtract<Left extends number, Right extends number> = Add<Left, Negate<Right>>;

/** `Left < Right`, for either sign; `boolean` if either is `number`. */
export type LessThan<Left extends number, Right extends number> = number extends Left | Right
  ? boolean
  : Left | Right extends Digit
    ? Left extends Below[Right]
      ? true
      : false
    : IsNegative<Subtract<Left, Right>>;

export type Smaller<Left extends number, Right extends number> = number extends Left | Right
  ? number
  : LessThan<Left, Right> extends true
    ? Left
    : Right;

export type Larger<Left extends number, Right extends number> = number extends Left | Right
  ? number
  : LessThan<Left, Right> extends true
    ? Right
    : Left;

/** `Left × Right`, for either sign. */
export type Multiply<Left extends number, Right extends number> = Left extends 1
  ? Right
  : Right extends 1
    ? Left
    : number extends Left | Right
      ? number
      : IsNegative<Left> extends true
        ? Negate<Multiply<Abs<Left>, Right>>
        : IsNegative<Right> extends true
          ? Negate<Multiply<Left, Abs<Right>>>
          : FromDigits<MultiplyDigits<ToDigits<Left>, `${Right}`>>;

/** `[quotient, remainder]`, where `Divisor` is 1 or more. The quotient rounds down, so the remainder is 0 or more. */
export type DivideWithRemainder<Dividend extends number, Divisor extends number> = Divisor extends 1
  ? [Dividend, 0]
  : Divisor extends 0
    ? [number, number]
    : number extends Dividend | Divisor
      ? [number, number]
      : Dividend extends Divisor
        ? [1, 0]
        : IsNegative<Dividend> extends true
          ? DivideNegative<Dividend, Divisor, Negate<CeilDivide<Abs<Dividend>, Divisor>>>
          : DivideDigits<`${Dividend}`, ToDigits<Divisor>> extends [infer Quotient, infer Remainder]
            ? [FromDigits<Quotient>, FromDigits<Remainder>]
            : never;

type DivideNegative<Dividend extends number, Divisor extends number, Quotient extends number> = [
  Quotient,
  Subtract<Dividend, Multiply<Quotient, Divisor>>,
];

/** The quotient rounded down, where `Divisor` is 1 or more. */
export type FloorDivide<Dividend extends number, Divisor extends number> = DivideWithRemainder<
  Dividend,
  Divisor
>[0];

/** The quotient rounded up, where `Dividend` is 0 or more and `Divisor` is 1 or more. */
export type CeilDivide<Dividend extends number, Divisor extends number> =
  DivideWithRemainder<Dividend, Divisor> extends [infer Quotient extends number, infer Remainder]
    ? Remainder extends 0
      ? Quotient
      : Add<Quotient, 1>
    : never;
