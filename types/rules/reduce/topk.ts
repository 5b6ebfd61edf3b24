import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { IsLess } from "../../size/compare.js";
import type { Size } from "../../size/size.js";
import type { ReplaceAxis, SizeAt } from "../core/axis.js";
import type { CheckSize } from "../core/sizes.js";

type CheckFits<Sizes, Count, Available> = Available extends Size
  ? IsLess<Available, Count> extends true
    ? Fail<`topk: k is larger than the axis (${ShowSize<Count>} and ${ShowSize<Available>}) in ${ShowShape<Sizes>}`>
    : Count
  : Count;

/** `Count`, if the axis has that many elements. A bad axis is not this check's to report. */
export type CheckTopkCount<Sizes, Count, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? Count extends unknown
      ? CheckSize<"topk", Count> extends infer Bad extends Fail
        ? Bad
        : CheckFits<Sizes, Count, SizeAt<"topk", Sizes, Axis>>
      : never
    : never
  : never;

/** The shape with `Count` elements along `Axis`. */
export type TopkRule<Sizes, Count, Axis> = Count extends unknown
  ? Then<CheckTopkCount<Sizes, Count, Axis>, ReplaceAxis<"topk", Sizes, Axis, [Count]>>
  : never;
