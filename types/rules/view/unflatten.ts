import type { UnknownRank } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { ReshapeRule } from "./reshape.js";
import type { RealSizeAt } from "./select.js";

type Divide<Extent, Parts> = Extent extends Fail
  ? Extent
  : Parts extends []
    ? Fail<"unflatten: needs at least one size">
    : ReshapeRule<"unflatten", [Extent], Parts>;

/** The shape with one axis reshaped to `Parts`. */
export type UnflattenRule<Sizes, Axis, Parts> = Sizes extends unknown
  ? Axis extends unknown
    ? Divide<RealSizeAt<"unflatten", Sizes, Axis>, Parts> extends infer Divided
      ? Divided extends Fail
        ? Divided
        : Divided extends unknown[]
          ? ReplaceAxis<"unflatten", Sizes, Axis, Divided>
          : UnknownRank<Sizes>
      : never
    : never
  : never;
