// A dense block is checked by induction: its layer is checked once, for a number of channels that equals no other size.
import type { UnknownRank } from "../core/box.js";
import type { Fail, Then } from "../core/fail.js";
import type { ShowShape } from "../core/show.js";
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
