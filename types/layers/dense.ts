// A dense block is checked by induction: its layer is checked once, for a number of channels that equals no other size.
import type { UnknownRank } from "../core/box.js";
import type { Fail, Passes, Then } from "../core/fail.js";
import type { ShowShape, ShowSize } from "../core/show.js";
import type { DType } from "../dtype.js";
import type { MayBeEqual } from "../rules/core/parameter.js";
import type { CheckChannelsFirst } from "../rules/nn/layers.js";
import type { Plus, Times } from "../size/operators.js";
import type { BoxSize, Symbolic } from "../size/size.js";
import type { Dim } from "../size/symbols.js";
import type { KeepsDType } from "./built-in.js";
import type { RuleOf } from "./chain.js";
import type { Apply } from "./rule.js";

/** The channels that a layer of a dense block is given. */
export type SeenChannels = Dim<"channels so far">;

/** The channels that a dense block gives. */
export type GrownChannels<In, Growth, Count> = Plus<In, Times<Count, Growth>>;

/** `Grown`, if the `Outcome` of a layer is the piece that is `Wanted`. */
type CheckPiece<Outcome, Wanted, Grown> =
  Outcome extends Fail<infer Message extends string>
    ? Fail<`DenseBlock: a layer does not fit: ${Message}`>
    : MayBeEqual<Outcome, Wanted> extends true
      ? Grown
      : Fail<`DenseBlock: each layer must give ${ShowShape<Wanted>}; got ${ShowShape<Outcome>}`>;

type Grow<Layer, Sizes, Element, Growth, Out> = Sizes extends [infer Batch, unknown, ...infer Rest]
  ? CheckPiece<
      Apply<RuleOf<Layer>, [Batch, Symbolic<SeenChannels>, ...Rest], Element, "~outcome">,
      [Batch, Growth, ...Rest],
      [Batch, Out, ...Rest]
    >
  : UnknownRank<Sizes>;

/** The rank of the input is not known yet, so each is tried in turn. `Rest` is the axes after the channels. */
type FitsSomeRank<Layer, Growth, Rest extends number[] = []> =
  Passes<Grow<Layer, [number, number, ...Rest], DType, Growth, number>> extends true
    ? never
    : Rest["length"] extends 14
      ? Fail<`DenseBlock: each layer must take the channels so far, and give ${ShowSize<Growth>}`>
      : FitsSomeRank<Layer, Growth, [...Rest, number]>;

/** Refuses, where the block is built, a layer that no input would fit. */
export type CheckDenseLayer<Layer, Growth> = Layer extends unknown
  ? FitsSomeRank<Layer, BoxSize<Growth, Layer>>
  : never;

export interface DenseBlockRule<in out In, in out Growth, in out Count, in out Layer> extends KeepsDType {
  readonly "~outcome": unknown extends this["~sizes"]
    ? unknown
    : Then<
        CheckChannelsFirst<"DenseBlock", this["~sizes"], BoxSize<In, this>>,
        Grow<
          Layer,
          this["~sizes"],
          this["~dtype"],
          BoxSize<Growth, this>,
          BoxSize<GrownChannels<In, Growth, Count>, this>
        >
      >;
}
