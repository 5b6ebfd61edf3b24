// PyTorch also takes a list as separate arguments, `reshape(2, 3)`. An overload that takes them refuses with
// these messages, where the compiler would only count the arguments. The twins are `checkSizes` and `resolveAxes`.
import type { Checked, Fail } from "../../core/fail.js";
import type { ShowSize } from "../../core/show.js";
import type { BoxSize } from "../../size/size.js";

type Refused<Advice extends string, Value, Gate> = Checked<
  BoxSize<Value, Gate> extends infer Size ? Fail<`${Advice}; got ${ShowSize<Size>}`> : never,
  Value
>;

/** The first of several sizes that should have been one array. */
export type LooseSize<Operation extends string, Value, Gate> = Refused<
  `${Operation}: a shape is an array of sizes, such as [2, 3]`,
  Value,
  Gate
>;

/** The first of several axes that should have been one array. */
export type LooseAxis<Operation extends string, Value, Gate> = Refused<
  `${Operation}: axes are an array, such as [0, 1]`,
  Value,
  Gate
>;

/** The others. There is at least one, so that this overload never competes with the real one. */
export type Several = [second: number, ...others: number[]];
