// Fractions of whole numbers, as `[top, bottom]` in lowest terms with a positive bottom.
import type { Abs, Add, DivideWithRemainder, FloorDivide, IsNegative, Multiply, Negate } from "../integer.js";
import type { Pair } from "../probe.js";

export type One = Pair<1, 1>;
export type MinusOne = Pair<-1, 1>;

type GreatestCommonDivisor<Left extends number, Right extends number> = Right extends 0
  ? Left
  : number extends Right
    ? number
    : GreatestCommonDivisor<Right, DivideWithRemainder<Left, Right>[1]>;

/** `Top / Bottom`, where `Bottom` is positive. */
export type Ratio<Top extends number, Bottom extends number> = 1 extends Bottom | Top
  ? Pair<Top, Bottom>
  : GreatestCommonDivisor<Abs<Top>, Bottom> extends infer Common extends number
    ? Pair<FloorDivide<Top, Common>, FloorDivide<Bottom, Common>>
    : never;

export type AddRatios<Left, Right> = Left extends [
  infer LeftTop extends number,
  infer LeftBottom extends number,
]
  ? Right extends [infer RightTop extends number, infer RightBottom extends number]
    ? Ratio<
        Add<Multiply<LeftTop, RightBottom>, Multiply<RightTop, LeftBottom>>,
        Multiply<LeftBottom, RightBottom>
      >
    : never
  : never;

export type MultiplyRatios<Left, Right> = Left extends [
  infer LeftTop extends number,
  infer LeftBottom extends number,
]
  ? Right extends [infer RightTop extends number, infer RightBottom extends number]
    ? Ratio<Multiply<LeftTop, RightTop>, Multiply<LeftBottom, RightBottom>>
    : never
  : never;

export type Reciprocal<Value> = Value extends [infer Top extends number, infer Bottom extends number]
  ? Pair<IsNegative<Top> extends true ? Negate<Bottom> : Bottom, Abs<Top>>
  : never;

/** The largest whole number that is not above a ratio, as a ratio. */
export type RoundDown<Value> = Value extends [infer Top extends number, infer Bottom extends number]
  ? Pair<FloorDivide<Top, Bottom>, 1>
  : never;

export type IsBelowZero<Value> = Value extends [infer Top extends number, unknown] ? IsNegative<Top> : never;

export type RatioText<Value> = Value extends [infer Top extends number, infer Bottom extends number]
  ? `${Top}/${Bottom}`
  : never;
