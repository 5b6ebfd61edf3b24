import type { TrailingOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";

/** A symbol or an unknown size may be 1, so only another literal rules it out. */
type HasOtherLiteral<Sizes> = Sizes extends [infer First, ...infer Rest]
  ? First extends number
    ? 1 extends First
      ? HasOtherLiteral<Rest>
      : true
    : HasOtherLiteral<Rest>
  : false;

/** `Sizes`, or a failure if a tensor of that shape cannot have exactly one element. */
export type ItemRule<Sizes> = Sizes extends unknown
  ? HasOtherLiteral<TrailingOf<Sizes>> extends true
    ? Fail<`item: the tensor must have one element: ${ShowShape<Sizes>}. Use toArray()`>
    : Sizes
  : never;
