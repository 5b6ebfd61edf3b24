// A formula as the algebra sees it. Symbols have become names ("#0", "#1", …), so nothing in this folder meets a
// type parameter: ordinary conditional types work, and the compiler shares each answer among all functions.
import type {
  Add,
  DivideWithRemainder,
  IsNegative,
  Larger,
  Multiply,
  Smaller,
  Subtract,
} from "../integer.js";

/** "-" and "/" are exact, "//" rounds down, and "drop" is a difference that stops at 0. */
export type Operator = "+" | "-" | "*" | "/" | "//" | "min" | "drop";

/** A tree is a whole number, the name of a symbol, or one of these. */
export type Branch<Left, Op, Right> = {
  readonly left: Left;
  readonly operator: Op;
  readonly right: Right;
};

/** The numbers and symbols of a tree, in order. How many there are is the length of a formula. */
export type Leaves<Tree> =
  Tree extends Branch<infer Left, unknown, infer Right> ? [...Leaves<Left>, ...Leaves<Right>] : [Tree];

/** An operator on two whole numbers. A difference may be negative; a quotient that is not exact is `false`. */
export type Calculate<Left extends number, Op, Right extends number> = Op extends "+"
  ? Add<Left, Right>
  : Op extends "*"
    ? Multiply<Left, Right>
    : Op extends "-"
      ? Subtract<Left, Right>
      : Op extends "min"
        ? Smaller<Left, Right>
        : Op extends "drop"
          ? Larger<Subtract<Left, Right>, 0>
          : IsNegative<Right> extends true
            ? number
            : DivideWithRemainder<Left, Right> extends [infer Quotient, infer Remainder]
              ? Op extends "//"
                ? Quotient
                : 0 extends Remainder
                  ? Quotient
                  : false
              : never;
