// A union of tensors, such as `isShort ? x.slice("1:") : x`, goes through a rule one member at a time. Used twice in
// one call, each member would meet the others, and correct code would be refused. So where the members differ in a size
// that is cut or divided, that size is left to run time.
import type { Branch } from "../size/algebra/tree.js";
import type { HasSeveral } from "../size/probe.js";
import type { Operands } from "../size/reading.js";
import type { TrailingOf, WithLeadOf } from "./box.js";

type IsCutOrDivided<Boxed> =
  Operands<Boxed> extends Branch<infer Left, infer Op, infer Right>
    ? Op extends "+" | "*"
      ? IsCutOrDivided<Left> | IsCutOrDivided<Right>
      : true
    : false;

/** The size at `Axis` of each of the `Lists` that is as long as `Sizes`. */
type Counterparts<Lists, Sizes extends unknown[], Axis> = Lists extends { readonly length: Sizes["length"] }
  ? Lists[Axis & keyof Lists]
  : never;

type WidenEach<Sizes extends unknown[], Lists> = {
  [Axis in keyof Sizes]: true extends IsCutOrDivided<Sizes[Axis]>
    ? true extends HasSeveral<Counterparts<Lists, Sizes, Axis>>
      ? number
      : Sizes[Axis]
    : Sizes[Axis];
};

/** One of the boxed shapes `Members`, with `number` for each such size. */
export type AmongAlternatives<Member, Members> = Member extends unknown
  ? WithLeadOf<Member, WidenEach<TrailingOf<Member>, TrailingOf<Members>>>
  : never;
