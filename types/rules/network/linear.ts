import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Shape } from "../../shape.js";
import type { Unify } from "../../size/compare.js";
import type { WithRank } from "../products/matmul.js";
import type { WithLastAxes, WrongAxes } from "../core/parameter.js";
import type { CheckRank } from "../core/sizes.js";

export type EndsWith<Sizes, Last> = Last extends [...infer LastRest, infer Wanted]
  ? Sizes extends [...infer Rest, infer Found]
    ? Unify<Found, Wanted> extends false
      ? false
      : EndsWith<Rest, LastRest>
    : false
  : true;

/** `Input`, if its last sizes are `Last`. */
export type CheckEndsWith<Operation extends string, Input, Last> = Input extends unknown
  ? Last extends unknown
    ? EndsWith<TrailingOf<WithLastAxes<Input, Last>>, TrailingOf<Last>> extends true
      ? Input
      : WrongAxes<Operation, "input", ShowShape<Open<Shape, TrailingOf<Last>>>, Input>
    : never
  : never;

type ReplaceLast<Input, Last> =
  TrailingOf<Input> extends [...infer Rest, unknown]
    ? WithLeadOf<Input, [...Rest, Last]>
    : UnknownRank<Input, [Last]>;

/** `[..., in]` and a weight of `[out, in]` give `[..., out]`. */
export type LinearRule<Operation extends string, Input, Weight> = Input extends unknown
  ? Weight extends unknown
    ? WithRank<Weight, 2> extends [infer Out, infer In]
      ? Then<CheckEndsWith<Operation, Input, [In]>, ReplaceLast<Input, Out>>
      : WrongAxes<Operation, "weight", "[out, in]", Weight>
    : never
  : never;

/** The shape of the bias that goes with a weight: one element for each output. */
export type BiasOf<Weight> = Weight extends [infer Out, ...unknown[]] ? [Out] : [number];

/** Indices of any shape and a weight of `[count, width]` give `[..., width]`. */
export type EmbeddingRule<Operation extends string, Indices, Weight> = Indices extends unknown
  ? Weight extends unknown
    ? WithRank<Weight, 2> extends [unknown, infer Width]
      ? WithLeadOf<Indices, CheckRank<Operation, [...TrailingOf<Indices>, Width]>>
      : WrongAxes<Operation, "weight", "[count, width]", Weight>
    : never
  : never;
