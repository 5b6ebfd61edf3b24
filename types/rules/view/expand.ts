import type { Open, TrailingOf, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowSize } from "../../core/show.js";
import type { MayStretch } from "../../size/compare.js";
import type { IsLiteral, Size } from "../../size/size.js";
import type { Covers } from "../core/broadcast.js";
import type { CheckSizes } from "../core/sizes.js";
import type { NameShapes } from "./reshape.js";

/** An unknown target may be -1, so it only has a known result over a literal that cannot grow. */
type ExpandSize<Have, Want> = Want extends -1
  ? Have
  : Have extends 1
    ? Want
    : number extends Have
      ? Want
      : number extends Want
        ? IsLiteral<Have> extends true
          ? Have
          : number
        : MayStretch<Have, Want> extends true
          ? Want
          : false;

/** `NewAxis` is what -1 gives past the known sizes: unknown in an open shape, and otherwise a mistake. */
type ExpandEach<Sizes, Target, NewAxis, Done extends unknown[] = []> = Target extends [
  ...infer TargetRest,
  infer Want,
]
  ? Sizes extends [...infer Rest, infer Have]
    ? ExpandSize<Have, Want> extends infer Grown extends Size
      ? ExpandEach<Rest, TargetRest, NewAxis, [Grown, ...Done]>
      : Fail<`only a size of 1 can grow (${ShowSize<Have>} and ${ShowSize<Want>})`>
    : Want extends -1
      ? NewAxis extends Fail
        ? NewAxis
        : ExpandEach<[], TargetRest, NewAxis, [NewAxis, ...Done]>
      : ExpandEach<[], TargetRest, NewAxis, [Want, ...Done]>
  : Done;

type ExpandBoxed<Sizes, Target> = [Covers<Target, Sizes>, Target] extends [false, unknown[]]
  ? Fail<"the target has fewer axes">
  : WithLeadOf<
      Target,
      ExpandEach<
        TrailingOf<Sizes>,
        TrailingOf<Target>,
        Sizes extends Open ? number : Fail<"a new axis cannot be -1">
      >
    >;

/** The shape of `expand` and `broadcastTo`: the target, with each -1 replaced by the size that it keeps. */
export type ExpandRule<Operation extends string, Sizes, Target> = Sizes extends unknown
  ? Target extends unknown
    ? CheckSizes<Operation, Target, -1> extends infer Bad extends Fail
      ? Bad
      : NameShapes<Operation, Sizes, Target, ExpandBoxed<Sizes, Target>>
    : never
  : never;
