// Arithmetic on boxed sizes of any kind: the toolkit that rules build their formulas from. Literals give a literal,
// an unknown size gives `number`, and a symbol gives a tidy formula. A literal may be negative on the way.
import type { Calculate } from "./algebra/tree.js";
import type { Abs } from "./integer.js";
import type { Operate } from "./operators.js";
import type { BoxSize, IsNegativeLiteral, UnboxSize } from "./size.js";

type Combine<Left, Op, Right> = Left extends number
  ? Right extends number
    ? Calculate<Left, Op, Right>
    : BoxSize<Operate<Left, Op, UnboxSize<Right>>, Right>
  : Right extends unknown
    ? BoxSize<Operate<UnboxSize<Left>, Op, UnboxSize<Right>>, Left>
    : never;

export type AddSizes<Left, Right> = Left extends 0
  ? Right
  : Right extends 0
    ? Left
    : IsNegativeLiteral<Right> extends true
      ? Combine<Left, "-", Abs<Right & number>>
      : IsNegativeLiteral<Left> extends true
        ? Combine<Right, "-", Abs<Left & number>>
        : Combine<Left, "+", Right>;

/** For an operation that throws if the difference is negative. One that stops at 0 needs `DropSizes`. */
export type SubtractSizes<Left, Right> = Right extends 0
  ? Left
  : IsNegativeLiteral<Right> extends true
    ? Combine<Left, "+", Abs<Right & number>>
    : Combine<Left, "-", Right>;

export type MultiplySizes<Left, Right> = Left extends 1
  ? Right
  : Right extends 1
    ? Left
    : Left extends 0
      ? 0
      : Right extends 0
        ? 0
        : Combine<Left, "*", Right>;

/** For an operation that throws if there is a remainder. It is `false` for literals that leave one. */
export type DivideSizes<Left, Right> = Right extends 1 ? Left : Combine<Left, "/", Right>;

export type FloorDivideSizes<Left, Right> = Right extends 1 ? Left : Combine<Left, "//", Right>;

export type CeilDivideSizes<Left, Right> = Right extends 1
  ? Left
  : FloorDivideSizes<AddSizes<Left, SubtractSizes<Right, 1>>, Right>;

export type MinSize<Left, Right> = Combine<Left, "min", Right>;

/** The difference, or 0 if that is negative. */
export type DropSizes<Left, Right> = Right extends 0 ? Left : Combine<Left, "drop", Right>;

export type MaxSize<Left, Right> = AddSizes<DropSizes<Left, Right>, Right>;
