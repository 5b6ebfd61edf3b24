// What a user's layer does to a shape, as far as the signature of its `forward` tells.
//
// A type cannot call a generic function: inference sees `forward` with each of its own type parameters as `number`.
// But the compiler can confirm that `forward` takes one shape to another. So a size that was lost is guessed, and
// kept only if the compiler confirms it.
import type { Open, TrailingOf, Unbox, WithLeadOf } from "../core/box.js";
import type { PossibleDTypes, ShowDType, UnboxDType } from "../core/dtype.js";
import type { Fail } from "../core/fail.js";
import type { ShowShape } from "../core/show.js";
import type { DTypeOf, SizesOf, TensorLike } from "../core/tensor-like.js";
import type { HasUnchecked } from "../rules/core/align.js";
import type { Covers } from "../rules/core/broadcast.js";
import type { EndsWith } from "../rules/network/linear.js";
import type { CeilDivideSizes, FloorDivideSizes, MultiplySizes } from "../size/arithmetic.js";
import type { UnifyAll } from "../size/compare.js";
import type { Gated, HasSeveral, Provably, Triple } from "../size/probe.js";
import type { Size, Symbolic, UnboxSize } from "../size/size.js";
import type { Dim, NamedSize } from "../size/symbols.js";
import type { Result } from "../../src/tensor/tensor.js";

/** Whether `Sizes` can be `Expected`. If the rank of either is unknown, that is left to run time. */
type Fits<Sizes, Expected> = Sizes extends Size[]
  ? Expected extends Size[]
    ? UnifyAll<Sizes, Expected> extends false
      ? false
      : true
    : EndsWith<Sizes, TrailingOf<Expected>>
  : true;

/** A `forward`, the tensor that it is given, and the boxed shapes of its parameter and result. */
type Call<Forward = any, Given = any, Takes = any, Gives = any> = {
  readonly forward: Forward;
  readonly given: Given;
  readonly takes: Takes;
  readonly gives: Gives;
};

type Returns<Made extends Call, Wanted> = Provably<
  Gated<Made["forward"], Made["forward"]>,
  (input: Made["given"], ...rest: never) => Wanted
>;

type ReturnsShape<Made extends Call, Sizes> = Returns<Made, Record<"shape", Readonly<Unbox<Sizes>>>>;

type WithSize<Axis, Value> = { readonly shape: Record<Axis & string, Value> };

/** The first of `Guesses` that `forward` gives at `Axis`; or `false`. */
type FirstConfirmed<Made extends Call, Axis, Guesses> = Guesses extends [infer Guess, ...infer Rest]
  ? number extends Guess
    ? FirstConfirmed<Made, Axis, Rest>
    : Returns<Made, WithSize<Axis, UnboxSize<Guess>>> extends true
      ? Guess
      : FirstConfirmed<Made, Axis, Rest>
  : false;

/** What a stride, a pool or an upsampling makes of a size. */
type Rescaled<Made extends Call, Axis, Before, Factors = [2, 4]> = Factors extends [
  infer Factor,
  ...infer Rest,
]
  ? FirstConfirmed<
      Made,
      Axis,
      Triple<CeilDivideSizes<Before, Factor>, FloorDivideSizes<Before, Factor>, MultiplySizes<Before, Factor>>
    > extends infer Found extends Size
    ? Found
    : Rescaled<Made, Axis, Before, Rest>
  : number;

/** A size is tried as it was, then as any other of the input, and then rescaled. */
type Recover<Made extends Call, Sizes extends unknown[], Axis> = Axis extends keyof Sizes
  ? FirstConfirmed<Made, Axis, [Sizes[Axis], ...Sizes]> extends infer Found extends Size
    ? Found
    : Rescaled<Made, Axis, Sizes[Axis]>
  : FirstConfirmed<Made, Axis, Sizes> extends infer Found extends Size
    ? Found
    : number;

type RecoverEach<Made extends Call, Sizes extends unknown[], Gives> = {
  [Axis in keyof Gives]: number extends Gives[Axis] ? Recover<Made, Sizes, Axis> : Gives[Axis];
};

type WithoutLast<Sizes, Others> = Others extends [unknown, ...infer Rest]
  ? WithoutLast<Sizes extends [...infer Front, unknown] ? Front : [], Rest>
  : Extract<Sizes, unknown[]>;

/** The guess for a `forward` from `[...Lead, In]` to `[...Lead, Out]`. */
type WithSameLead<Made extends Call, Sizes> = WithLeadOf<
  Sizes,
  [...WithoutLast<TrailingOf<Sizes>, TrailingOf<Made["takes"]>>, ...TrailingOf<Made["gives"]>]
>;

/** Whether `Sizes` says all that the signature's result does, so that nothing is lost if the shape is kept. */
type SaysAsMuch<Sizes, Gives> = number extends TrailingOf<Sizes>[number] ? false : Covers<Sizes, Gives>;

