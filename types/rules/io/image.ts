import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { IsLiteral } from "../../size/size.js";

type IsImage<Sizes> = Sizes extends [unknown, unknown, infer Channels]
  ? IsLiteral<Channels> extends true
    ? Channels extends 1 | 3 | 4
      ? true
      : false
    : true
  : Sizes extends [unknown, unknown]
    ? true
    : false;

/** `Sizes`, or a failure if it cannot be drawn. An open shape is left to run time. */
export type ImageRule<Sizes> = Sizes extends unknown[]
  ? IsImage<Sizes> extends true
    ? Sizes
    : Fail<`toImageData: expected [height, width] or [height, width, channels] with 1, 3 or 4 channels; got ${ShowShape<Sizes>}`>
  : Sizes;
