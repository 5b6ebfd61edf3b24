// What the functions on sizes refuse.
import type { Fail } from "../../core/fail.js";
import type { ShowSize } from "../../core/show.js";
import type { IsLess } from "../../size/compare.js";

export type CheckSubtrahend<Left, Right> = Left extends unknown
  ? Right extends unknown
    ? IsLess<Left, Right> extends true
      ? Fail<`minus: cannot take ${ShowSize<Right>} from ${ShowSize<Left>}. Use drop to stop at 0`>
      : Right
    : never
  : never;

export type CheckDivisor<Operation extends string, Divisor> = Divisor extends 0
  ? Fail<`${Operation}: cannot divide by 0`>
  : Divisor;