type RecoverOpen<Made extends Call, Sizes, Gives> =
  | SaysAsMuch<Sizes, Gives>
  | ReturnsShape<Made, Sizes> extends true
  ? Sizes
  : ReturnsShape<Made, WithSameLead<Made, Sizes>> extends true
    ? WithSameLead<Made, Sizes>
    : Gives;

type ReturnedShape<Made extends Call, Sizes, Gives = Made["gives"]> =
  HasUnchecked<Sizes | Gives> extends true
    ? Gives
    : Gives extends Open
      ? RecoverOpen<Made, Sizes, Gives>
      : RecoverEach<Made, TrailingOf<Sizes>, Gives>;

/** The input, with the sizes that it lacks and `forward` names. */
type Sharpened<Sizes, Takes> = Sizes extends Size[]
  ? UnifyAll<Sizes, Takes> extends infer Both extends Size[]
    ? Both
    : Sizes
  : Sizes;

type InputOf<Forward> = Forward extends (input: infer Input, ...rest: never) => unknown
  ? unknown extends Input
    ? TensorLike
    : Input
  : never;

type OutputOf<Forward> = Forward extends (input: never, ...rest: never) => infer Output ? Output : never;

type CallOf<Forward, Sizes, Element> = Call<
  Forward,
  Result<Sharpened<Sizes, SizesOf<InputOf<Forward>>>, Element>,
  SizesOf<InputOf<Forward>>,
  SizesOf<OutputOf<Forward>>
>;

type MayBe<Element, Other> = PossibleDTypes<Element> & PossibleDTypes<Other> extends never ? false : true;

/** The boxed shape that `Forward` gives for a shape and dtype, or a failure. */
export type ForwardOutcome<Forward, Sizes, Element, Input = InputOf<Forward>> =
  MayBe<Element, DTypeOf<Input>> extends true
    ? true extends Fits<Sizes, SizesOf<Input>>
      ? ReturnedShape<CallOf<Forward, Sizes, Element>, Sharpened<Sizes, SizesOf<Input>>>
      : Fail<`forward: expected ${ShowShape<SizesOf<Input>>}; got ${ShowShape<Sizes>}`>
    : Fail<`forward: needs ${ShowDType<PossibleDTypes<DTypeOf<Input>>>}; got ${ShowDType<PossibleDTypes<Element>>}`>;

/** The boxed dtype that `Forward` gives. */
export type ForwardDType<Forward, Sizes, Element> =
  HasSeveral<DTypeOf<OutputOf<Forward>>> extends false
    ? DTypeOf<OutputOf<Forward>>
    : Returns<CallOf<Forward, Sizes, Element>, Record<"dtype", UnboxDType<Element>>> extends true
      ? Element
      : DTypeOf<OutputOf<Forward>>;

/** An input with a name for each size that `forward` leaves open. What follows from it is then a named size too. */
type Named<Takes> = {
  [Axis in keyof Takes]: number extends Takes[Axis] ? Symbolic<Dim<`${Axis & string}`>> : Takes[Axis];
};

/** For each axis, whether `forward` has a formula for it, and one that is not what was promised. */
type Departures<Made extends Call, Probe extends Call, Promised> = {
  [Axis in keyof Promised]: number extends Promised[Axis]
    ? false
    : Returns<Made, WithSize<Axis, UnboxSize<Promised[Axis]>>> extends true
      ? false
      : Returns<Probe, WithSize<Axis, NamedSize>>;
};

/** Only if the input is fully known can a size that is not confirmed be a wrong one. */
type Departs<Forward, Sizes, Element, Promised> = Sizes | Promised extends Size[]
  ? number extends TrailingOf<Sizes>[number]
    ? false
    : Departures<
          CallOf<Forward, Sizes, Element>,
          CallOf<Forward, Named<SizesOf<InputOf<Forward>>>, Element>,
          Promised
        > extends (infer Any)[]
      ? Any
      : false
  : false;

/** What a `shapeRule` promises, or a failure if `Forward` contradicts it. A vaguer signature does not. */
export type CheckPromise<Forward, Sizes, Element, Promised> = Promised extends Fail
  ? Promised
  : ForwardOutcome<Forward, Sizes, Element> extends infer Found
    ? Found extends Fail
      ? Found
      : MayBe<Element, DTypeOf<OutputOf<Forward>>> extends false
        ? Fail<`shapeRule: it keeps the dtype, but forward gives ${ShowDType<PossibleDTypes<DTypeOf<OutputOf<Forward>>>>}`>
        : Fits<Promised, Found> extends false
          ? Fail<`shapeRule: it gives ${ShowShape<Promised>} for ${ShowShape<Sizes>}, but forward gives ${ShowShape<Found>}`>
          : true extends Departs<Forward, Sizes, Element, Promised>
            ? Fail<`shapeRule: it gives ${ShowShape<Promised>} for ${ShowShape<Sizes>}, but forward does not`>
            : Promised
    : never;
