import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DivideSizes } from "../../size/arithmetic.js";
import type { IsWhole } from "../../size/compare.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { RealSizeAt } from "../view/select.js";

type Halve<Operation extends string, Sizes, Axis, Extent> = Extent extends Fail
  ? Extent
  : IsWhole<Extent, 2> extends "never"
    ? Fail<`${Operation}: cannot halve the odd size ${ShowSize<Extent>} in ${ShowShape<Sizes>}`>
    : ReplaceAxis<Operation, Sizes, Axis, [DivideSizes<Extent, 2>]>;

/** The shape with one axis halved. */
export type GluRule<Operation extends string, Sizes, Axis> = Sizes extends unknown
  ? Axis extends unknown
    ? Halve<Operation, Sizes, Axis, RealSizeAt<Operation, Sizes, Axis>>
    : never
  : never;
