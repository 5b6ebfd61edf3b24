// How long the axes of a transform are.
import type { Open } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { AddSizes, FloorDivideSizes, MultiplySizes, SubtractSizes } from "../../size/arithmetic.js";
import type { UnifyAll } from "../../size/compare.js";
import type { Gated, Provably } from "../../size/probe.js";
import type { Size } from "../../size/size.js";
import type { HasUnchecked } from "../core/align.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { CheckParameterDType, MayBeEqual, SizeOption, WithLastAxes } from "../core/parameter.js";
import type { CheckSize } from "../core/sizes.js";
import type { InBatch, SplitMatrices } from "../linalg/matrices.js";
import type { AsSetting, PerAxis } from "../spatial/window.js";
import type { RealSizeAt } from "../view/select.js";

type OneShape<Operation extends string, Real, Imag> =
  MayBeEqual<Real, Imag> extends true
    ? UnifyAll<Real, Imag> extends infer Both extends Size[]
      ? Both
      : Real
    : Fail<`${Operation}: real and imag must have one shape: ${ShowShape<Real>} and ${ShowShape<Imag>}`>;

/** The shape of a tensor or of a `{ real, imag }`; or a failure if the two parts differ. */
export type SignalSizes<Operation extends string, Signal> = Signal extends {
  readonly real: infer Real;
  readonly imag: infer Imag;
}
  ? unknown extends Signal
    ? Open<any, []>
    : Then<
        CheckParameterDType<Operation, "imaginary part", DTypeOf<Imag>, DTypeOf<Real>>,
        OneShape<Operation, SizesOf<Real>, SizesOf<Imag>>
      >
  : SizesOf<Signal>;

export type SignalDType<Signal> = Signal extends { readonly real: infer Real }
  ? DTypeOf<unknown extends Signal ? Signal : Real>
  : DTypeOf<Signal>;

/** No size was asked for. */
export type Own = "own";

type OwnOrBoxed<Given, Gate> = Provably<Gated<Given, Gate>, Own> extends true ? Own : AsSetting<Given, Gate>;

/** The option `Key` as a boxed size, or `Own`. */
export type AskedSize<Options, Key, Gate> = OwnOrBoxed<SizeOption<Options, Key, Own, Gate>, Gate>;

export type OrOwn<Asked, Length> = Asked extends Own ? Length : Asked;

type NeedAPoint<Operation extends string, Sizes, Count> = Count extends 0 | -2
  ? Fail<`${Operation}: needs at least 1 point; got 0 for ${ShowShape<Sizes>}`>
  : Count;

/** How many points a transform has: `Asked`, or by default `Length`. */
type PointCount<Operation extends string, Sizes, Length, Asked> = Then<
  CheckSize<Operation, Asked>,
  NeedAPoint<Operation, Sizes, OrOwn<Asked, Length>>
>;

/** How many frequencies a real signal has that are not the mirror of another. */
export type HalfSpectrum<Points> = Points extends Fail ? Points : AddSizes<FloorDivideSizes<Points, 2>, 1>;

type LengthAfter<Operation extends string, Sizes, Length, Asked> = Operation extends "rfft"
  ? HalfSpectrum<PointCount<Operation, Sizes, Length, Asked>>
  : Operation extends "irfft"
    ? PointCount<Operation, Sizes, SubtractSizes<MultiplySizes<2, Length>, 2>, Asked>
    : PointCount<Operation, Sizes, Length, Asked>;

type WithLength<Operation extends string, Sizes, Axis, Asked, Length> = Length extends Fail
  ? Length
  : [Operation, Asked extends Own ? true : false] extends ["fft" | "ifft", true]
    ? Sizes
    : HasUnchecked<Sizes> extends true
      ? Sizes
      : ReplaceAxis<Operation, WithLastAxes<Sizes, [number]>, Axis, [Length]>;

/** The shape of `fft`, `ifft`, `rfft` or `irfft`. */
export type LineRule<Operation extends string, Sizes, Axis = -1, Asked = Own> = Sizes extends Fail
  ? Sizes
  : Axis extends unknown
    ? RealSizeAt<Operation, Sizes, Axis> extends infer Length
      ? Length extends Fail
        ? Length
        : WithLength<Operation, Sizes, Axis, Asked, LengthAfter<Operation, Sizes, Length, Asked>>
      : never
    : never;

type OwnOrPair<Given, Gate> =
  Provably<Gated<Given, Gate>, Own> extends true ? [Own, Own] : PerAxis<Given, 2, Gate>;

/** The option `s` as two boxed sizes, or as `Own` twice. */
export type AskedPlane<Options, Gate> = OwnOrPair<SizeOption<Options, "s", Own, Gate>, Gate>;

/** The shape of `fft2` or `ifft2`. */
export type PlaneRule<Operation extends string, Sizes, Asked = [Own, Own]> = Sizes extends Fail
  ? Sizes
  : SplitMatrices<Operation, Sizes> extends infer Parts
    ? Parts extends [infer Batch, infer Rows, infer Columns]
      ? Asked extends [infer Height, infer Width]
        ? Then<
            Then<PointCount<Operation, Sizes, Rows, Height>, PointCount<Operation, Sizes, Columns, Width>>,
            Height extends Own ? Sizes : InBatch<Batch, [Height, Width]>
          >
        : never
      : Parts
    : never;

/** The shape of `fftfreq`, `rfftfreq` or `hannWindow`. */
export type TableRule<Operation extends string, Points> = Points extends unknown
  ? Then<
      CheckSize<Operation, Points>,
      Operation extends "rfftfreq" ? AsVector<HalfSpectrum<Points>> : [Points]
    >
  : never;

type AsVector<Length> = [Length];
