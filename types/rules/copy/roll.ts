import type { EveryAxis } from "../../core/arguments.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { RealSizeAt } from "../view/select.js";

/** A failure unless there is one shift for each axis. A lone shift needs no axis. */
export type CheckShiftCount<Shifts, Axes> = Shifts extends unknown[]
  ? Axes extends EveryAxis
    ? CheckShiftCount<Shifts, Shifts extends [unknown] ? Shifts : []>
    : Axes extends unknown[]
      ? Shifts["length"] extends Axes["length"]
        ? Shifts
        : Fail<`roll: needs one shift for each axis: ${ShowShape<Shifts>} along ${ShowShape<Axes>}`>
      : Shifts
  : Shifts;

/** A failure for the first axis that the shape lacks. An axis may appear twice. */
export type CheckRollAxes<Sizes, Axes> = Axes extends [infer First, ...infer Rest]
  ? Then<RealSizeAt<"roll", Sizes, First>, CheckRollAxes<Sizes, Rest>>
  : Sizes;
