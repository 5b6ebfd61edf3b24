// Column arithmetic on whole numbers written backwards: 768 is "867". A template literal type can only take
// characters from the front, and carries start at the ones. The cost grows with the digits, not the value.
import type { Complement, Digit, Ones, ProductOnes, ProductTens, Sum, Tens } from "./tables.js";

/** Three digits at a time, which is cheaper than one. */
type Reverse<Text> = Text extends `${infer First}${infer Second}${infer Third}${infer Rest}`
  ? `${Reverse<Rest>}${Third}${Second}${First}`
  : Text extends `${infer First}${infer Rest}`
    ? `${Rest}${First}`
    : "";

/** Drops leading zeros, so that zero itself has no digits. */
type Trim<Digits> = Digits extends `${infer Rest}0` ? Trim<Rest> : Digits;

export type ToDigits<Value extends number> = Value extends 0 ? "" : Reverse<`${Value}`>;

/** Beyond 2^53 the text has no literal type, and the result is `number`. */
export type FromDigits<Digits> = Reverse<Trim<Digits>> extends `${infer Value extends number}` ? Value : 0;

/** Not tail recursive, so that the compiler caches the higher columns, which many sums share. */
export type AddDigits<
  Left extends string,
  Right extends string,
  Carry extends 0 | 1 = 0,
> = Left extends `${infer Top extends Digit}${infer LeftRest}`
  ? Right extends `${infer Bottom extends Digit}${infer RightRest}`
    ? WriteColumn<Sum[Top][Sum[Bottom][Carry]], LeftRest, RightRest>
    : Carry extends 0
      ? `${Top}${LeftRest}`
      : WriteColumn<Sum[Top][1], LeftRest, "">
  : Carry extends 0
    ? Right
    : AddDigits<"1", Right>;

type WriteColumn<
  Column extends Sum[Digit][Digit | 10],
  LeftRest extends string,
  RightRest extends string,
> = `${Ones[Column]}${AddDigits<LeftRest, RightRest, Tens[Column]>}`;

/** `Left - Right`, or `false` if that is negative. Adds the nines' complement, so a carry means no borrow. */
export type SubtractDigits<
  Left,
  Right,
  Carry extends 0 | 1 = 1,
  Done extends string = "",
> = Left extends `${infer Top extends Digit}${infer LeftRest}`
  ? (Right extends "" ? "0" : Right) extends `${infer Bottom extends Digit}${infer RightRest}`
    ? SubtractDigits<
        LeftRest,
        RightRest,
        Tens[Sum[Top][Sum[Complement[Bottom]][Carry]]],
        `${Done}${Ones[Sum[Top][Sum[Complement[Bottom]][Carry]]]}`
      >
    : never
  : [Right, Carry] extends ["", 1]
    ? Trim<Done>
    : false;

/** One row of a long multiplication. */
type Scale<
  Digits,
  By extends Digit,
  Carry extends Digit = 0,
  Done extends string = "",
> = Digits extends `${infer Top extends Digit}${infer Rest}`
  ? Sum[ProductOnes[Top][By]][Carry] extends infer Column extends Sum[Digit][Digit]
    ? Scale<Rest, By, Ones[Sum[ProductTens[Top][By]][Tens[Column]]], `${Done}${Ones[Column]}`>
    : never
  : Carry extends 0
    ? Done
    : `${Done}${Carry}`;

/** A type of its own, so that the compiler caches each row. */
type Row<Digits extends string, By extends Digit> = By extends 0
  ? "0"
  : By extends 1
    ? Digits
    : Scale<Digits, By>;

/** Adds one row for each digit of `Text`, which is the other factor written forwards. */
export type MultiplyDigits<
  Left extends string,
  Text,
  Total extends string = "",
> = Text extends `${infer By extends Digit}${infer Rest}`
  ? MultiplyDigits<Left, Rest, AddDigits<`0${Total}`, Row<Left, By>>>
  : Total;

/** One digit of a quotient and what remains. Not tail recursive, so that the compiler caches each step. */
type DivideOnce<Dividend, Divisor> =
  SubtractDigits<Dividend, Divisor> extends infer Less extends string
    ? DivideOnce<Less, Divisor> extends [infer Count extends Digit, infer Remainder]
      ? [Sum[Count][1], Remainder]
      : never
    : [0, Dividend];

/** Long division, as `[quotient, remainder]`. `Text` is the dividend written forwards; `Divisor` is not zero. */
export type DivideDigits<
  Text,
  Divisor,
  Quotient extends string = "",
  Remainder extends string = "",
> = Text extends `${infer Next}${infer Rest}`
  ? DivideOnce<Trim<`${Next}${Remainder}`>, Divisor> extends [
      infer Count extends Digit,
      infer Left extends string,
    ]
    ? DivideDigits<Rest, Divisor, `${Count}${Quotient}`, Left>
    : never
  : [Quotient, Remainder];
