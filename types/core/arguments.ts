// Arguments that may be left out, or be `undefined`, and so have a default.
//
// An optional parameter hides `undefined` from inference: `1 | undefined` is read as `1`. Where the result depends
// on it, write one overload for each number of arguments. A mistake then still has a single candidate.
import type { DType } from "../dtype.js";
import type { Shape } from "../shape.js";
import type { Gated, IsAny, IsSettled, Provably, Settled } from "../size/probe.js";
import type { Box, UnknownRank } from "./box.js";
import type { AnyDType, BoxDType, GenericDType } from "./dtype.js";
import type { Checked, Fail } from "./fail.js";

/** No axis was given. */
export type EveryAxis = "every axis";

type ListOf<Argument, Gate> =
  IsAny<Argument> extends true
    ? UnknownRank
    : Argument extends number
      ? Box<[Argument], Gate>
      : Argument extends readonly unknown[]
        ? Box<Argument, Gate>
        : EveryAxis;

/** An axis or a list of axes as a boxed list. In their place, `undefined` or options give `EveryAxis`. */
export type AxisList<Argument, Gate> =
  IsSettled<Argument, Gate> extends true
    ? ListOf<Argument, Gate>
    : Provably<Gated<Argument, Gate>, number> extends true
      ? [number]
      : UnknownRank;

/** The axis (or offset) that an argument names, and `Default` if it may be `undefined` or options. */
export type AxisOr<Default, Argument, Gate> =
  AxisList<Argument, Gate> extends infer Axes
    ? Axes extends EveryAxis
      ? Default
      : Axes extends [infer Axis]
        ? Axis
        : number
    : never;

/** The boxed dtype if the argument certainly is one, and `never` if it may be `undefined`. */
export type CertainDType<Argument, Gate> =
  Provably<Gated<Argument, Gate>, DType> extends true ? BoxDType<Argument, Gate> : never;

/** What else may stand where options do. */
type NotOptions = number | bigint | Shape | undefined;

/** A type parameter that may be left out is taken to default to `float32`, as in `<D = "float32">(o?: { dtype?: D })`. */
type WithDefault<Asked, Default> = [Asked] extends [never]
  ? Default
  : [Asked, Default] extends [GenericDType, "float32"]
    ? Asked
    : Asked | Default;

type AskedDType<Options> = Options extends { readonly dtype?: (infer Element) | undefined }
  ? "dtype" extends keyof Options
    ? Provably<Gated<Element, Options>, undefined> extends true
      ? never
      : BoxDType<Element, Options>
    : never
  : never;

type SettledDTypeOr<Default, Options, Gate> =
  IsAny<Options> extends true
    ? AnyDType
    : Provably<Gated<Options, Gate>, { readonly dtype: DType }> extends true
      ? AskedDType<Options>
      : WithDefault<AskedDType<Options>, Default>;

/** The boxed `dtype` of an options argument, and `Default` if it may have none, or may not be options at all. */
export type DTypeOr<Default, Options, Gate> =
  IsSettled<Options, Gate> extends true
    ? SettledDTypeOr<Default, Options, Gate>
    : Provably<Gated<Options, Gate>, NotOptions> extends true
      ? Default
      : DType;

type RefuseKey<Operation extends string, Key> = Key extends string
  ? string extends Key
    ? never
    : Fail<`${Operation}: unknown option '${Key}'`>
  : never;

/** An inferred options type escapes the compiler's own check for misspelt keys. */
export type CheckKeys<Operation extends string, Given, Known, Gate> =
  Provably<Gated<Given, Gate>, NotOptions> extends true
    ? never
    : RefuseKey<Operation, Exclude<keyof Exclude<Settled<Given, undefined, Gate>, NotOptions>, keyof Known>>;

/** The parameter for options whose type is inferred. */
export type KnownOptions<Operation extends string, Given, Known, Gate> = Checked<
  CheckKeys<Operation, Given, Known, Gate>,
  Given
>;
