import type { Blur, Open, UnknownRank } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Size } from "../../size/size.js";
import type { ResolveAxes } from "../core/axis.js";
import type { WithRank } from "../products/matmul.js";

/** The sizes at a list of indices. An unknown index gives an unknown size. */
export type PickSizes<Sizes extends unknown[], Indices> = {
  [Axis in keyof Indices]: number extends Indices[Axis] ? number : Sizes[Indices[Axis] & number];
};

/** The shape with its axes in the order given. */
export type PermuteRule<Sizes, Axes> = Sizes extends unknown
  ? Axes extends Size[]
    ? WithRank<Sizes, Axes["length"]> extends infer Ranked extends Size[]
      ? // Checked against a stand-in first, so that the compiler reuses the answer for every shape of this rank.
        ResolveAxes<"permute", Blur<Axes>, Axes> extends infer Indices extends number[]
        ? PickSizes<Ranked, Indices>
        : ResolveAxes<"permute", Ranked, Axes>
      : Fail<`permute: the order must list every axis once: ${ShowShape<Axes>} for ${ShowShape<Sizes>}`>
    : Sizes extends Open
      ? UnknownRank<Sizes>
      : Blur<Sizes>
  : never;
