import type { InsertAxis } from "../core/axis.js";

/** The shape with an axis of size 1 inserted. */
export type UnsqueezeRule<Operation extends string, Sizes, Axis> = InsertAxis<Operation, Sizes, Axis, 1>;
