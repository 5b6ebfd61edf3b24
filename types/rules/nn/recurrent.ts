// The shapes of recurrent layers, which are batch first, and of their cells.
import type { Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { MultiplySizes } from "../../size/arithmetic.js";
import type { OptionOf, SizeOption } from "../core/parameter.js";
import type { CheckEndsWith } from "../network/linear.js";
import type { AsSetting } from "../spatial/window.js";
import type { CheckCompanion } from "./attention.js";
import type { NeedWeightDType } from "./layers.js";

type Count<IsBoth> = IsBoth extends true ? 2 : 1;

export type DirectionsOf<Options> = Count<OptionOf<Options, "bidirectional", false, boolean, Options>>;

/** How many states a layer has: one for each direction of each level. */
export type StateCount<Options> = MultiplySizes<
  AsSetting<SizeOption<Options, "numLayers", 1, Options>, Options>,
  DirectionsOf<Options>
>;

type ReplaceWidth<Layer extends string, Sizes, In, Out> = Then<
  CheckEndsWith<Layer, Sizes, [In]>,
  Out extends unknown
    ? TrailingOf<Sizes> extends [...infer Front, unknown]
      ? WithLeadOf<Sizes, [...Front, Out]>
      : UnknownRank<Sizes, [Out]>
    : never
>;

/** `[batch?, length, In]` gives `[batch?, length, Out]`. */
export type SequenceRule<Layer extends string, Sizes, In, Out> = Sizes extends
  | Open
  | [unknown, unknown]
  | [unknown, unknown, unknown]
  ? TrailingOf<Sizes> extends [...unknown[], 0, unknown]
    ? Fail<`${Layer}: a sequence needs at least 1 step; got ${ShowShape<Sizes>}`>
    : ReplaceWidth<Layer, Sizes, In, Out>
  : Fail<`${Layer}: the input must be [batch?, length, ${ShowSize<In>}]; got ${ShowShape<Sizes>}`>;

/** The last states for an input of `Sizes`: `[States, batch?, Hidden]`. */
export type StatesRule<Sizes, States, Hidden> = States extends unknown
  ? Sizes extends [...infer Batch, unknown, unknown]
    ? [States, ...Batch, Hidden]
    : UnknownRank<Sizes, [Hidden]>
  : never;

/** `[batch?, In]` gives `[batch?, Hidden]`. */
export type CellRule<Layer extends string, Sizes, In, Hidden> = Sizes extends
  | Open
  | [unknown]
  | [unknown, unknown]
  ? ReplaceWidth<Layer, Sizes, In, Hidden>
  : Fail<`${Layer}: the input must be [batch?, ${ShowSize<In>}]; got ${ShowShape<Sizes>}`>;

type CheckPart<Layer extends string, Name extends string, Input, Part, Expected> = Then<
  NeedWeightDType<Layer, DTypeOf<Part>, DTypeOf<Input>>,
  CheckCompanion<Layer, Name, SizesOf<Part>, Expected>
>;

/** Checks a state to start from: a tensor, `{ hidden }` or `{ hidden, cell }`. */
export type CheckState<Layer extends string, Input, State, Expected> = State extends undefined
  ? never
  : State extends { readonly hidden: infer Hidden }
    ? Then<
        CheckPart<Layer, "hidden", Input, Hidden, Expected>,
        State extends { readonly cell: infer Cell } ? CheckPart<Layer, "cell", Input, Cell, Expected> : never
      >
    : CheckPart<Layer, "hidden", Input, State, Expected>;
