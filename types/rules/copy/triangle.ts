import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";

/** Refuses a shape that is neither a matrix nor a batch of them. */
export type CheckMatrices<Operation extends string, Sizes> = Sizes extends [] | [unknown]
  ? Fail<`${Operation}: needs at least 2 axes; got ${ShowShape<Sizes>}`>
  : Sizes;
